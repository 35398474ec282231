//go:build unix

package hook_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"guardctl/cmd/internal/hook"
	"guardctl/engine"
)

func TestACallThatIsNotJudgedInTimeIsAnsweredAllTheSame(t *testing.T) {
	for _, c := range []struct{ config, padding, want string }{
		{"", "", `{"systemMessage":"guardctl: the guard guardctl failed: a call ran unchecked`},
		{"onFailure: deny", "", `"permissionDecision":"deny"`},
		{"", strings.Repeat(" ", 1<<17), "Split it into smaller calls"},
	} {
		// This git ends only once the answer has been given.
		dir := t.TempDir()
		answered := filepath.Join(dir, "answered")
		t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
		if err := errors.Join(
			os.WriteFile(dir+"/git", []byte("#!/bin/sh\nuntil [ -e '"+answered+"' ]; do sleep 0.01; done"), 0o700),
			os.WriteFile(dir+"/config.yaml", []byte(c.config), 0o600), os.Mkdir(dir+"/.git", 0o700),
		); err != nil {
			t.Fatal(err)
		}
		var overdue []byte
		h := hook.Hook{
			Stderr: io.Discard, Patience: time.Millisecond,
			Options: func(string) engine.Options { return engine.Options{Dir: dir, UserDir: dir} },
			Overdue: func(answer []byte) {
				overdue = answer
				_ = os.WriteFile(answered, nil, 0o600)
			},
		}
		input := map[string]string{"command": "git reset --hard" + c.padding}
		payload, _ := json.Marshal(map[string]any{"cwd": dir, "tool_name": "Bash", "tool_input": input})
		if second := h.Answer(bytes.NewReader(payload)); second != nil || !bytes.Contains(overdue, []byte(c.want)) {
			t.Errorf("with %q: got %s, and then %s; want %s", c.config, overdue, second, c.want)
		}
	}
}
