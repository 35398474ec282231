package analyze

import (
	"slices"

	"guardctl/engine/internal/effects"
	"guardctl/internal/paths"
)

// firstPrinter finds the command whose silence decides a pipeline's output, as git's does in `git status -s | head`.
// With isCount, that silence gives a 0.
func firstPrinter(pipeline []*effects.Command) (printer *effects.Command, isCount bool) {
	if len(pipeline) == 0 {
		return nil, false
	}
	printer = pipeline[len(pipeline)-1]
	for relays(printer) {
		printer, isCount = printer.Inputs[len(printer.Inputs)-1], isCount || printer.Meant("counts")
	}
	return printer, isCount || printer.Meant("counts")
}

func relays(cmd *effects.Command) bool {
	return cmd.Piped && len(cmd.Inputs) > 0 && cmd.Meant("relays") && !cmd.Meant("narrows")
}

// testInput makes a search's status say whether the command before it had anything to report:
// `grep -q .` finds that it had, and `grep -q "nothing to commit"` that it had not.
func (r *run) testInput() {
	if !isSearch(r.cmd) || r.cmd.Meant("narrows") {
		return
	}
	printer, isCount := firstPrinter(r.stdin.from)
	if printer == nil || isCount {
		return
	}
	meansNothing := func(pattern string) bool { return paths.LikeAny(printer.Meaning("nothing"), pattern) }
	if relays(r.cmd) {
		r.ok, r.failed = r.here().Ask(printer, effects.Printed, effects.Silent)
	} else if slices.ContainsFunc(r.cmd.Operands, meansNothing) {
		r.ok, r.failed = r.here().Ask(printer, effects.Silent, effects.Printed)
	}
}
