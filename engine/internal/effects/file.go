package effects

import (
	"slices"
	"strings"

	"guardctl/engine/internal/lang/texttools"
	"guardctl/internal/disk"
	"guardctl/internal/paths"
)

// Action is the kind of a file effect. Its values are the names of the selectors.
type Action string

// The three things that can happen to a file.
const (
	Reads   Action = "reads"
	Writes  Action = "writes"
	Deletes Action = "deletes"
)

// How refines an Action.
type How string

// A read is one of the first four, a write one of the next five, and a delete Remove or Move.
const (
	Print       How = "print"
	Found       How = "search" // met inside a folder that is read recursively
	Environment How = "environment"
	Upload      How = "upload"
	Replace     How = "replace"
	Append      How = "append"
	Edit        How = "edit"
	Copy        How = "copy"
	Move        How = "move"
	Remove      How = "remove"
)

// File is one effect on one path.
type File struct {
	Path, Real string // absolute; Real has its symlinks resolved
	Action     Action
	How        How
	Where      Where
	Home       string   // the home folder where the file lies
	Cmd        *Command // nil for a file tool
	Recursive  bool
	Search     Search
	Inside     *File      // the recursive effect that reaches this file, when the call does not name it
	ByPattern  bool       // a glob or a find chose it
	Empties    string     // the folder whose every entry the pattern takes
	IfEmpty    string     // the path when the call's unset variables are empty
	Unset      []string   // those variables
	From       string     // the source of a copy or a move
	Sources    []*Command // the commands whose output is written

	Runs Certainty
	// Candidates, if set, gives the paths of which an unknown one may be any.
	Candidates func() []string

	OldText, NewText, AddedText Text
	Filters                     []texttools.Filter // what a read passes through
	Label                       string             // what a search prints between a file's name and its line
	// Rewrites is set when a write may put back some form of the file's own content.
	Rewrites bool
}

// Before is the file's text just before the effect.
func (f *File) Before() (string, bool) { return f.OldText.Get() }

// After is the file's text after a write.
func (f *File) After() (string, bool) { return f.NewText.Get() }

// Added gives the lines that a write puts in the file and that were not there before.
func (f *File) Added() string {
	if f.AddedText == nil {
		f.AddedText = Lazy(func() (string, bool) { return newLines(f.OldText.OrEmpty(), f.NewText.OrEmpty()), true })
	}
	return f.AddedText.OrEmpty()
}

func newLines(before, after string) string {
	// An edit leaves most of a file alone, so the common ends are dropped before lines are counted.
	same := 0
	for same < len(before) && same < len(after) && before[same] == after[same] {
		same++
	}
	same = strings.LastIndexByte(after[:same], '\n') + 1
	before, after = before[same:], after[same:]
	if before == "" {
		return after
	}
	old := map[string]int{}
	for line := range strings.Lines(before) {
		old[strings.TrimRight(line, "\r\n")]++
	}
	var added strings.Builder
	for line := range strings.Lines(after) {
		if key := strings.TrimRight(line, "\r\n"); old[key] > 0 {
			old[key]--
		} else {
			added.WriteString(line)
		}
	}
	return added.String()
}

// OnDisk describes a path that the call does not touch.
func OnDisk(d *disk.Disk, home, path string) *File {
	return &File{Path: path, Real: path, Home: home, OldText: func() (string, bool) { return d.Read(path) }}
}

// Filtered reports whether only a part of what is read gets through.
func (f *File) Filtered() bool { return len(f.Filters) > 0 }

// Shown gives what gets through when the file holds content.
func (f *File) Shown(content string) string {
	for i, filter := range f.Filters {
		filtered, ok := filter(content)
		if ok && i == 0 && f.Inside != nil && f.Inside.Label != "" {
			// Later filters see the name that grep puts before each line.
			name := "." + strings.TrimPrefix(f.Path, f.Inside.Real) + f.Inside.Label
			content = strings.TrimSuffix(name+strings.ReplaceAll(filtered, "\n", "\n"+name), name)
		} else if ok {
			content = filtered
		} else if f.How == Found && i == 0 {
			return "" // a search that cannot be followed passes; a named file is assumed to show
		}
	}
	return content
}

// Child is the effect on a file inside a folder that f takes whole.
func (f *File) Child(d *disk.Disk, path string) *File {
	child := OnDisk(d, f.Home, path)
	child.Action, child.How, child.Cmd, child.Inside, child.Filters = f.Action, f.How, f.Cmd, f, f.Filters
	if f.How == Print {
		child.How = Found
	}
	if f.Action == Deletes {
		child.NewText = f.NewText
	}
	return child
}

// Search says which files a recursive read visits.
type Search struct {
	Include, Exclude          []string
	SkipsHidden, SkipsIgnored bool
}

// AddGlobs takes ripgrep's globs, where an explicit choice overrides the usual skipping.
func (s *Search) AddGlobs(globs []string) {
	for _, glob := range globs {
		if negated, ok := strings.CutPrefix(glob, "!"); ok {
			s.Exclude = append(s.Exclude, negated)
		} else {
			s.Include = append(s.Include, glob)
			s.SkipsHidden, s.SkipsIgnored = false, false
		}
	}
}

// Visits reports whether the search reaches rel, a path below its folder, leaving .gitignore aside.
func (s *Search) Visits(rel string) bool {
	names := strings.Split(rel, "/")
	like := func(name string) func(string) bool {
		return func(glob string) bool {
			glob = strings.Trim(strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "**/"), "/")
			return paths.Like(glob, name) || strings.Contains(glob, "/") && paths.Like(glob, rel)
		}
	}
	for _, name := range names {
		if s.SkipsHidden && strings.HasPrefix(name, ".") || slices.ContainsFunc(s.Exclude, like(name)) {
			return false
		}
	}
	return len(s.Include) == 0 || slices.ContainsFunc(s.Include, like(names[len(names)-1]))
}
