package facts

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"guardctl/engine/internal/effects"
	"guardctl/engine/internal/facts/git"
	"guardctl/internal/disk"
	"guardctl/internal/paths"
	"guardctl/internal/unknown"
)

const (
	// maxVisited bounds one call's searches for only copies. A search that has found too many to keep ends far sooner.
	maxVisited = 1_000_000
	// Copying a file of up to cheapSize takes less time than asking git whether that is needed.
	cheapSize = 1 << 20
)

// search gathers the only copies that one effect would destroy.
type search struct {
	*Facts
	effect *effects.File
	runs   effects.Certainty
	// restorable tests the files under the effect's path, in the checkout that holds that path.
	restorable func(path string) (bool, error)
	found      []*effects.File
	older      int
	bytes      int64 // of the older
	// unanswered is why git could not say what it holds. That matters only if a copy of it all does not fit.
	unanswered error
	// isMoved is set while the search is in what an earlier step moves to where the effect hits.
	isMoved bool
}

// OnlyCopies lists what the effect would destroy, and neither git nor a build would give back.
// Past the number that a call may keep it lists only enough to show that.
func (f File) OnlyCopies() ([]*effects.File, error) {
	destroysNothing := f.Action == effects.Reads || f.How == effects.Append ||
		f.Action == effects.Deletes && f.How == effects.Move
	if destroysNothing || f.Where != effects.Local || f.Real == "" {
		return nil, nil
	}
	defer f.Facts.waiting()()
	s := &search{Facts: f.Facts, effect: f.File, runs: f.Runs}
	s.isMoved = true
	for _, path := range s.movedHere() {
		s.take(path)
	}
	s.isMoved = false
	switch info, there := s.Disk.Stat(f.Real); {
	case !there && s.takeCandidates():
	case !there && unknown.In(f.Real) && f.How == effects.Move:
		s.takeRenamed()
	case !there && (unknown.In(f.Real) || strings.ContainsAny(f.Real, "*?[")):
		s.takeMatches()
	case !there:
	case !info.Mode.IsDir():
		if info.Size > 0 && !s.IsTemp(f.File) {
			s.takeNamed(f.Real, info)
		}
	case f.Action == effects.Writes && f.From != "":
		s.takeCounterparts()
	case f.Action == effects.Writes:
		if s.runs = effects.Perhaps; f.How != effects.Edit && !s.isTooWide(f.Real) {
			s.take(f.Real)
		}
	case f.Recursive || f.Action == "":
		s.take(f.Real)
	}
	if s.visited > maxVisited && !s.isPastLimit() {
		return nil, fmt.Errorf("it has more than %d files to look through", maxVisited)
	}
	if s.unanswered != nil && (s.older > s.MostCopies || s.bytes > s.MostBytes) {
		return nil, s.unanswered
	}
	// Empty folders are worth keeping only with what lay around them.
	if !slices.ContainsFunc(s.found, func(file *effects.File) bool { return !file.Recursive }) {
		return nil, nil
	}
	slices.SortFunc(s.found, func(a, b *effects.File) int { return strings.Compare(a.Real, b.Real) })
	return s.found, nil
}

// isPastLimit allows for the files that will not count, such as the secret ones.
func (s *search) isPastLimit() bool { return s.older > s.MostCopies+s.MostCopies/10+100 }

// isTooWide holds for a folder that is not worth a search on the chance that a call touches something in it:
// the home or a system folder, and a checkout, whose uncommitted work the session's first call has kept.
func (s *search) isTooWide(dir string) bool {
	dir = s.Disk.Real(dir)
	isAroundCwd := s.Effects.Style.Within(dir, s.Disk.Real(s.Effects.Cwd))
	return s.Disk.RepoRoot(dir) == dir || isAroundCwd && s.project() != "" ||
		s.Effects.Style.Within(dir, s.Disk.Real(s.Home)) || s.Path(dir).In("systemFolders")
}

// takeCandidates takes what a list that the call reads may name, and reports whether that is anything.
func (s *search) takeCandidates() bool {
	if s.effect.Candidates == nil {
		return false
	}
	for _, path := range s.effect.Candidates() {
		if path = s.Disk.RealParent(path); !s.Disk.IsDir(path) || !s.isTooWide(path) {
			s.runs = effects.Perhaps
			s.take(path)
		}
	}
	return len(s.found) > 0
}

// takeRenamed takes a file that moves to an unknown name, since a loop of such moves may give many files one name.
func (s *search) takeRenamed() {
	source := s.Disk.RealParent(s.effect.From)
	if info, there := s.Disk.Stat(source); there && !info.Mode.IsDir() {
		s.runs = effects.Perhaps
		s.take(source)
	}
}

// movedHere gives the present places of what the call's earlier steps will have moved to where the effect hits.
func (s *search) movedHere() (sources []string) {
	style, hit := s.Effects.Style, []string{s.effect.Real}
	if s.effect.Cmd == nil {
		return nil
	}
	for _, move := range slices.Backward(s.Effects.Files) {
		if move.How != effects.Move || move.From == "" || move.Cmd == nil || move.Cmd.Index >= s.effect.Cmd.Index {
			continue
		}
		source := s.Disk.RealParent(move.From)
		for _, path := range hit {
			if rel, inside := style.Rel(move.Real, path); inside {
				hit = append(hit, style.Abs(source, rel))
			} else if s.effect.Recursive && style.Within(path, move.Real) && !style.Within(path, source) {
				hit = append(hit, source)
			}
		}
		hit = slices.Compact(hit[:min(len(hit), disk.MaxGlobMatches)])
	}
	return hit[1:]
}

// leaves gives the files, links and empty folders at or under a path that nothing makes again.
func (f *Facts) leaves(path string) iter.Seq[string] {
	enter := func(dir string) bool {
		if paths.Base(dir) == ".git" { // a clone gives back a history that is all pushed
			unpushed, _ := f.Git.At(paths.Dir(dir)).Unpushed()
			return len(unpushed) > 0
		}
		return f.visited <= maxVisited && !f.isMadeAgain(dir, f.folder(dir))
	}
	return func(yield func(string) bool) {
		info, there := f.Disk.Stat(path)
		if !there || f.IsTemp(f.Path(path).File) {
			return
		}
		if !info.Mode.IsDir() {
			yield(path)
		} else if enter(path) {
			f.Disk.Leaves(path, enter)(func(leaf string) bool {
				f.visited++
				return f.visited <= maxVisited && yield(leaf)
			})
		}
	}
}

func (s *search) take(path string) {
	for leaf := range s.leaves(path) {
		if !s.add(leaf) {
			return
		}
	}
}

// takeCounterparts takes the files of a folder that the files of another are copied onto.
func (s *search) takeCounterparts() {
	source := s.Disk.Real(s.effect.From)
	for leaf := range s.leaves(source) {
		rel, _ := s.Effects.Style.Rel(source, leaf)
		path := s.Disk.Real(paths.Join(s.effect.Real, rel))
		if s.Disk.Mode(path).IsRegular() && s.Disk.Exists(path) && !s.add(path) {
			return
		}
	}
}

// takeMatches takes what a path may stand for when it has unknown parts, or wildcards with too many matches to list.
func (s *search) takeMatches() {
	dir, pattern := s.effect.Real, ""
	if unknown.Leads(dir) { // it could be anywhere, but is most likely near
		if s.effect.Action != effects.Deletes || s.effect.Cmd == nil || s.IsTemp(s.effect) {
			return
		}
		if dir = paths.Join(s.effect.Cmd.Dir, dir); unknown.Leads(dir) {
			return
		}
	}
	for unknown.In(dir) || strings.ContainsAny(dir, "*?[") && !s.Disk.Exists(dir) {
		if paths.Dir(dir) == dir { // a network share whose own name is not known
			return
		}
		dir, pattern = paths.Dir(dir), paths.Join(paths.Base(dir), pattern)
	}
	anyDepth := strings.HasPrefix("/"+pattern, effects.Everything+"/")
	if anyDepth {
		pattern = pattern[len(effects.Everything):]
	}
	if unknown.In(pattern) {
		s.runs = effects.Perhaps
		pattern = strings.Map(func(r rune) rune {
			if unknown.Is(r) {
				return '*'
			}
			return r
		}, pattern)
		for strings.Contains(pattern, "**") {
			pattern = strings.ReplaceAll(pattern, "**", "*")
		}
		if strings.Trim(pattern, "*/") == "" && s.isTooWide(dir) {
			return
		}
	}
	s.takeLike(s.Disk.Real(dir), strings.Split(strings.Trim(pattern, "/"), "/"), anyDepth)
}

func (s *search) takeLike(dir string, names []string, anyDepth bool) {
	if !s.Disk.IsDir(dir) || s.IsTemp(s.Path(dir).File) || s.isMadeAgain(dir, s.folder(dir)) {
		return
	}
	for path, isLeaf := range s.Disk.Children(dir) {
		if s.visited++; s.visited > maxVisited || s.isPastLimit() {
			return
		}
		name := paths.Base(path)
		matches := s.Effects.Style.Like(names[0], name) && (anyDepth || name[0] != '.' || names[0][0] == '.')
		switch {
		case path == dir, name == ".git":
		case matches && len(names) > 1:
			s.takeLike(s.Disk.Real(path), names[1:], false)
		case matches && isLeaf:
			s.add(path)
		case matches && s.effect.Recursive:
			s.take(path)
		case anyDepth && !isLeaf:
			s.takeLike(path, names, true)
		}
	}
}

// takeNamed is add for the one file that a call names, which is most calls. It spares git where it can.
func (s *search) takeNamed(path string, info disk.Info) {
	switch committed, known := s.guessCommitted(path, info); {
	case !known:
		s.add(path)
	case !committed:
		s.addUnsaved(path, s.runs)
	}
}

// guessCommitted tells from the times of files whether a commit holds one. A wrong no costs only a needless copy.
func (s *search) guessCommitted(path string, info disk.Info) (committed, known bool) {
	root := s.Disk.RepoRoot(paths.Dir(path))
	if root == "" || info.Size > cheapSize {
		return false, root == ""
	}
	// A yes can be wrong too, for a folder that some program has moved here. An edit can bear that.
	isEdit := s.effect.How == effects.Edit
	committed, known = s.Session.WasCommitted(root, path)
	if isEdit && (known || s.Session.IsRecent(path)) {
		return committed, true
	}
	gitDir, _ := s.Disk.GitDirs(root)
	index, _ := disk.Stat(paths.Join(gitDir, "index"))
	isAsAtStart := known && !committed && index.Touched.Before(s.Session.Began())
	return false, isAsAtStart || info.Modified.After(index.Touched) && s.Session.IsRecent(path)
}

// add takes a leaf unless git can restore it, and reports whether the search should go on.
func (s *search) add(path string) bool {
	root, runs := s.Disk.RepoRoot(paths.Dir(path)), s.runs
	if root != "" {
		isSaved, err := s.canRestore(root, path)
		if isSaved {
			return true
		} else if err != nil {
			runs, s.unanswered = effects.Perhaps, err
		}
	}
	s.addUnsaved(path, runs)
	return !s.isPastLimit()
}

func (s *search) canRestore(root, path string) (bool, error) {
	repo := func() *git.Repo { return s.Git.At(root).After(s.Effects, s.effect.Cmd) }
	if hit := s.effect.Real; !s.Effects.Style.Within(hit, path) || !s.Effects.Style.Within(root, hit) {
		return repo().CanRestore(path)
	}
	if s.restorable == nil {
		s.restorable = repo().Restorable(s.effect.Real)
	}
	return s.restorable(path)
}

func (s *search) addUnsaved(path string, runs effects.Certainty) {
	isOlder := s.Session.IsOlder(path)
	if !isOlder && len(s.found)-s.older > s.MostCopies { // no more of the session's own could be kept
		return
	}
	info, _ := s.Disk.Stat(path)
	isGitsOwn := paths.Base(path) == ".git" || strings.Contains(path, "/.git/") && strings.HasSuffix(path, ".lock")
	if info.IsSpecial() || isGitsOwn || s.isMadeAgain(path, s.folder(paths.Dir(path))) {
		return
	}
	file := effects.OnDisk(s.Disk, s.Home, path)
	file.Action, file.How, file.Runs, file.Recursive = s.effect.Action, s.effect.How, runs, info.Mode.IsDir()
	if !s.isMoved { // the move that brings it here is no copy of it
		file.Cmd = s.effect.Cmd
	}
	if s.found = append(s.found, file); isOlder {
		s.older, s.bytes = s.older+1, s.bytes+info.Size
	}
}
