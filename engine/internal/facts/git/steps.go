package git

import (
	"cmp"
	"slices"
	"strings"

	"guardctl/engine/internal/effects"
	"guardctl/engine/internal/programs"
	"guardctl/internal/paths"
	"guardctl/internal/unknown"
)

// maxLookBack bounds how far back in a call earlier steps are looked for.
const maxLookBack = 200

// earlier lists the git and gh commands in this repository that may run before the command.
func (r *Repo) earlier() []*effects.Command {
	if r.cmd == nil {
		return nil
	}
	return derive(r, [...]any{"earlier", r.cmd}, func() []*effects.Command {
		before := r.call.Commands[:min(r.cmd.Index, len(r.call.Commands))]
		isElsewhere := func(step *effects.Command) bool { return !r.hosts(step) }
		return slices.DeleteFunc(slices.Clone(before[max(0, len(before)-maxLookBack):]), isElsewhere)
	})
}

// hosts reports whether a step is one that can change this repository.
func (r *Repo) hosts(step *effects.Command) bool {
	saves := func(rule programs.Rule) bool { return rule.Saves != "" }
	isRelevant := step.Main() == "git" || step.Main() == "gh" || slices.ContainsFunc(step.Program.Does, saves)
	if !isRelevant || step.Where != r.cmd.Where || step.IsInert() {
		return false
	}
	if r.git.GitDir == "" {
		return step.Dir == r.cmd.Dir
	}
	return derive(r, step, func() string { return r.client.locate(step).GitDir }) == r.git.GitDir
}

// saving is one thing that a step puts somewhere safe. The program descriptions say what each step saves.
type saving struct {
	content content
	commits bool
	of      []string // the pathspecs, or the revisions
}

var contentNames = [...]string{"unstaged", "staged", "untracked", "ignored"}

func (r *Repo) savings(step *effects.Command) (all []saving) {
	for _, rule := range step.Program.Does {
		if rule.Saves == "" || !rule.Applies(&step.Parsed) {
			continue
		}
		s, words := saving{of: step.Select(rule.Of)}, strings.Fields(rule.Saves)
		for i, name := range contentNames {
			s.content |= when(slices.Contains(words, name), 1<<i)
		}
		isUnproven := slices.Contains(words, "ifSucceeded") && !r.cmd.NeedsSuccess(step) ||
			slices.Contains(words, "ifSilent") && !r.cmd.Needs(step, effects.Silent)
		s.commits = slices.Contains(words, "commits") && !isUnproven
		if slices.Contains(words, "printed") && !step.Has("--output") && !r.outputLasts(step) {
			continue
		}
		if slices.Contains(words, "compared") {
			s.content, s.of = r.compared(step)
		}
		all = append(all, s)
	}
	return all
}

// outputLasts reports whether a step's output is in a file when the command runs, and stays there until it is used.
func (r *Repo) outputLasts(step *effects.Command) bool {
	if step.Saved == nil || step.Saved.IsGoneBy(r.cmd) {
		return false
	}
	after := r.call.Commands[step.Index:]
	for _, later := range after[:min(len(after), maxLookBack)] {
		if later.Index > r.cmd.Index && is("git {apply,am}", "patch")(later) {
			break
		}
		if r.cleansAway(later, step.Saved.To.Real) {
			return false
		}
	}
	return true
}

// cleansAway reports whether a step is a git clean that removes a file which the call has made.
func (r *Repo) cleansAway(step *effects.Command, file string) bool {
	if step.Name != "git clean" || !step.Has("--force") || step.Has("-X", "--exclude") || !r.hosts(step) {
		return false
	}
	dir := r.client.Disk.Real(step.Dir)
	isInReach := paths.Dir(file) == dir || step.Has("-d") && step.Style.Within(dir, file)
	if !isInReach || strings.Contains(file, "/.git/") || !r.covering(step, step.Operands)(file) {
		return false
	}
	isIgnored, err := r.After(r.call, nil).Ignores(file)
	return err == nil && (!isIgnored || step.Has("-x")) && !r.call.CopiedBefore(file, step)
}

// everything, among saved revisions, stands for all of them, or for one that is not known.
const everything = "*"

// savedBy lists the revisions that a step has surely put somewhere else by the time that the command runs.
func (r *Repo) savedBy(step *effects.Command) (revisions []string) {
	for _, s := range r.savings(step) {
		if !s.commits || !r.cmd.Follows(step) || r.cmd.Needs(step, effects.Failed) {
			continue
		}
		for _, word := range s.of {
			word, _, _ = strings.Cut(strings.TrimPrefix(word, "+"), ":") // a refspec
			if _, end, isRange := strings.Cut(word, ".."); isRange {
				word = cmp.Or(strings.TrimPrefix(end, "."), "HEAD")
			}
			if word == "HEAD" {
				branch, _ := r.After(r.call, step).Branch() // with no answer here, the questions that follow get none
				word = cmp.Or(branch, word)
			}
			if word == "-" || unknown.In(word) {
				word = everything
			}
			revisions = append(revisions, strings.TrimPrefix(word, heads))
		}
	}
	return revisions
}

// savedRevisions is savedBy for all the earlier steps of some kinds.
func (r *Repo) savedRevisions(kinds ...string) (revisions []string) {
	for _, step := range r.earlier() {
		if is(kinds...)(step) {
			revisions = append(revisions, r.savedBy(step)...)
		}
	}
	return revisions
}

// compared gives the content that a diff, a status or a listing looks at, and its pathspecs.
func (r *Repo) compared(step *effects.Command) (content, []string) {
	switch step.Name {
	case "git status":
		return edited | when(step.Value("-u") != "no", untracked), step.Operands
	case "git ls-files":
		return when(step.Has("-m"), unstaged) | when(step.Has("-o"), untracked), step.Select("all else .")
	case "git diff", "git diff-index", "git diff-files":
		revision, pathspecs := r.splitRevision(step)
		if step.Has("--no-index") || strings.Contains(revision, "..") {
			break
		}
		return when(!step.Has("--cached"), unstaged) | when(step.Has("--cached") || revision != "", staged), pathspecs
	}
	return 0, nil
}

// Branch is the branch that the command runs on, or "" when it is detached or unknown.
func (r *Repo) Branch() (string, error) {
	for _, step := range slices.Backward(r.earlier()) {
		named := step.Meaning("branch")
		switch {
		case step.Name == "git checkout" && !step.Has("-b", "-B", "--orphan"):
			if _, pathspecs := r.splitRevision(step); len(pathspecs) > 0 {
				continue
			}
		case step.Name == "git branch" && step.Has("-m", "-M") && len(step.Operands) == 1:
			named = step.Operands
		case step.Name == "gh pr checkout":
			return "", nil
		}
		if len(named) > 0 && (named[0] == "-" || step.Has("--detach")) {
			return "", nil
		} else if len(named) > 0 {
			return named[0], nil
		}
	}
	return r.pointsAt("HEAD", heads)
}
