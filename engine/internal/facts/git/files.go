package git

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"guardctl/engine/internal/effects"
	"guardctl/internal/gitcmd"
	"guardctl/internal/paths"
	"guardctl/internal/unknown"
)

// batch is a set of paths that git is asked about together.
type batch struct {
	paths     []string // sorted
	pathspecs []string // that take them all in
}

// batchFor gives all that the call changes in the checkout, if that takes in path; else all that it reads;
// else the whole checkout. So a call's many files share one answer, and its few files need no look at the rest.
func (r *Repo) batchFor(path string) *batch {
	if r.call == noCall {
		return newBatch([]string{path})
	}
	for _, reads := range []bool{false, true} {
		b := derive(r, reads, func() *batch {
			var named []string
			for _, file := range r.call.Files {
				if file.Where == effects.Local && (file.Action == effects.Reads) == reads && r.holds(file.Real) {
					named = append(named, file.Real)
				}
			}
			return newBatch(named)
		})
		if b.takesIn(path) {
			return b
		}
	}
	return derive(r, "whole", func() *batch { return newBatch([]string{r.Root}) })
}

func newBatch(named []string) *batch {
	const mostPathspecs = 20 // git tries each on every file
	slices.Sort(named)
	b := &batch{paths: slices.Compact(named)}
	if named = b.paths; len(named) > mostPathspecs {
		common := named[0]
		for slices.ContainsFunc(named, func(path string) bool { return !(paths.Style{}).Within(common, path) }) {
			common = paths.Dir(common)
		}
		named = []string{common}
	}
	for _, path := range named {
		b.pathspecs = append(b.pathspecs, ":(literal)"+path)
	}
	return b
}

func (b *batch) has(path string) bool {
	_, found := slices.BinarySearch(b.paths, path)
	return found
}

// takesIn reports whether it has path, or a folder above it.
func (b *batch) takesIn(path string) bool {
	return b.has(path) || path != paths.Dir(path) && b.takesIn(paths.Dir(path))
}

func (r *Repo) holds(path string) bool {
	isAName := !unknown.In(path) && !strings.Contains(path, "\x00")
	return r.Root != "" && isAName && paths.Style{}.Within(r.Root, path)
}

// indexTags gives git's letter for each tracked file at or under path, by its name from the root.
// It is H when git watches the file for edits.
func (r *Repo) indexTags(path string) (map[string]byte, error) {
	if !r.holds(path) {
		return nil, nil
	}
	b := r.batchFor(path)
	return once(r, [...]any{"index", b}, func() (map[string]byte, error) {
		out, err := r.ask("", append([]string{"ls-files", "-z", "-v", "--full-name", "--"}, b.pathspecs...)...)
		tags := make(map[string]byte, strings.Count(out, "\x00"))
		for entry := range strings.SplitSeq(out, "\x00") {
			if tag, name, ok := strings.Cut(entry, " "); ok {
				tags[name] = tag[0]
			}
		}
		return tags, err
	})
}

func (r *Repo) rel(path string) string {
	rel, _ := paths.Style{}.Rel(r.Root, path)
	return rel
}

// Tracks reports whether path is in the index.
func (r *Repo) Tracks(path string) (bool, error) {
	tags, err := r.indexTags(path)
	return tags[r.rel(path)] != 0, err
}

// changesAt gives the changes at or under path.
func (r *Repo) changesAt(reach gitcmd.Reach, path string) (found []change, err error) {
	if !r.holds(path) {
		return nil, nil
	}
	b := r.batchFor(path)
	all, err := once(r, [...]any{reach, b, r.cmd}, func() ([]change, error) {
		all, err := r.changes(reach, b.pathspecs)
		return slices.SortedFunc(slices.Values(all), func(a, b change) int { return cmp.Compare(a.file, b.file) }), err
	})
	first, _ := slices.BinarySearchFunc(all, path, func(c change, path string) int { return cmp.Compare(c.file, path) })
	for _, c := range all[first:] {
		if !strings.HasPrefix(c.file, path) {
			break
		} else if (paths.Style{}).Within(path, c.file) {
			found = append(found, c)
		}
	}
	return found, err
}

// Edits lists the tracked files at or under path that have uncommitted edits.
func (r *Repo) Edits(path string) ([]string, error) {
	changes, err := r.changesAt(gitcmd.OnlyTracked, path)
	return filesOf(changes, edited), err
}

// IsConflicted reports whether a merge has left a file unmerged in the index.
func (r *Repo) IsConflicted(path string) (bool, error) {
	if isConflicted, isKnown := r.conflicts()[path]; isKnown {
		return isConflicted, nil
	}
	tags, err := r.indexTags(path)
	return tags[r.rel(path)] == 'M', err
}

// conflicts has that for each file that a status has named, which saves reading the index again.
func (r *Repo) conflicts() map[string]bool {
	return derive(r, "conflicts", func() map[string]bool { return map[string]bool{} })
}

// CanRestore reports whether a file's content is in a commit, or will have been saved by an earlier step.
func (r *Repo) CanRestore(path string) (bool, error) { return r.Restorable(path)(path) }

// Restorable gives CanRestore for the many files at or under a path.
func (r *Repo) Restorable(under string) func(path string) (bool, error) {
	tags, tagsErr := r.indexTags(under)
	unsaved := sync.OnceValues(func() (*batch, error) {
		changes, err := r.changesAt(gitcmd.OnlyTracked, under)
		return newBatch(filesOf(changes, edited|unsure)), err
	})
	root := paths.Join(r.Root, "")
	return func(path string) (bool, error) {
		if tags[strings.TrimPrefix(path, root)] != 'H' {
			return false, tagsErr
		}
		changed, err := unsaved()
		return err == nil && !changed.has(path), err
	}
}
