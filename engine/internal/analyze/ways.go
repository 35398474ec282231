package analyze

import (
	"slices"

	"guardctl/engine/internal/effects"
)

// way is a point in a call, with the shell's state there. Nothing changes the scope of a way.
// The zero value leads nowhere.
type way struct {
	at    *effects.Point
	scope *scope
}

// ending holds the ways on which a statement succeeds and fails.
type ending struct{ ok, failed way }

func (w way) isOpen() bool { return w.at != nil }

// attempt is the ending of something that is expected to succeed.
func (w way) attempt() ending {
	if !w.isOpen() {
		return ending{}
	}
	ok, failed := w.at.Attempt(nil)
	return ending{way{ok, w.scope}, way{failed, w.scope}}
}

func (e ending) in(s *scope) ending { return ending{way{e.ok.at, s}, way{e.failed.at, s}} }

func (e ending) negated() ending { return ending{e.failed, e.ok} }

// undecided makes an open question of a success that was expected.
func (e ending) undecided() ending {
	e.ok.at, e.failed.at = effects.Doubt(e.ok.at, e.failed.at)
	return e
}

// meet joins two ways.
func (a *analysis) meet(first, second way) way {
	a.choices++
	return meetAs(a.choices, first, second)
}

func (a *analysis) after(e ending) way { return a.meet(e.ok, e.failed) }

func (a *analysis) either(first, second ending) ending {
	return ending{a.meet(first.ok, second.ok), a.meet(first.failed, second.failed)}
}

// here is the point that the walk has come to, whatever the last command's status.
func (a *analysis) here() *effects.Point { return a.ok.Or(a.failed) }

// resume moves the walk to a way, and gives a scope that may be changed.
func (a *analysis) resume(from way) *scope {
	a.ok, a.failed = from.at, nil
	s := from.scope.subshell()
	s.lacksArgument = false
	return s
}

// ended gives the ending of the last command.
func (a *analysis) ended(s *scope) ending { return ending{way{a.ok, s}, way{a.failed, s}} }

// settle makes an ending that of the last command, and leaves its state in s.
func (a *analysis) settle(end ending, s *scope) {
	if last := a.after(end); last.isOpen() {
		*s = *last.scope
	}
	a.ok, a.failed = end.ok.at, end.failed.at
}

var makeNoFiles = []string{"cd", "pushd", "popd", "set", "options", "echo", "test", "true", "shell", "ls"}

// enter adds a command to the effects.
func (a *analysis) enter(cmd *effects.Command) {
	cmd.Index, cmd.At, cmd.Choices = len(a.Commands), a.here(), a.chosen
	cmd.Runs, cmd.Origin = cmd.At.Since(a.start), a.originAt(cmd.At)
	a.Commands = append(a.Commands, cmd)
	if a.opened != nil {
		a.opened.Cmd, a.opened = cmd, nil
	}
	a.mayHaveMadeFiles = a.mayHaveMadeFiles || !slices.Contains(makeNoFiles, cmd.Program.Model)
	a.ok, a.failed = cmd.At.Run(cmd).Attempt(cmd)
}

// answer gives the last command a status that is known.
func (a *analysis) answer(isTrue bool) {
	a.ok, a.failed = a.here(), nil
	if !isTrue {
		a.negate()
	}
}

// leaveOpen gives the last command a status that may be either.
func (a *analysis) leaveOpen() { a.ok, a.failed = a.here().Ask(nil, effects.Ran, effects.Ran) }

func (a *analysis) negate() { a.ok, a.failed = a.failed, a.ok }

// onlyIf follows something on the way on which the last command succeeded, as && does, or failed, as || does.
func (a *analysis) onlyIf(succeeded bool, follow func()) {
	goesOn, stops := &a.ok, &a.failed
	if !succeeded {
		goesOn, stops = stops, goesOn
	}
	if stopped := *stops; *goesOn != nil {
		*stops = nil
		follow()
		*stops = stopped.Or(*stops)
	}
}

// perhaps follows something that may not run.
func (a *analysis) perhaps(follow func()) {
	a.leaveOpen()
	skipped := a.failed
	a.failed = nil
	follow()
	a.ok = a.ok.Or(skipped)
}

// lastCommand is the latest to have started, or nil.
func (a *analysis) lastCommand() *effects.Command {
	if len(a.Commands) == 0 {
		return nil
	}
	return a.Commands[len(a.Commands)-1]
}
