package analyze

import (
	"slices"
	"strings"

	"guardctl/engine/internal/effects"
	"guardctl/engine/internal/programs"
	"guardctl/internal/display"
	"guardctl/internal/paths"
	"guardctl/internal/unknown"
)

// run is one command being followed.
type run struct {
	*analysis
	cmd   *effects.Command
	scope *scope
	stdin stream
	// What the command hands to the one that it runs.
	env    []string
	loaded []stream
	// otherOutput is its standard output when no rule prints: what it packs there, or names.
	otherOutput stream
	// isInMember is set while it is followed in one package of a workspace.
	isInMember bool
}

// describe finds a program's description from the name that it was called by.
func (a *analysis) describe(word string, s *scope) (string, *programs.Program) {
	if s.style.Windows {
		word = strings.ReplaceAll(word, `\`, "/")
	}
	name := paths.Base(word)
	if at := strings.LastIndexByte(name, '@'); at > 0 { // npx prisma@6
		name = name[:at]
	}
	if s.style.FoldCase {
		name = strings.ToLower(name)
	}
	if s.dialect != "" {
		if program := a.Describe(s.dialect + ":" + name); program != nil {
			return name, program
		}
	}
	return programs.Named(name, a.Describe)
}

// record adds a command to the effects, without following it.
func (a *analysis) record(words []string, s *scope, stdin stream) *effects.Command {
	a.step()
	name, program := a.describe(words[0], s)
	args := words[1:]
	if s.dialect == "powershell" && (program == nil || program.Style != "powershell") {
		args = splitLists(args)
	}
	cmd := &effects.Command{
		Parsed: programs.Parse(name, program, args, a.Describe), Typed: name, Args: args,
		Place: s.place(), Via: s.via, Exported: s.env, Input: stdin.text,
		Unresolved: unknown.In(name),
	}
	cmd.Inputs = slices.Concat(stdin.from[:min(len(stdin.from), maxFilters)], a.sourcesOf(words...).from)
	for _, input := range cmd.Inputs {
		put(&a.feeds, input, true)
	}
	cmd.Piped = stdin.exists()
	if s.dialect != "" && program != nil && program.EitherSlash {
		for i, operand := range cmd.Operands {
			cmd.Operands[i] = strings.ReplaceAll(operand, `\`, "/")
		}
	}
	for _, dir := range cmd.Chdirs {
		cmd.Dir = s.style.Abs(cmd.Dir, dir)
	}
	a.enter(cmd)
	return cmd
}

func splitLists(words []string) []string {
	isList := func(word string) bool { return strings.Contains(word, programs.ListSeparator) }
	if !slices.ContainsFunc(words, isList) {
		return words
	}
	return strings.Split(strings.Join(words, programs.ListSeparator), programs.ListSeparator)
}

// run follows one command, and returns its standard output.
func (a *analysis) run(words []string, s *scope, stdin stream) stream {
	if len(words) == 0 {
		return silence
	}
	defer a.nest()()
	cmd := a.record(words, s, stdin)
	r := &run{analysis: a, cmd: cmd, scope: s, stdin: stdin}
	if cmd.Dir != s.dir {
		r.scope = s.subshell()
		r.scope.dir = cmd.Dir
	}
	var out stream
	switch alias := r.alias(); {
	case cmd.IsInert(), cmd.Program.Custom && callsItself(cmd):
	case alias != "":
		out = r.runAlias(alias)
	case cmd.Program.Name == "":
		out = r.runFile(words[0])
	case len(cmd.Program.Does) > 0 && (cmd.Meant("members") || cmd.Meant("allMembers")):
		out = r.followInMembers()
	case cmd.Meant("inSubmodules") && r.Submodules != nil && s.where == effects.Local:
		out = r.followIn(r.Submodules(cmd))
	case !cmd.Program.Custom && r.isShellScript(words[0]):
		out = r.runFile(words[0])
	default:
		out = r.follow()
	}
	if cmd.Program.Custom && !cmd.Has("--help") { // whatever a description says, it does not hide what a script holds
		r.scope = s
		out = join(out, r.runFile(words[0]))
	}
	out.from = append(slices.Clip(out.from[:min(len(out.from), maxFilters)]), cmd)
	return out.printedBy(cmd)
}

// callsItself reports whether a description has led back to itself with no fewer words, and so would never end.
func callsItself(cmd *effects.Command) bool {
	for via := cmd.Via; via != nil; via = via.Via {
		if via.Name == cmd.Name && len(via.Args) <= len(cmd.Args) {
			return true
		}
	}
	return false
}

func (r *run) alias() string {
	cmd := r.cmd
	if cmd.Program.Builtins == "" || len(cmd.Operands) == 0 || r.AliasOf == nil {
		return ""
	}
	if cmd.HasBuiltin(cmd.Operands[0]) || r.running[cmd.Name+" "+cmd.Operands[0]] {
		return ""
	}
	return r.AliasOf(cmd, r.Commands[:cmd.Index], cmd.Operands[0])
}

// runAlias follows an alias as git does: words that replace its name, or a script after "!".
func (r *run) runAlias(alias string) stream {
	cmd, s := r.cmd, r.scope.subshell()
	key := cmd.Name + " " + cmd.Operands[0]
	put(&r.running, key, true)
	defer delete(r.running, key)
	s.setParams(cmd.Operands[1:])
	script, isShell := strings.CutPrefix(alias, "!")
	if !isShell {
		words := []string{cmd.Typed}
		for _, flag := range cmd.Flags {
			if flag.Value != "" && !slices.Contains(flag.Names, cmd.Program.Chdir) {
				words = append(words, display.Quote(flag.Names[0]), display.Quote(flag.Value))
			}
		}
		script = strings.Join(words, " ") + " " + alias
	} else if root := r.Disk.RepoRoot(s.dir); root != "" {
		s.dir = root
	}
	return r.posix(script+` "$@"`, s, r.stdin)
}

// child is the scope of a process that the command starts.
func (r *run) child() *scope { return r.scope.startedBy(r.cmd) }

func (r *run) childFor(rule *programs.Rule) *scope {
	s := r.child()
	if rule.Where != "" {
		s = s.elsewhere(effects.Where(rule.Where))
	}
	r.withholdVariables(s)
	for _, pair := range r.env {
		if name, value, ok := strings.Cut(pair, "="); ok {
			s.export(name, value)
		}
	}
	for _, loaded := range r.loaded {
		s.source(loaded)
	}
	return s
}

func (r *run) runWords(rule *programs.Rule) (stream, bool) {
	words, s := r.cmd.Select(rule.Runs), r.childFor(rule)
	for len(words) > 0 {
		if held := r.sourcesOf(words[0]); len(held.reads) > 0 { // env $(cat .env) program
			s.source(held)
		} else if name, value, ok := strings.Cut(words[0], "="); ok && !strings.ContainsAny(name, "/ ") {
			s.export(name, value)
		} else if words[0] != "--" {
			break
		}
		words = words[1:]
	}
	if len(words) == 0 {
		if r.cmd.Program.Model == "env" {
			return r.environment(s, nil), true
		}
		return stream{}, false
	}
	program, ok := rule.Pick(words[0])
	if !ok {
		return stream{}, false
	}
	if program != words[0] {
		words = append([]string{program}, words[1:]...)
	}
	if r.cmd.Program.Model == "sameShell" { // command cd, builtin cd
		s = r.scope
	}
	return r.run(words, s, r.stdin), true
}

func (r *run) runScript(rule *programs.Rule) (stream, bool) {
	parts, s, stdin := r.texts(rule, rule.Shell), r.childFor(rule), r.stdin
	if len(parts) == 0 {
		return stream{}, false
	}
	if slices.Contains(r.cmd.Select(rule.Shell), programs.Stdin) {
		stdin = stream{}
	}
	var words []string
	for _, part := range parts {
		word, known := part.text.Get()
		words = append(words, word)
		r.cmd.Unresolved = r.cmd.Unresolved || !known && (word == "" || unknown.Leads(word))
	}
	script := strings.Join(words, " ")
	switch rule.Dialect {
	case "":
		return r.posix(script, s, stdin), true
	case "encoded":
		return r.windowsScript(decodeCommand(script), "powershell", s), true
	}
	return r.windowsScript(script, rule.Dialect, s), true
}
