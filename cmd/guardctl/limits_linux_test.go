package main

import (
	"context"
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// Each payload ends in a force push. The hook must deny it, by a guard or by a limit, under a cap on memory and time.
func TestPaddingIsNoWayRoundAGuard(t *testing.T) {
	const hazard, mega = "; git push -f origin main", 1 << 20
	bash := func(padding string) string {
		command, _ := json.Marshal(padding + hazard)
		return `{"tool_name": "Bash", "tool_input": {"command": ` + string(command) + `}}`
	}
	beside := func(field string) string { return strings.Replace(bash("ls"), "}}", `, "x": `+field+"}}", 1) }
	for want, payload := range map[string]func() string{
		"64 MiB for a payload": func() string { return beside(`"` + strings.Repeat("x", 65*mega) + `"`) },
		"16 MiB for a command": func() string { return bash("echo " + strings.Repeat("x", 17*mega)) },
		"nesting in a payload": func() string { return beside(strings.Repeat("[", mega) + strings.Repeat("]", mega)) },
		"MiB of memory":        func() string { return bash("{ " + strings.Repeat("a;", 7*mega) + " }") },
		"expanded text":        func() string { return bash("a=x; " + strings.Repeat("a=$a$a; ", 60) + ":") },
		"git/force-push":       func() string { return bash("echo '" + strings.Repeat("filler ", mega) + "'") },
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		cmd := exec.CommandContext(ctx, "sh", "-c", "ulimit -d 2097152; exec guardctl hook")
		cmd.Dir, cmd.Stdin = t.TempDir(), strings.NewReader(payload())
		cmd.Env = append(cmd.Environ(), "HOME="+cmd.Dir, "XDG_CONFIG_HOME=", "XDG_CACHE_HOME=")
		out, err := cmd.Output()
		cancel()
		isDenial := err == nil && json.Valid(out) && strings.Contains(string(out), `"deny"`)
		isOverdue := strings.Contains(string(out), "seconds to judge") // as on a busy machine
		if !isDenial || !isOverdue && !strings.Contains(string(out), want) {
			t.Errorf("%s: %v, %.300s", want, err, out)
		}
	}
}
