package install

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"guardctl/internal/clients"
)

func TestIsOurs(t *testing.T) {
	for line, want := range map[string]bool{
		"guardctl hook": true, "/usr/bin/guardctl hook --agent codex": true, `'/home/o'\''b/a b/guardctl' hook`: true,
		`"C:/Program Files/guardctl.exe" hook`: true, "$HOME/go/bin/guardctl hook": true,
		"guardctl hook; id": false, "id; guardctl hook": false, `"$(id)/guardctl" hook`: false,
		"guardctl validate": false, "myguardctl hook": false,
	} {
		if _, got := Program(line); got != want {
			t.Errorf("%s: want %t", line, want)
		}
	}
}

func TestPathsThatWillVanish(t *testing.T) {
	for _, c := range []struct {
		path, home string
		want       bool
	}{
		{"/tmp/go-build123/b001/exe/guardctl", "/tmp/home", true},
		{"/cache/ab/" + strings.Repeat("ab", 32) + "-d/guardctl", "/home/dev", true},
		{"/tmp/guardctl", "/home/dev", true},
		{"/home/dev/.npm/_npx/1f/node_modules/guardctl-linux-x64/bin/guardctl", "/home/dev", true},
		{"/tmp/guardctl", "/tmp/home", false},
		{"/home/dev/go/bin/guardctl", "/home/dev", false},
	} {
		if willVanish(c.path, c.home) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestTheOpenCodePluginThrowsOnlyOnADenial(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs node and a POSIX shell")
	}
	dir := t.TempDir()
	binary, plugin := filepath.Join(dir, "it's guardctl"), filepath.Join(dir, "guardctl.mjs")
	if _, err := Register(clients.Named(clients.All(nil, dir, ""), "opencode"), plugin, binary); err != nil {
		t.Fatal(err)
	}
	const client = `const { Guardctl } = await import(process.argv[1]);
		const hooks = await Guardctl({ directory: "/app" }), call = { tool: "bash", callID: "1" }, result = { output: "ran" };
		await hooks["tool.execute.before"](call, { args: { command: "x" } })
			.then(() => hooks["tool.execute.after"](call, result))
			.then(() => console.log(result.output), (e) => console.log(e.message));`
	t.Setenv("HOME", dir)
	for standIn, want := range map[string]string{
		`grep -q '"command":"x"' && echo '{"decision":"deny","reason":"why"}'`: "why\n",
		`echo '{"context":"kept","notice":"kept"}'`:                            "ran\n\nkept\n",
		"exit 0":                "ran\n",
		"echo nonsense; exit 2": "ran\n",
		"":                      "ran\n\n" + missing + "\n",
	} {
		if _ = os.Remove(binary); standIn != "" {
			if err := os.WriteFile(binary, []byte("#!/bin/sh\n"+standIn), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := exec.Command("node", "--input-type=module", "-e", client, plugin).
			CombinedOutput(); err != nil ||
			string(got) != want {
			t.Errorf("with %q: got %q, %v", standIn, got, err)
		}
	}
}

func TestASharedCommandFindsTheBinaryOrSaysHowToGetIt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in is a POSIX script")
	}
	tools := t.TempDir()
	for _, name := range []string{"cat", "mkdir", "dirname"} {
		path, _ := exec.LookPath(name)
		if err := os.Symlink(path, filepath.Join(tools, name)); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range clients.All(nil, "", "") {
		h := handlerFor(c, Shared)
		for shell, line := range map[string]string{
			"sh": h.line(), "bash": h.line(), "zsh": h.line(), "pwsh": h.Command + h.PowerShell,
		} {
			program, err := exec.LookPath(shell)
			if err != nil || c.Event == "" || shell == "pwsh" && h.Windows != "" {
				continue
			}
			home := filepath.Join(t.TempDir(), "a b")
			line = strings.Replace(line, "/tmp/", t.TempDir()+"/", 1)
			run := func() string {
				cmd := exec.Command(program, "-c", line)
				cmd.Env = []string{"HOME=" + home, "PATH=" + tools, "POWERSHELL_TELEMETRY_OPTOUT=1"}
				cmd.Stdin = strings.NewReader("payload")
				out, err := cmd.CombinedOutput()
				if err != nil {
					t.Errorf("%s in %s: %v", c.Name, shell, err)
				}
				return strings.TrimSpace(string(out))
			}
			if err := os.MkdirAll(home+"/.local/bin", 0o700); err != nil {
				t.Fatal(err)
			}
			var answer map[string]string
			if out := run(); json.Unmarshal([]byte(out), &answer) != nil || len(answer) != 1 ||
				answer[c.NoticeKey] != missing {
				t.Errorf("%s in %s, with no binary: %s", c.Name, shell, out)
			}
			if shell != "pwsh" && run() != "{}" {
				t.Errorf("%s in %s is told twice", c.Name, shell)
			}
			if err := os.WriteFile(home+"/.local/bin/guardctl", []byte("#!/bin/sh\necho $1 $(cat)"), 0o700); err != nil {
				t.Fatal(err)
			}
			if out := run(); out != "hook payload" {
				t.Errorf("%s in %s, with a binary: %s", c.Name, shell, out)
			}
		}
	}
}
