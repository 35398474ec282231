package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"guardctl/engine"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"guardctl": func() {
			// The system layer has no switch in the real binary.
			optionsFor = func(dir string) engine.Options {
				options := engine.DefaultOptions(dir)
				options.SystemDir = filepath.Join(os.Getenv("WORK"), "managed", "guardctl")
				return options
			}
			main()
		},
		"guardctl-mcp": func() {},
	})
}

func TestScripts(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the scripts use POSIX programs and paths")
	}
	source, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "home")
			config := filepath.Join(home, ".config")
			if runtime.GOOS == "darwin" {
				config = filepath.Join(home, "Library", "Application Support")
			}
			env.Setenv("HOME", home)
			env.Setenv("CONFIG", filepath.Join(config, "guardctl"))
			env.Setenv("SOURCE", source)
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			// Only the programs under test and the system's own: an agent on this machine must not be found.
			git, err := exec.LookPath("git")
			if err != nil {
				return err
			}
			tools := filepath.Join(env.WorkDir, ".tools")
			env.Setenv("PATH", strings.Join([]string{filepath.SplitList(env.Getenv("PATH"))[0], tools}, ":"))
			for _, dir := range []string{home, tools} {
				if err := os.MkdirAll(dir, 0o700); err != nil {
					return err
				}
			}
			for _, name := range []string{git, "sh", "cat", "sleep", "ps", "env", "ls", "mkfifo", "mkdir", "find"} {
				if path, err := exec.LookPath(name); err == nil {
					if err := os.Symlink(path, filepath.Join(tools, filepath.Base(name))); err != nil {
						return err
					}
				}
			}
			return os.WriteFile(filepath.Join(home, ".gitconfig"),
				[]byte("[user]\nname = dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n"), 0o600)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"repo":   repo,
			"call":   call,
			"code":   code,
			"race":   race,
			"resave": resave,
		},
	})
}

// repo DIR commits what is in a folder, and goes there.
func repo(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.MkdirAll(ts.MkAbs(args[0]), 0o700))
	ts.Check(ts.Chdir(args[0]))
	ts.Check(ts.Exec("sh", "-c", "git init -q && git add -A && git commit -q --allow-empty -m start"))
}

func hookProcess(ts *testscript.TestScript, command string) *exec.Cmd {
	payload, err := json.Marshal(map[string]any{
		"session_id": "s" + ts.Getenv("SESSION"), "cwd": ts.MkAbs("."), "hook_event_name": "PreToolUse",
		"tool_name": "Bash", "tool_input": map[string]any{"command": command},
	})
	ts.Check(err)
	cmd := exec.Command(filepath.Join(filepath.SplitList(ts.Getenv("PATH"))[0], "guardctl"), "hook")
	cmd.Dir, cmd.Stdin = ts.MkAbs("."), bytes.NewReader(payload)
	for _, name := range []string{"HOME", "PATH", "WORK", "GOCOVERDIR"} {
		cmd.Env = append(cmd.Env, name+"="+ts.Getenv(name))
	}
	return cmd
}

// call deny|ask|pass COMMAND sends a command to the hook as data, and checks the answer.
func call(ts *testscript.TestScript, _ bool, args []string) {
	cmd := hookProcess(ts, args[1])
	cmd.Stderr = ts.Stderr()
	out, err := cmd.Output()
	ts.Check(err)
	_, err = ts.Stdout().Write(out)
	ts.Check(err)
	got := "pass"
	if match := regexp.MustCompile(`"permissionDecision":"(\w+)"`).FindSubmatch(out); match != nil {
		got = string(match[1])
	}
	if got != args[0] {
		ts.Fatalf("the answer is %s, want %s: %s", got, args[0], out)
	}
}

// code sets $CODE from the last denial.
func code(ts *testscript.TestScript, _ bool, _ []string) {
	match := regexp.MustCompile(`guardctl allow (\w+)`).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("the denial has no code")
	}
	ts.Setenv("CODE", match[1])
}

// race COUNT PASSES COMMAND runs hooks in parallel, and checks how many pass.
func race(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[0])
	ts.Check(err)
	outputs, failures := make([][]byte, count), make([]error, count)
	var hooks sync.WaitGroup
	for i := range count {
		cmd := hookProcess(ts, args[2])
		hooks.Go(func() { outputs[i], failures[i] = cmd.Output() })
	}
	hooks.Wait()
	passes := 0
	for i, out := range outputs {
		if ts.Check(failures[i]); len(out) == 0 {
			passes++
		}
	}
	if strconv.Itoa(passes) != args[1] {
		ts.Fatalf("%d of %d passed, want %s", passes, count, args[1])
	}
}

// resave FILE saves a file as Notepad would: with a byte-order mark and CRLF.
func resave(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args {
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte("\ufeff"+strings.ReplaceAll(ts.ReadFile(name), "\n", "\r\n")), 0o600))
	}
}
