package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"guardctl/cmd/internal/toolset"
	"guardctl/engine"
	"guardctl/engine/guard"
	"guardctl/engine/validate"
)

const (
	secret = "k3Jd9Qm2Lp0Zx7Vb"
	config = "checks:\n  tests: git frobnicate\n  version: git version\n  leak: git grep -h --untracked = web\n"
)

type client struct {
	*testing.T
	session *mcp.ClientSession
	dir     string
}

func connect(t *testing.T) client {
	temp, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	fixture, err := validate.Build(temp, guard.Given{Files: map[string]map[string]string{
		"committed": {
			".gitignore":            "/.env\ndist/\n",
			".guardctl/config.yaml": config,
			"src/app.go":            "package app\n// TOKEN here\n",
			"api/.env":              "TOKEN=" + secret,
			"old/.env":              "TOKEN=" + secret,
			"moved/notes.txt":       "inside",
			"big.txt":               strings.Repeat("filler line\n", 20_000),
		},
		"modified": {
			"src/app.go": "package app\n// TOKEN there\n",
			"api/.env":   "TOKEN=" + secret + "2",
			"old/.env":   "",
		},
		"untracked": {
			".env":        "TOKEN=" + secret,
			"dist/app.js": "TOKEN ignored",
			"new.txt":     "TOKEN new",
			"menu.txt":    "café 42\n",
			"dos.txt":     "price: $5\r\n",
			"web/.env":    "TOKEN=r8Tn2Wq5Yc1Hs6Df",
		},
		"links": {"settings.txt": ".env", "gitdir": "src"},
		"home":  {"outside/notes.txt": "TOKEN " + secret},
	}})
	if errors.Is(err, validate.ErrNoLinks) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"out": "../outside/notes.txt", "moved": "../outside", "gitdir": ".git"} {
		path := filepath.Join(fixture.Dir, link)
		if err := os.RemoveAll(path); err != nil {
			t.Fatal(err)
		}
		if err := os.Symlink(target, path); err != nil {
			t.Fatal(err)
		}
	}
	options := engine.Options{
		Dir:      filepath.Join(fixture.Dir, "src"),
		Home:     fixture.View.Home,
		StateDir: filepath.Join(temp, "state"),
	}
	policy := engine.Load(options)
	if err := policy.Approve(); err != nil {
		t.Fatal(err)
	}
	near, far := mcp.NewInMemoryTransports()
	if _, err := newServer(t.Context(), options).Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return client{t, session, fixture.Dir}
}

// expect calls a tool, and checks that its answer holds some text and never the secret.
func (c client) expect(tool string, arguments map[string]any, isError bool, want string) string {
	c.Helper()
	result, err := c.session.CallTool(c.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		c.Fatalf("%s %v: %v", tool, arguments, err)
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError != isError || !strings.Contains(text, want) || strings.Contains(text, secret) {
		c.Errorf("%s %v: isError %t, want %t and %q in:\n%.500s", tool, arguments, result.IsError, isError, want, text)
	}
	return text
}

func TestRunCheck(t *testing.T) {
	c := connect(t)
	tools, err := c.session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if listed, _ := json.Marshal(tools.Tools); len(tools.Tools) != 5 ||
		!strings.Contains(string(listed), `"enum":["tests","version","leak"]`) {
		t.Errorf("want five tools and an enum of the keys, got %s", listed)
	}
	c.expect("run_check", map[string]any{"check": "version"}, false, "git version")
	c.expect("run_check", map[string]any{"check": "tests"}, false, "failed with exit code 1")
	c.expect("run_check", map[string]any{"check": "leak"}, false, "TOKEN=[redacted]")
	c.expect("run_check", map[string]any{"check": "rm -rf /"}, true, "the keys are: tests, version")
	c.expect("run_check", map[string]any{"check": "tests", "args": "-v"}, true, "one argument")
	if err := os.WriteFile(filepath.Join(c.dir, ".guardctl/config.yaml"), []byte("checks: {version: git --help}"),
		0o600); err != nil {
		t.Fatal(err)
	}
	c.expect("run_check", map[string]any{"check": "version"}, true, "guardctl trust")
}

func TestNoToolLeavesTheRoot(t *testing.T) {
	c := connect(t)
	for _, path := range []string{
		"../outside/notes.txt", "src/../../outside", filepath.Join(c.dir, "../outside/notes.txt"),
		"out", "moved/notes.txt", "moved",
	} {
		for _, tool := range []string{"read_file", "list_files", "git_diff"} {
			c.expect(tool, map[string]any{"path": path}, true, "outside the repository")
		}
		c.expect("grep", map[string]any{"pattern": "TOKEN", "path": path}, true, "outside the repository")
	}
	c.expect("list_files", map[string]any{"glob": "../*"}, true, "outside")
	c.expect("read_file", map[string]any{"path": ".git/config"}, true, "inside .git")
	c.expect("read_file", map[string]any{"path": "gitdir/config"}, true, "inside .git")
	c.expect("grep", map[string]any{"pattern": "--open-files-in-pager=id"}, false, "No matches")
}

func TestToolsShowSourceButNoSecret(t *testing.T) {
	c := connect(t)
	c.expect("read_file", map[string]any{"path": "src/app.go", "offset": 2, "limit": 1}, false, "2\t// TOKEN there")
	for _, path := range []string{".env", "api/.env", "settings.txt"} {
		c.expect("read_file", map[string]any{"path": path}, true, "secrets/env-read")
	}
	c.expect("read_file", map[string]any{"path": "dist/app.js"}, true, "ignored by git")
	got := c.expect("grep", map[string]any{"pattern": "token", "ignore_case": true}, false, "")
	if got != "new.txt:1:TOKEN new\nsrc/app.go:2:// TOKEN there\n" {
		t.Errorf("grep gave %q", got)
	}
	if got := c.expect("list_files", map[string]any{"glob": "*.{go,js}"}, false, ""); got != "src/app.go\n" {
		t.Errorf("list_files gave %q", got)
	}
	c.expect("grep", map[string]any{"pattern": `(?:caf.) \d+$`}, false, "menu.txt:1:café 42")
	c.expect("grep", map[string]any{"pattern": `^[a-z\d]+[[:punct:]\s]+\$[^\s]$`}, false, "dos.txt:1:price: $5")
	c.expect("list_files", map[string]any{"glob": "{src,moved}/*.{js,go}"}, false, "src/app.go")
	c.expect("grep", map[string]any{"pattern": "x", "path": "absent"}, true, "there is no file or folder")
	c.expect("git_diff", nil, false, "+// TOKEN there")
	c.expect("git_diff", nil, false, "old/.env is withheld")
	c.expect("git_diff", map[string]any{"staged": true}, false, "No changes")
}

func TestAPathLeadsIntoASubmoduleButNotIntoAnIgnoredClone(t *testing.T) {
	c := connect(t)
	for _, dir := range []string{"lib", "dist"} {
		dir = filepath.Join(c.dir, dir)
		if err := errors.Join(exec.Command("git", "init", "-q", dir).Run(),
			os.WriteFile(filepath.Join(dir, "inner.txt"), []byte("hello\n"), 0o600),
			os.WriteFile(filepath.Join(dir, ".env"), []byte("hello_TOKEN="+secret), 0o600),
			exec.Command("git", "-C", dir, "add", "-f", ".").Run()); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(c.dir, ".gitmodules"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	c.expect("grep", map[string]any{"pattern": "hello"}, false, "submodules are left out")
	c.expect("grep", map[string]any{"pattern": "hello", "path": "lib"}, false, "lib/inner.txt:1:hello")
	c.expect("list_files", map[string]any{"path": "lib", "glob": "*.txt"}, false, "lib/inner.txt")
	c.expect("git_diff", map[string]any{"path": "lib"}, false, "+++ b/lib/inner.txt")
	c.expect("grep", map[string]any{"pattern": "hello", "path": "dist"}, true, "ignored by git")
	c.expect("read_file", map[string]any{"path": "dist/inner.txt"}, true, "ignored by git")
}

func TestOutputKeepsToItsBudget(t *testing.T) {
	c := connect(t)
	for tool, arguments := range map[string]map[string]any{"read_file": {"path": "big.txt"}, "grep": {"pattern": "filler"}} {
		if got := c.expect(tool, arguments, false, "cut at the output budget"); len(got) > toolset.Budget+100 {
			t.Errorf("%s gave %d characters", tool, len(got))
		}
	}
}
