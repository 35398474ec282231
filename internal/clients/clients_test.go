package clients

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestVariablesMoveEachAgentsPlaces(t *testing.T) {
	env := []string{
		"CLAUDE_CONFIG_DIR=/a",
		"CODEX_HOME=/b",
		"GEMINI_CLI_HOME=/c",
		"COPILOT_HOME=/d",
		"XDG_CONFIG_HOME=/e",
	}
	for name, want := range map[string]string{
		"claude": "/a/settings.json", "codex": "/b/hooks.json", "gemini": "/c/.gemini/settings.json",
		"copilot": "/d/hooks/guardctl.json", "cursor": "/home/.cursor/hooks.json", "opencode": "/e/opencode/plugins/guardctl.js",
	} {
		if got := filepath.ToSlash(Named(All(env, "/home", ""), name).UserFile()); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestAt(t *testing.T) {
	settings, err := Parse(
		Uncommented(`{"a": {"x.y": [{"on": true}, {"on": false}], "z": [{"on": "a/b"}]}, "n": 1,} // end`),
	)
	if err != nil {
		t.Fatal(err)
	}
	for query, want := range map[string]string{
		"a.*.on": "[true false a/b]", "a.x?y.on=false": "[false]", "a.z.on=a*": "[a/b]", "a.z": "[map[on:a/b]]",
		"n=1": "[1]", "n=2": "[]", "n.deeper": "[]", "absent": "[]",
	} {
		if got := fmt.Sprint(At(settings.Data, query)); got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add(`{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "x"}]}]}} // c`, "hooks.*.hooks.command=x")
	f.Fuzz(func(t *testing.T, text, query string) {
		settings, err := Parse(Uncommented(text))
		if At(settings.Data, query); err != nil && settings.Handlers != nil {
			t.Errorf("a file that does not load has handlers: %v", settings.Handlers)
		}
	})
}

// The answers are those of the real clients.
func TestWhichMistakesVoidAFile(t *testing.T) {
	const ours = `"PreToolUse": [{"hooks": [{"type": "command", "command": "guardctl hook"}]}`
	for text, want := range map[string]string{
		`{"hooks": {OURS], "NoSuchEvent": []}}`:                   "claude codex ",
		`{"hooks": {OURS], "Stop": {"a": 1}}}`:                    "claude ",
		`{"hooks": {OURS]}, "env": {"A": 1}}`:                     "claude ",
		`{"hooks": {OURS, {"type": "command", "command": "x"}]}}`: "codex ",
		`{"hooks": {OURS, {"hooks": [{"command": "x"}]}]}}`:       "",
		`{"hooks": {OURS]}, "model": 5}`:                          "",
		`{"hooks": {OURS]}, "permissions": {"allow": "Bash"}}`:    "",
	} {
		loads := ""
		for _, c := range All(nil, "", "")[:2] {
			if _, err := c.Parse(strings.Replace(text, "OURS", ours, 1)); err == nil {
				loads += c.Name + " "
			}
		}
		if loads != want {
			t.Errorf("%s loads in %q, want %q", text, loads, want)
		}
	}
}
