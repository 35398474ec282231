package analyze

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"guardctl/engine/internal/effects"
	"guardctl/engine/internal/lang/powershell"
	"guardctl/engine/internal/programs"
	"guardctl/internal/paths"
	"guardctl/internal/unknown"
)

// windowsState belongs to the PowerShell or cmd script being followed.
type windowsState struct {
	countsLines bool                      // it is the origin's own text
	gotos       map[string]*effects.Point // where the jumps to each label come from
}

// windowsDialect gives the language of a script that Windows runs by its name, or "".
func windowsDialect(word string) string {
	switch strings.ToLower(path.Ext(word)) {
	case ".ps1":
		return "powershell"
	case ".bat", ".cmd":
		return "cmd"
	}
	return ""
}

// windowsFile follows a .ps1 or a batch file. It starts with its caller's variables, as in the same session.
func (r *run) windowsFile(word, dialect string) stream {
	word = strings.ReplaceAll(word, `\`, "/")
	text, ok := r.readScript(word)
	if !ok {
		return stream{}
	}
	s := r.scope.subshell()
	s.via = r.cmd
	s.setParams(r.cmd.Args)
	s.set("PSSCRIPTROOT", stringVar(paths.Dir(s.abs(word))))
	s.set("ARGS", stringVar(strings.Join(r.cmd.Args, programs.ListSeparator)))
	for i := range 9 {
		value := ""
		if i < len(r.cmd.Args) {
			value = r.cmd.Args[i]
		}
		s.set(strconv.Itoa(i+1), stringVar(value))
	}
	return r.withinFile(word, func(file *origin) stream { return r.readWindows(script{text, file}, dialect, s) })
}

// bind gives a script's or a function's parameters the values that its caller names, or passes in order.
func (a *analysis) bind(parameters []powershell.Parameter, s *scope) {
	given, _ := s.lookup(params)
	values := map[string]string{}
	var inOrder []string
	for args := given.List; len(args) > 0; args = args[1:] {
		flag, value, hasValue := strings.Cut(strings.ToUpper(args[0]), ":")
		at := slices.IndexFunc(parameters, func(p powershell.Parameter) bool {
			return len(flag) > 1 && strings.HasPrefix("-"+strings.ToUpper(p.Name), flag)
		})
		switch {
		case at < 0:
			inOrder = append(inOrder, args[0])
		case hasValue:
			values[parameters[at].Name] = args[0][len(args[0])-min(len(value), len(args[0])):]
		case parameters[at].IsSwitch:
			values[parameters[at].Name] = "true"
		case len(args) > 1:
			args = args[1:]
			values[parameters[at].Name] = args[0]
		}
	}
	for _, parameter := range parameters {
		value, isNamed := values[parameter.Name]
		switch {
		case isNamed:
		case slices.ContainsFunc(inOrder, unknown.Leads): // it may be any flag
			value = unknown.Opaque("$" + parameter.Name)
		case parameter.IsSwitch:
			value = "false"
		case len(inOrder) > 0:
			value, inOrder = inOrder[0], inOrder[1:]
		case parameter.Default != nil:
			value = a.windowsWord(*parameter.Default, s)
		default:
			value = unknown.Opaque("$" + parameter.Name)
		}
		s.set(strings.ToUpper(parameter.Name), stringVar(value))
	}
}

// block follows statements that return, throw, break and the like may leave. What follows then perhaps runs.
func (a *analysis) block(statements powershell.Script, s *scope) stream {
	a.step()
	start := a.here()
	out := a.statements(statements, s, stream{})
	if a.here() == nil {
		a.ok, _ = start.Ask(nil, effects.Ran, effects.Ran)
	}
	return out
}

// reachLabel joins the jumps to a label. One that none has led to so far may be reached in a way that is not followed.
func (a *analysis) reachLabel(label string, start *effects.Point) {
	a.ok, a.failed = a.here().Or(a.gotos[label]), nil
	if a.ok == nil {
		_, a.ok = start.Attempt(nil)
	}
}

// control follows if, foreach, try and the like. It fails when it runs no block, which is when an else runs.
func (a *analysis) control(command powershell.Command, s *scope) stream {
	var outputs []stream
	items := []string{""}
	a.bind(command.Parameters, s)
	a.answer(true)
	for _, word := range command.Words {
		if word.Block == nil {
			if value := a.header(command, word, s); command.Variable != "" {
				items = strings.Split(value, programs.ListSeparator)
			}
			continue
		}
		if command.Keyword == "catch" {
			a.failed, a.ok = a.here().Attempt(nil)
		}
		a.onlyIf(true, func() {
			if isBranch := slices.Contains([]string{"if", "elseif", "else", "catch"}, command.Keyword); isBranch {
				outputs, items = append(outputs, a.statements(word.Block, s, stream{})), nil
			}
			for _, item := range items {
				if name, _ := variableName(command.Variable); name != "" {
					s.set(name, stringVar(item))
				}
				outputs = append(outputs, a.block(word.Block, s))
			}
			a.answer(true)
		})
	}
	return join(outputs...)
}

// header follows what stands before a block. Its variables count as set from then on.
func (a *analysis) header(command powershell.Command, word powershell.Word, s *scope) string {
	a.leaveOpen()
	value := a.windowsWord(word, s)
	s.assumeSet(value)
	isGuess := false
	for _, name := range word.Variables() {
		name, _ = variableName(name)
		isGuess = isGuess || s.find(name) != nil && s.find(name).isGuess
		s.assumeSet(a.value(s, name).Str)
	}
	last := a.lastCommand()
	isGuess = isGuess && (last == nil || last.Program.Model != "test") // a file that is there still decides
	isCondition := strings.HasSuffix(command.Keyword, "if")
	switch {
	case isCondition && isGuess, command.Keyword == "switch", command.Keyword == "while":
		a.leaveOpen()
	case isCondition:
		a.ok, a.failed = effects.Doubt(a.ok, a.failed)
	default:
		a.answer(true)
	}
	return value
}

// evaluate sets the status of an expression, in case it is a condition.
func (a *analysis) evaluate(words []powershell.Word, values []string) {
	for i, value := range values {
		values[i] = strings.ToLower(value)
	}
	truthOf := func(i int) {
		isGroup := len(words[i].Parts) == 1 && words[i].Parts[0].Script != nil && words[i].Parts[0].Members == nil
		printer, _ := firstPrinter(a.taints[values[i]].from)
		switch {
		case values[i] == "true" || values[i] == "false":
			a.answer(values[i] == "true")
		case values[i] == unknown.Opaque("$?"):
			a.compare(values[i], "=", "0")
		case printer != nil && printer.Program.Model != "test": // any output is true
			a.compare(values[i], "=", "")
			a.negate()
		case !isGroup: // a group has left a status of its own
			a.leaveOpen()
		}
	}
	switch {
	case len(values) == 1:
		truthOf(0)
	case len(values) == 2 && (values[0] == "!" || values[0] == "-not"):
		truthOf(1)
		a.negate()
	case len(values) == 3 && (values[1] == "-eq" || values[1] == "-ne"):
		a.compare(values[0], "=", values[2])
		if values[1] == "-ne" {
			a.negate()
		}
	default:
		a.leaveOpen()
	}
}
