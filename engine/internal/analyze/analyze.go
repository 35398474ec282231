// Package analyze works out what a tool call would do: the commands that it runs, however they
// are wrapped, and the files that it reads, writes and deletes. Nothing from a call is executed.
package analyze

import (
	"runtime"

	"guardctl/engine/internal/effects"
	"guardctl/engine/internal/programs"
	"guardctl/internal/disk"
	"guardctl/internal/environ"
	"guardctl/internal/paths"
)

// Host is what the analysis may ask of its surroundings.
type Host struct {
	Disk     *disk.Disk
	Home     string
	Env      environ.Vars // the hook's own
	Skip     []string     // folders not worth searching, such as node_modules
	Describe func(name string) *programs.Program
	// AliasOf gives the user's definition of a subcommand that the program does not have, or "".
	AliasOf func(cmd *effects.Command, earlier []*effects.Command, name string) string
	// BranchOf gives the branch that a command runs on, or "".
	BranchOf func(cmd *effects.Command, earlier []*effects.Command) string
	// Listing gives the names that a command would print, for a program whose model is "listed".
	Listing func(cmd *effects.Command) (string, bool)
	// Submodules gives the folders of the submodules that a command would visit.
	Submodules func(cmd *effects.Command) []string
	// IsInstalled reports whether a script is part of an installed program, and so is not followed.
	IsInstalled func(path string) bool
	// IsDatabaseAddress reports whether a variable that code reads says which database it works on.
	IsDatabaseAddress func(name string) bool
	// IsSecret reports whether a variable holds a secret; with no value, by its name.
	IsSecret func(name, value string) bool
}

// analysis is the state of one Analyze.
type analysis struct {
	*Host
	*effects.Effects
	limits

	// What the call has done to files so far.
	written          map[string]*access // the latest change to each path
	wasRead          map[string]bool    // each path whose content the call has had in hand
	opened           *access            // what a redirect has opened for the next command
	removedUnknown   bool               // it has removed something whose path is not known
	mayHaveMadeFiles bool               // a program has run that is not one of the shell's own

	// Where text goes.
	feeds  map[*effects.Command]bool // each command whose output another takes
	taints map[string]stream         // unknown values that hold a file's content or a command's output

	// Where the walk is.
	frame
	start      *effects.Point
	ok, failed *effects.Point   // if the last command succeeded, and if it failed
	statusOf   *effects.Command // the command that $? last stood for
	choices    int              // how many have been numbered
	chosen     []int            // those made for the statement being followed
	running    map[string]bool  // the aliases and scripts being followed
	calling    map[*function]bool

	// Where in a script it is.
	origin *origin // nil in the call itself
	line   int
	windowsState
}

// Analyze finds a call's effects. The only error is a *LimitError.
func Analyze(call effects.Call, host *Host) (found *effects.Effects, err error) {
	windows := paths.IsWindows(call.Cwd)
	style := paths.Style{Windows: windows || call.Tool == "PowerShell", GitBash: windows && call.Tool != "PowerShell"}
	style.FoldCase = style.Windows || runtime.GOOS == "darwin"
	found = &effects.Effects{Style: style, Cwd: paths.Native(call.Cwd)}
	start := effects.Start()
	a := &analysis{Host: host, Effects: found, limits: limitsFor(len(call.Text("command"))), start: start, ok: start}
	defer func() { err = recovered(recover()) }()
	s := &scope{dir: found.Cwd, home: host.Home, style: style}
	s.isZsh = paths.Base(host.Env.Get("SHELL")) == "zsh"
	a.tool(call, s)
	a.endBackups()
	return found, nil
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
