package engine_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"guardctl/engine"
	"guardctl/engine/guard"
	"guardctl/engine/validate"
)

const keepingGuard = `prevents: The notes were deleted.
deletes: ['notes/**', notes]
writes: [notes/**]
match: file.exists
keep: 'file.how == "remove" && file.name != "never" ? [file] : []'
keepIfFits: 'file.how == "append" ? [file] : []'
reason: '{{ file }} cannot be kept.'
examples:
  given: {untracked: {notes/a: plan, notes/deep/b: plan, notes/never: x, notes/film: <large>}}
  blocked: [rm -r notes, rm notes/film, rm notes/never]
  kept: [rm notes/a, rm -r notes/deep, echo more >> notes/a]
  allowed: [rm notes/absent, echo > notes/new, echo more >> notes/film]
`

func problemsOf(t *testing.T, text string) string {
	t.Helper()
	g := guard.Parse("test/notes", "notes.yaml", text, engine.BuiltinLists())
	report, err := validate.Run([]validate.Subject{{Guard: g, Among: engine.Load(engine.Options{}).Of(g)}}, true)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(report.Problems)
}

func TestTheValidatorProvesWhatIsKept(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"", "", "[]"},
		{"kept: [rm notes/a,", "kept: [rm notes/absent,", "nothing is kept of the kept example"},
		{"kept: [rm notes/a,", "kept: [rm notes/film,", "the kept example `rm notes/film` is denied"},
		{"allowed: [", "allowed: [rm notes/a, ", "list it under kept"},
		{"  kept:", "  #", "examples.kept needs at least one example"},
		{"? [file] : []'\nkeepIf", "'\nkeepIf", "must be a list of files"},
		{"'{{ file }} cannot be kept.'", "See ticket #12 first.", `YAML cuts this reason at "#12 first."`},
	} {
		if got := problemsOf(t, strings.Replace(keepingGuard, c.from, c.to, 1)); !strings.Contains(got, c.want) {
			t.Errorf("with %q: got %s, want %s", c.to, got, c.want)
		}
	}
}

func TestOneLimitCoversAllThatACallKeeps(t *testing.T) {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	notes := filepath.Join(dir, "notes")
	if err := os.Mkdir(notes, 0o700); err != nil {
		t.Fatal(err)
	}
	policy := engine.Load(engine.Options{})
	limit, secret := policy.Config.Limits().CallBytes, []byte("API_TOKEN=k3Jd9Qm2Lp0Zx7Vb")
	for name, size := range map[string]int64{"big": limit / 4 * 3, "half": limit / 2, "small": 1, ".env": 26} {
		path := filepath.Join(notes, name)
		if err := errors.Join(os.WriteFile(path, secret, 0o600), os.Truncate(path, size)); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ mode, command, want string }{
		{"keep", "rm notes/big notes/big notes/small", "pass big small"},
		{"keep", "rm notes/big notes/half", "deny big"},
		{"keep", "rm notes/.env", "pass"},
		{"keep", "for f in notes/*; do echo >> $f; done", "pass small half"},
		{"keep", "echo >> notes/half; rm notes/big", "pass big"},
		{"ask", "rm notes/small", "ask small"},
		{"deny", "rm notes/small", "deny small"},
		{"deny", "echo >> notes/small", "pass small"},
		{"log", "rm notes/small", "pass"},
	} {
		g := guard.Parse("test/notes", "", keepingGuard+"mode: "+c.mode, engine.BuiltinLists())
		d := policy.Of(g).Decide(engine.Call{Tool: "Bash", Input: map[string]any{"command": c.command}, Cwd: dir})
		got := string(d.Outcome())
		for _, keep := range d.Keeps {
			for _, file := range keep.Files {
				got += " " + filepath.Base(file.Path)
			}
		}
		if got != c.want {
			t.Errorf("%s, %s: got %q, want %q", c.mode, c.command, got, c.want)
		}
	}
}

func TestAGuardCanAskWhichCommitsWouldBeLost(t *testing.T) {
	const text = `prevents: Commits were lost.
commands: [git branch, git stash drop]
match: size(git.wouldOrphan(cmd) + git.wouldDropStashes(cmd)) > 0
reason: It is the only copy.
examples:
  given: {committed: {a: one}, stashed: {a: two}, unpushedBranch: spike}
  blocked: [git branch -D spike, git stash drop]
  allowed: [git branch -d spike, git stash apply && git stash drop]
`
	if got := problemsOf(t, text); got != "[]" {
		t.Error(got)
	}
}
