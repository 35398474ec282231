package analyze

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"

	"guardctl/engine/internal/lang/texttools"
	"guardctl/internal/unknown"
)

func (r *run) cd(push bool) {
	s := r.scope
	if push {
		s.dirs = append(slices.Clip(s.dirs[max(0, len(s.dirs)-MaxNesting):]), s.dir)
	}
	target := append(r.cmd.Select("-Path 1"), "~")[0]
	if target == "-" {
		target = cmp.Or(s.oldDir, unknown.Opaque("$OLDPWD"))
	}
	s.chdir(s.expandHome(target))
	r.spend(len(s.dir))
	if r.isMissing(s) {
		r.leaveOpen() // so what follows a ; is also judged in the folder that the shell stays in
	}
}

func (s *scope) popDir() {
	if last := len(s.dirs) - 1; last >= 0 {
		s.set(workingDir, stringVar(s.dirs[last]))
		s.dirs = s.dirs[:last]
	}
}

// isMissing reports whether the folder that a shell has moved to is not there, and nothing can have made it.
func (a *analysis) isMissing(s *scope) bool {
	return s.canSee(s.dir) && a.Disk.IsDir(s.oldDir) && !a.mayHaveMadeFiles && !a.Disk.IsDir(s.dir)
}

func (r *run) set() stream {
	args := r.cmd.Args
	if len(args) == 0 {
		return r.environment(r.scope, nil)
	}
	rest := r.scope.setOptions(args)
	if len(rest) > 0 || slices.Contains(args, "--") {
		r.scope.setParams(rest)
	}
	return silence
}

// switchOptions follows shopt, and zsh's setopt, which ignores case and underscores.
func (r *run) switchOptions() {
	for flag, role := range map[string]string{"-o": "switchesOn", "+o": "switchesOff"} {
		if r.cmd.Meant(role) {
			for _, name := range r.cmd.Operands {
				r.scope.setOptions([]string{flag, strings.ToLower(strings.ReplaceAll(name, "_", ""))})
			}
		}
	}
}

// setOptions reads options as set and a shell's own command line take them, and returns the words after them.
func (o *options) setOptions(args []string) []string {
	known := []struct {
		letter, name string
		isOn         *bool
	}{
		{"u", "nounset", &o.noUnset}, {"e", "errexit", &o.stopsOnError}, {"x", "xtrace", &o.traces},
		{"", "pipefail", &o.pipeFails}, {"C", "noclobber", &o.noClobber},
		{"", "dotglob", &o.dotGlob}, {"", "globdots", &o.dotGlob}, {"", "nullglob", &o.nullGlob},
	}
	for len(args) > 0 && len(args[0]) > 1 && strings.ContainsAny(args[0][:1], "-+") {
		flag, name := args[0], ""
		args = args[1:]
		switch {
		case flag == "--":
			return args
		case flag[1] == '-':
			continue
		case strings.Contains(flag, "o") && len(args) > 0:
			name, args = args[0], args[1:]
		}
		for _, option := range known {
			if name == option.name || strings.ContainsAny(flag, option.letter) {
				*option.isOn = flag[0] == '-'
			}
		}
	}
	return args
}

func (r *run) shift() {
	old := r.scope.find(params)
	switch count, err := strconv.Atoi(cmp.Or(cmp.Or(r.cmd.Operands...), "1")); {
	case old == nil:
	case err != nil || count < 0 || old.Kind != expand.Indexed:
		r.scope.forget(params)
	case count <= len(old.List):
		r.scope.setParams(old.List[count:])
		if old.isGuess {
			r.scope.doubt(params)
		}
	}
}

// getopts takes the next option from the parameters, where the call fixes them.
func (r *run) getopts() {
	s := r.scope
	if len(r.cmd.Args) != 2 {
		return
	}
	letters, name := r.cmd.Args[0], r.cmd.Args[1]
	all, hasParams := s.lookup(params)
	index, _ := s.lookup("OPTIND")
	next, err := strconv.Atoi(cmp.Or(index.Str, "1"))
	if !hasParams || isUnknown(all) || err != nil || next < 1 {
		for _, name := range []string{name, "OPTARG", "OPTIND"} {
			s.forget(name)
		}
		r.leaveOpen()
		return
	}
	left, _ := s.lookup(optionsLeft)
	cluster, words := left.Str, all.List[min(next-1, len(all.List)):]
	if cluster == "" && len(words) > 0 && len(words[0]) > 1 && words[0][0] == '-' {
		cluster, words, next = words[0][1:], words[1:], next+1
	}
	isOption := cluster != "" && cluster != "-"
	r.answer(isOption)
	if isOption {
		letter, rest, value := cluster[:1], cluster[1:], ""
		switch takesValue := strings.Contains(letters, letter+":"); {
		case !strings.Contains(letters, letter):
			letter = "?"
		case takesValue && rest != "":
			value, rest = rest, ""
		case takesValue && len(words) > 0:
			value, next = words[0], next+1
		}
		s.set(name, stringVar(letter))
		s.set("OPTARG", stringVar(value))
		s.set(optionsLeft, stringVar(rest))
	}
	s.set("OPTIND", stringVar(strconv.Itoa(next)))
}

func (r *run) readLine() {
	names := r.cmd.Operands
	separator, _ := r.scope.lookup("IFS")
	var fields []string
	text := r.stdin.spelledOut()
	line, _, _ := strings.Cut(text, "\n")
	// Names that find parts by NULs are followed as lines, so an empty -d changes nothing.
	takesLines := text != "" && r.cmd.Value("-d") == "" && !r.cmd.Has("-a", "-n", "-s", "-O")
	if takesLines && r.cmd.Meant("readsAll") && len(names) == 1 {
		r.scope.setList(names[0], strings.Split(strings.TrimSuffix(text, "\n"), "\n"))
		return
	}
	if takesLines && line != "" && !r.cmd.Meant("readsAll") {
		config := &expand.Config{Env: &expansion{shell: &shell{analysis: r.analysis}, scope: r.scope}}
		fields = expand.ReadFields(config, line, len(names), r.cmd.Has("-r"))
	}
	for i, name := range names {
		value := r.stdin
		if separator.Str == "=" && i == 0 && len(names) > 1 {
			value = value.through(filter{apply: texttools.Cut("=", "1", false)})
		}
		if i < len(fields) {
			r.scope.set(name, stringVar(fields[i]))
		} else {
			r.scope.set(name, stringVar(r.taint("${"+name+"}", value)))
		}
	}
}

func (r *run) eval() stream {
	text := strings.Join(r.cmd.Args, " ")
	r.scope.source(r.sourcesOf(text))
	r.cmd.Unresolved = unknown.Leads(text)
	if r.cmd.Unresolved {
		r.scope.doubtAll()
		return stream{}
	}
	return r.inPlace(func(sh *shell, from way) ending { return sh.text(script{text: text}, from) })
}
