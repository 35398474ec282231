package analyze_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"guardctl/engine/internal/effects"
	"guardctl/internal/display"
	"guardctl/internal/unknown"
)

// writer makes up scripts whose only program is `step N VALUE`.
type writer struct {
	*rand.Rand
	steps int
}

func (w *writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *writer) statement(depth int) string {
	inner := func() string { return w.statement(depth - 1) }
	if depth == 0 || w.IntN(5) == 0 {
		w.steps++
		step := fmt.Sprintf(`step %d "$x"`, w.steps)
		return w.pick(step, step, step, step, step, "x=a", "x=b", "x=${x}c", `[ "$x" = a ]`, `[[ $x == b* ]]`,
			`[ -n "$OPEN" ]`, "true", "false", w.pick("exit 1", "break", "continue", ":"))
	}
	switch w.IntN(10) {
	case 0, 1:
		return "{ " + inner() + "; " + inner() + "; }"
	case 2, 3:
		return "{ " + inner() + w.pick(" && ", " || ") + inner() + "; }"
	case 4:
		return "if " + w.pick("", "! ") + inner() + "; then " + inner() + "; else " + inner() + "; fi"
	case 5:
		return "case $x in a) " + inner() + ";; b*) " + inner() + ";; esac"
	case 6:
		return "for i in 1 2; do " + inner() + "; " + inner() + "; done"
	case 7:
		return "( " + inner() + " )"
	}
	w.steps++
	name := fmt.Sprint("f", w.steps)
	body := w.pick("", "local x=b; ") + inner() + w.pick("", " || return 1", " && return") + "; " + inner()
	return "{ " + name + "() { " + body + "; }; " + name + "; }"
}

// Whatever real bash runs, with steps that fail at random, is among the effects, and what is sure does run when none fails.
func TestRandomScriptsMatchRealBash(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("needs a POSIX bash")
	}
	const tries = 4
	w, dir := &writer{Rand: rand.New(rand.NewPCG(7, 8))}, t.TempDir()
	for range 150 {
		script := w.pick("", "set -e; ") + "x=a; " + w.statement(3) + "; " + w.statement(3) + "; " + w.statement(1)
		driver := `step() { echo "$try $1 $2"; (( try < 2 || ($1 * $1 * 7 + $1 * try) % 5 > 1 )); }` + "\n" +
			fmt.Sprintf("for try in {0..%d}; do OPEN=; (( try %% 2 )) && OPEN=1; run; done", tries-1)
		cmd := exec.Command(bash, "-c", "run() (\n"+script+"\n)\n"+driver)
		cmd.Dir = dir
		out, _ := cmd.Output()
		e, err := effectsOf(t, "Bash", "bash -c "+display.Quote(script), "/app", "/home/dev")
		if err != nil {
			t.Fatal(err)
		}
		ran := strings.Split(strings.TrimSpace(string(out)), "\n")
		for _, line := range ran {
			words := strings.Fields(line)
			if line != "" && !slices.ContainsFunc(e.Commands, func(c *effects.Command) bool {
				isStep, hasFailures := c.Typed == "step" && c.Args[0] == words[1], words[0] > "1"
				return isStep && (c.Args[1] == words[2] || unknown.In(c.Args[1]) || hasFailures)
			}) {
				t.Errorf("%s\nruns step %s, which was not foreseen", script, line[2:])
			}
		}
		for _, c := range e.Commands {
			step := strings.Join(c.Args, " ")
			hasRun := slices.Contains(ran, "0 "+step) && slices.Contains(ran, "1 "+step)
			if c.Typed == "step" && c.Runs == effects.Surely && !unknown.In(step) && !hasRun {
				t.Errorf("%s\ndoes not surely run %s", script, c)
			}
		}
	}
}
