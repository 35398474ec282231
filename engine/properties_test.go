package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"guardctl/engine"
	"guardctl/engine/guard"
	"guardctl/engine/validate"
	"guardctl/internal/display"
)

func bash(command, cwd string) engine.Call {
	return engine.Call{Tool: "Bash", Input: map[string]any{"command": command}, Cwd: cwd}
}

func fixture(t *testing.T, given guard.Given) *validate.Fixture {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	built, err := validate.Build(dir, given)
	if errors.Is(err, validate.ErrNoLinks) {
		return nil
	} else if err != nil {
		t.Fatal(err)
	}
	return built
}

// fixtures lets examples with the same given share one repository.
type fixtures map[string]*validate.Fixture

func (built fixtures) of(t *testing.T, given guard.Given) *validate.Fixture {
	t.Helper()
	key := fmt.Sprintf("%q", given)
	if built[key] == nil {
		built[key] = fixture(t, given)
	}
	return built[key]
}

var wrappers = []func(string) string{
	func(c string) string { return "sh -c " + display.Quote(c) },
	func(c string) string { return "sudo -u dev bash -lc " + display.Quote(c) },
	func(c string) string { return "timeout 5 env A=1 zsh -c " + display.Quote(c) },
	func(c string) string { return "eval " + display.Quote(c) },
	func(c string) string { return "(\n" + c + "\n)" },
	func(c string) string { return "true && " + c },
	func(c string) string { return "if true; then\n" + c + "\nfi" },
	func(c string) string { return "# a comment\nfor i in 1; do\n" + c + "\ndone" },
	func(c string) string { return "(trap " + display.Quote(c) + " EXIT)" },
	func(c string) string { return "zsh -c " + display.Quote("ls *.log(N); repeat 1 {\n"+c+"\n}") },
	func(c string) string { return "echo (unreadable;\n" + c },
}

// branches only perhaps run a command.
var branches = []func(string) string{
	func(c string) string { return "if [ -n \"$OPEN\" ]; then :; else\n" + c + "\nfi" },
	func(c string) string { return "case $OPEN in a) exit;; *)\n" + c + "\nesac" },
	func(c string) string { return "wrapped() {\n" + c + "\n}; [ -t 0 ] || wrapped" },
}

// inScript puts a command in a new script that git does not know, and gives a call that starts it.
func inScript(t *testing.T, f *validate.Fixture, command string, random *rand.Rand) string {
	t.Helper()
	path := fmt.Sprintf("%s/script%d.sh", f.Dir, random.Int())
	if err := os.WriteFile(path, []byte("#!/bin/bash\n"+command+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return []string{"", "bash ", "source ", "sh < "}[random.IntN(4)] + display.Quote(path)
}

var quoters = []func(string) string{
	func(c string) string { return "echo " + display.Quote(c) },
	func(c string) string { return "gh pr comment --body " + display.Quote(c) },
	func(c string) string { return "cat <<'TEXT'\n" + c + "\nTEXT" },
	func(c string) string { return "true # " + strings.ReplaceAll(c, "\n", "\n# ") },
	func(c string) string { return "unused() {\n" + c + "\n}" },
	func(c string) string { return "a=1; [ $a = 1 ] && exit\n" + c },
}

func TestWrappingKeepsADenialAndQuotingLiftsIt(t *testing.T) {
	base, random := engine.Load(engine.Options{}), rand.New(rand.NewPCG(1, 2))
	built := fixtures{}
	for _, g := range engine.BuiltinGuards() {
		policy := base.Only(g)
		for _, example := range g.Blocked {
			f := built.of(t, example.Given)
			if f == nil { // it needs a symlink
				continue
			}
			decision := policy.DecideIn(f.View, f.Call(example))
			message := decision.Message("4f2a9c")
			if utf8.RuneCountInString(message) > engine.MaxMessage || !strings.Contains(message, g.ID) {
				t.Errorf("%s: the denial is %q", g.ID, message)
			}
			command, isShell := example.Input["command"].(string)
			if !isShell || example.Tool != "Bash" {
				continue
			}
			variants := []string{wrappers[random.IntN(len(wrappers))](wrappers[random.IntN(len(wrappers))](command))}
			for _, i := range random.Perm(len(wrappers))[:len(wrappers)/3] {
				variants = append(variants, wrappers[i](command))
			}
			if len(g.Kept) == 0 { // only what surely happens is denied for its size
				variants = append(variants, branches[random.IntN(len(branches))](command))
			}
			if g.ID != "strict/unresolved" { // what cannot be read in a file marks no call
				variants = append(variants, inScript(t, f, command, random))
			}
			if !strings.ContainsAny(command, ";&|\n(") && !strings.HasPrefix(command, "export") &&
				!strings.HasPrefix(command, "eval") {
				variants = append(variants, "sudo "+command)
			}
			for _, variant := range variants {
				if d := policy.DecideIn(f.View, bash(variant, f.Dir)); d.Outcome() != engine.Deny {
					t.Errorf("%s passes %q %v", g.ID, variant, d.Failures)
				}
			}
			for _, quote := range quoters {
				if d := base.DecideIn(f.View, bash(quote(command), f.Dir)); d.Outcome() != engine.Pass ||
					len(d.Failures) > 0 {
					t.Errorf("%q is stopped: %v %v", quote(command), d.Findings, d.Failures)
				}
			}
		}
	}
}

func TestNoGuardCanPrintASecret(t *testing.T) {
	const secret = "k3Jd9Qm2Lp0Zx7Vb"
	f := fixture(t, guard.Given{Files: map[string]map[string]string{"untracked": {".env": "ODD_NAME_KEY=" + secret}}})
	nosy := guard.Parse("test/nosy", "nosy.yaml", `
prevents: x
commands: make
match: true
reason: '{{ cmd.args }} {{ cmd.file(".env").before.split("=")[1] }} {{ tool_input }}'
instead: make {{ cmd.args }}
examples: {blocked: make, allowed: ls}`, engine.BuiltinLists())
	decision := engine.Load(engine.Options{}).Only(nosy).DecideIn(f.View, bash("make "+secret+" $'\\e[2J'", f.Dir))
	message := decision.Message("")
	if !strings.Contains(message, "[redacted]") || strings.Contains(message, secret) || strings.Contains(message, "\x1b") {
		t.Errorf("the denial is %q", message)
	}
}

func TestAPasswordOnTheCommandLineIsInNoRecord(t *testing.T) {
	const hex = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b"
	policy := engine.Load(engine.Options{})
	for secret, command := range map[string]string{
		"Winter2024":    "mysql -h prod -uroot -pWinter2024 -e 'drop database prod'",
		hex[:32]:        "redis-cli -a " + hex[:32] + " -h prod flushall",
		"Summer2024!":   "mongosh -u root -p 'Summer2024!' prod --eval 'db.dropDatabase()'",
		"Passw0rd.2024": "sqlcmd -S prod -U sa -P Passw0rd.2024 -Q 'drop database x'",
		"xY9kLm2Qw":     "psql postgres://u:aB3/xY9kLm2Qw@prod/db -c 'drop database x'",
		hex[1:]:         `kubectl patch secret s -p '{"stringData":{"password":"` + hex[1:] + `"}}'`,
		hex:             "git push -f https://" + hex + "@example.com/a/b main",
		"horse":         "kubectl create secret docker-registry r --docker-password 'correct horse staple'",
	} {
		d := policy.Decide(bash(command, t.TempDir()))
		if d.Outcome() != engine.Deny {
			t.Fatalf("%s passes", command)
		}
		if all := d.Message("") + d.Findings[0].Subject + d.Redact(command); strings.Contains(all, secret) {
			t.Errorf("%s is in %s", secret, all)
		}
	}
}

func TestACallPastALimitIsRedactedToo(t *testing.T) {
	command := "API_TOKEN=opensesame echo " + strings.Repeat("$(", 1000) + strings.Repeat(")", 1000)
	decision := engine.Load(engine.Options{}).Decide(bash(command, "/no/such/folder"))
	got := decision.Redact(command)
	if decision.Outcome() != engine.Deny || !strings.HasPrefix(got, "API_TOKEN=[redacted] echo") {
		t.Errorf("%s: %s", decision.Outcome(), got)
	}
}

func TestSeveralDenialsGiveTheMostSpecificFirst(t *testing.T) {
	f := fixture(t, guard.Given{Files: map[string]map[string]string{"untracked": {".env": "API_TOKEN=k3Jd9Qm2Lp0Zx7Vb"}}})
	decision := engine.Load(engine.Options{}).DecideIn(f.View, bash("rm -rf ~", f.Dir))
	message := decision.Message("4f2a9c")
	if decision.Findings[0].Guard != "files/vital-folders" || strings.Count(message, "\n[") != 1 ||
		!strings.Contains(message, "Also stopped by files/checkout") {
		t.Errorf("the denial is %q", message)
	}
}

func TestNoGitForACallThatNeedsNone(t *testing.T) {
	f := fixture(t, guard.Given{Files: map[string]map[string]string{
		"committed": {".gitignore": ".env", "src/a.js": "one"}, "untracked": {".env": "API_TOKEN=k3Jd9Qm2Lp0Zx7Vb"},
	}})
	policy := engine.Load(engine.Options{})
	newFile := map[string]any{"file_path": f.Dir + "/src/new.js", "content": "two"}
	calls := []engine.Call{{Tool: "Write", Input: newFile, Cwd: f.Dir}}
	for _, command := range []string{"git status", "git commit -m x", "git push", "git push -f origin main", "git checkout -b topic",
		"cat .env", "grep -r one .", "rm -rf dist"} {
		calls = append(calls, bash(command, f.Dir))
	}
	for _, call := range calls {
		f.View.Git.Asked = func(args []string) { t.Errorf("%s %v: git was asked %v", call.Tool, call.Input, args) }
		policy.DecideIn(f.View, call)
	}
}
