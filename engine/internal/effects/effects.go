// Package effects describes what a tool call would do: the commands that it runs, and the files that it
// reads, writes and deletes. Package analyze works that out.
package effects

import (
	"slices"
	"strings"

	"guardctl/internal/paths"
)

// Call is a tool call, in Claude Code's names whichever agent made it.
type Call struct {
	Tool  string
	Input map[string]any
	Cwd   string
}

// Text gives a string field of the input, or "".
func (c Call) Text(field string) string {
	text, _ := c.Input[field].(string)
	return text
}

// IsShell reports whether the call is a command line.
func (c Call) IsShell() bool {
	return c.Tool == "Bash" || c.Tool == "Monitor" || c.Tool == "PowerShell"
}

// Effects is what a call would do, in order.
type Effects struct {
	Commands []*Command
	Files    []*File
	Style    paths.Style
	Cwd      string

	// Plain is set when the call is one command of fixed words and nothing else.
	Plain bool
	// Unparsed is set when some part of a script had a syntax error.
	Unparsed bool

	// Backups has the copies that the call makes of each path.
	Backups map[string][]*Backup
	// Patterns has each path that a pattern found, and the folder that the pattern empties, if any.
	Patterns map[string]string
}

// Backup is a copy that a call makes of a file, a folder or a command's output.
type Backup struct {
	Of *File // nil for output
	To *File // nil when a command keeps a copy of what it changes itself, as sed -i.bak does
	// Until is the command that destroys the copy in its turn, if any.
	Until *Command
}

// CopiedBefore reports whether the call has surely made a copy of path that outlasts cmd.
func (e *Effects) CopiedBefore(path string, cmd *Command) bool {
	if len(e.Backups) == 0 || cmd == nil {
		return false
	}
	for dir := path; ; dir = paths.Dir(dir) {
		rel := strings.TrimPrefix(path[min(len(dir), len(path)):], "/")
		if slices.ContainsFunc(e.Backups[dir], func(b *Backup) bool { return b.covers(rel) && b.outlasts(cmd) }) {
			return true
		}
		if dir == paths.Dir(dir) {
			return false
		}
	}
}

// covers reports whether the copy has a path below what was copied, or with "" the whole of that.
func (b *Backup) covers(rel string) bool {
	search := &b.Of.Search
	switch {
	case b.To == nil || b.To.How == Move:
		return true
	case search.SkipsIgnored:
		return false
	case rel == "":
		return !b.Of.Recursive || len(search.Include)+len(search.Exclude) == 0
	}
	return b.Of.Recursive && search.Visits(rel)
}

// IsGoneBy reports whether the call has destroyed the copy by the time that a command runs.
func (b *Backup) IsGoneBy(cmd *Command) bool { return b.Until != nil && b.Until.Index <= cmd.Index }

func (b *Backup) outlasts(cmd *Command) bool {
	switch {
	case b.IsGoneBy(cmd):
		return false
	case b.To == nil:
		return b.Of.Cmd == cmd || cmd.Follows(b.Of.Cmd)
	}
	return cmd.Follows(b.To.Cmd) && !cmd.Needs(b.To.Cmd, Failed)
}

// LimitError says which limit a call went past.
type LimitError struct{ Limit string }

func (e *LimitError) Error() string { return "it is past the limit of " + e.Limit }
