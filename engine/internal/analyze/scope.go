package analyze

import (
	"cmp"

	"mvdan.cc/sh/v3/expand"

	"guardctl/engine/internal/effects"
	"guardctl/internal/paths"
	"guardctl/internal/unknown"
)

// scope is the state of one shell.
type scope struct {
	vars []*variable // in order of name
	age  int
	env  *effects.Binding

	dir, oldDir string
	dirs        []string
	home        string
	style       paths.Style
	where       effects.Where
	dialect     string    // "", powershell or cmd
	sourced     []*access // files that were loaded into the environment
	via         *effects.Command
	options
	lacksArgument bool // the words just expanded demand one that is not there
}

// options are those of a shell that are followed. A new process starts without them.
type options struct {
	isZsh, noUnset, stopsOnError, pipeFails, traces bool
	noClobber, dotGlob, nullGlob                    bool
}

// subshell gives a scope whose changes do not reach s.
func (s *scope) subshell() *scope {
	child := *s
	return &child
}

// startedBy gives the scope of a process that a command starts, which sees only the exported variables.
func (s *scope) startedBy(cmd *effects.Command) *scope {
	child := s.subshell()
	child.via, child.dialect, child.options, child.vars = cmd, "", options{}, nil
	for _, v := range s.vars {
		if v.Exported || v.wasUnset() {
			child.vars = append(child.vars, v)
		}
	}
	return child
}

// elsewhere gives the scope of a command on another host or in a container.
func (s *scope) elsewhere(where effects.Where) *scope {
	remote := &scope{where: where, dir: "~", home: "~", via: s.via, style: paths.Style{Remote: true}}
	if where == effects.Container {
		remote.dir = "/" + unknown.Opaque("workdir")
	}
	return remote
}

func (s *scope) place() effects.Place {
	return effects.Place{Dir: s.dir, Home: s.home, Style: s.style, Where: s.where}
}

func (s *scope) abs(word string) string { return s.style.Abs(s.dir, word) }

func (s *scope) chdir(word string) {
	dir := s.abs(word)
	if unknown.Leads(word) && unknown.HasUnset(word) { // with the variable empty, the shell stays put
		dir = paths.Join(s.dir, word)
	}
	s.oldDir = s.dir
	s.set(workingDir, stringVar(dir))
}

// assumeSet records that the script has checked the unset variables in word, so they are not empty.
func (s *scope) assumeSet(word string) {
	for _, name := range unknown.Variables(word) {
		s.forget(name)
	}
}

// value gives a variable's value. The hook's own environment is not the agent's shell's,
// so only what the call sets is known.
func (a *analysis) value(s *scope, name string) expand.Variable {
	if v, ok := s.lookup(name); ok {
		a.spend(len(v.Str) + 16*len(v.List))
		return v
	}
	switch name {
	case "HOME":
		return stringVar(s.expandHome("~"))
	case "PWD":
		return stringVar(s.dir)
	case "OLDPWD":
		return stringVar(cmp.Or(s.oldDir, unknown.Opaque("$OLDPWD")))
	case "USER", "LOGNAME", "USERNAME":
		if s.where == effects.Local && s.home != "" {
			return stringVar(paths.Base(s.home))
		}
		return stringVar(unknown.Opaque("$" + name))
	case "?", "LASTEXITCODE":
		a.statusOf = a.lastCommand()
		return stringVar(unknown.Opaque("$?"))
	case "$", "!", "#", "0", "-", "_", "RANDOM", "UID", "EUID", "PPID",
		"HOSTNAME", "BASH_SOURCE", "SECONDS", "SHELL", "PATH":
		return stringVar(unknown.Opaque("$" + name))
	}
	if s.style.Windows {
		if value, ok := windowsVariable(s, name); ok {
			return stringVar(value)
		}
	}
	if value, ok := a.importedValue(s, name); ok {
		return stringVar(value)
	}
	if s.noUnset {
		return stringVar(unknown.Opaque("$" + name))
	}
	return stringVar(unknown.Unset("$" + name))
}

// source records that a stream's files are loaded into the environment.
func (s *scope) source(loaded stream) {
	if len(s.sourced) < maxFilters {
		s.sourced = append(s.sourced[:len(s.sourced):len(s.sourced)], loaded.as(effects.Environment).reads...)
	}
}
