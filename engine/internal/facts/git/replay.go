package git

import (
	"cmp"
	"slices"
	"strings"

	"guardctl/engine/internal/effects"
)

// replay applies the call's earlier steps to the changes that are there now. It gives none
// when those very changes keep the command from running, as in `git diff --quiet && git reset --hard`.
func (r *Repo) replay(now []change) []change {
	changes, stashes := slices.Clone(now), ownStashes{}
	if len(changes) == 0 || r.cmd == nil {
		return changes
	}
	seesChanges := map[*effects.Command]bool{}
	ruledOut := func(step *effects.Command, outcome effects.Outcome) bool {
		return seesChanges[step] && (outcome == effects.Silent || outcome == effects.Succeeded && step.Meant("asks"))
	}
	for _, step := range r.earlier() {
		looksAt, pathspecs := r.compared(step)
		seesChanges[step] = looksAt != 0 && slices.ContainsFunc(filesOf(changes, looksAt), r.covering(step, pathspecs))
		stashes.bringBack(step, changes)
		moves := r.moves(step)
		if len(moves) == 0 || !r.cmd.FollowsGiven(step, ruledOut) || r.cmd.Needs(step, effects.Failed) {
			continue
		}
		if makesStash(step) {
			stashes = append(stashes, ownStash{before: slices.Clone(changes)})
		}
		for _, m := range moves {
			covers := r.covering(step, m.pathspecs)
			for i := range changes {
				if covers(changes[i].file) {
					m.apply(&changes[i])
				}
			}
		}
	}
	if !r.cmd.RunsGiven(ruledOut) {
		return nil
	}
	stashes.excuse(changes)
	return slices.DeleteFunc(changes, func(c change) bool { return r.call.CopiedBefore(c.file, r.cmd) })
}

// ownStash is a stash that the call itself makes, as the changes just before it was made and just before it was applied.
type ownStash struct{ before, unapplied []change }

// ownStashes has the newest last.
type ownStashes []ownStash

// bringBack follows a step that puts the newest stash back in the working tree, or drops it from there.
func (s *ownStashes) bringBack(step *effects.Command, changes []change) {
	last := len(*s) - 1
	if last < 0 || stashNumber(cmp.Or(step.Operands...)) != 0 {
		return
	}
	switch top := &(*s)[last]; {
	case step.Name == "git stash pop":
		copy(changes, top.before)
		*s = (*s)[:last]
	case step.Name == "git stash apply" && top.unapplied == nil:
		top.unapplied = slices.Clone(changes)
		copy(changes, top.before)
	case is("git stash {drop,clear}")(step) && top.unapplied != nil:
		*s = (*s)[:last]
	}
}

// excuse takes out of the changes what a stash has brought back and still holds.
func (s ownStashes) excuse(changes []change) {
	for _, stash := range s {
		for i, c := range stash.unapplied {
			if c.holds == 0 {
				changes[i].holds = 0
			}
		}
	}
}

// move is what a step does with the uncommitted content under some pathspecs.
type move struct {
	pathspecs []string
	apply     func(*change)
}

func (r *Repo) moves(step *effects.Command) (all []move) {
	unstages := step.Name == "git reset" && !step.Has("--hard", "--soft", "--merge", "--keep") ||
		step.Name == "git restore" && step.Has("--staged") && !step.Has("--worktree")
	switch {
	case step.Name == "git add" && !step.Has("-N", "-p", "-i"):
		return []move{{step.Operands, func(c *change) { c.stage(unstaged | when(!step.Has("-u"), untracked)) }}}
	case unstages:
		_, pathspecs := r.splitRevision(step)
		return []move{{pathspecs, (*change).unstage}}
	}
	for _, s := range r.savings(step) {
		if s.content != 0 {
			all = append(all, move{s.of, func(c *change) { c.holds &^= when(r.fits(step, c.file), s.content) }})
		}
	}
	return all
}

func (c *change) stage(taken content) {
	if c.holds&taken != 0 {
		c.Added, c.holds = c.Added || c.holds == untracked, staged
	}
}

func (c *change) unstage() {
	if c.holds&staged != 0 {
		c.holds = when(c.Added, untracked) | when(!c.Added, unstaged)
	}
}

// fits reports whether a step can save a file: of a binary one, a plain diff gives only the name.
func (r *Repo) fits(step *effects.Command, file string) bool {
	if !strings.HasPrefix(step.Name, "git diff") || step.Has("--binary") {
		return true
	}
	text, _ := r.client.Disk.Read(file)
	return !strings.Contains(text, "\x00")
}
