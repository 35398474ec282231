package analyze

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"guardctl/engine/internal/effects"
	"guardctl/internal/paths"
	"guardctl/internal/unknown"
)

// expansion expands one word. It is the environment that package expand reads.
type expansion struct {
	*shell
	scope      *scope
	shadows    map[string]expand.Variable // values that hold for this word only
	metUnknown bool
}

func isUnknown(v expand.Variable) bool {
	return unknown.In(v.Str) || slices.ContainsFunc(v.List, unknown.In)
}

func (e *expansion) Get(name string) expand.Variable {
	v := e.get(name)
	e.metUnknown = e.metUnknown || isUnknown(v)
	return v
}

func (e *expansion) get(name string) expand.Variable {
	s := e.scope
	if v, ok := e.shadows[name]; ok {
		return v
	}
	if user, ok := strings.CutPrefix(name, "HOME "); ok { // ~user
		switch user {
		case paths.Base(s.home):
			return stringVar(s.home)
		case "root":
			return stringVar("/root")
		}
		return stringVar("/home/" + user)
	}
	position := 0
	if name != "" && name[0] <= '9' {
		position, _ = strconv.Atoi(name)
	}
	all, hasParams := s.lookup(params)
	switch {
	case name == "IFS":
		v, _ := s.lookup(name)
		return v
	case !hasParams:
	case name == "@" || name == "*":
		return e.value(s, params)
	case name == "#" && !isUnknown(all):
		return stringVar(strconv.Itoa(len(all.List)))
	case position > len(all.List) && isUnknown(all): // an unknown word may be several
		return stringVar(unknown.Opaque("$" + name))
	case position > len(all.List):
		return expand.Variable{}
	case position > 0:
		e.spend(len(all.List[position-1]))
		return stringVar(all.List[position-1])
	}
	return e.value(s, name)
}

func (e *expansion) Each(func(string, expand.Variable) bool) {}

func (e *expansion) Set(name string, v expand.Variable) error {
	delete(e.shadows, name)
	e.scope.set(name, v)
	return nil
}

// counting is the environment of arithmetic, where whatever rests on an unknown value is unknown.
type counting struct{ *expansion }

func (c counting) Set(name string, v expand.Variable) error {
	if c.metUnknown {
		v = stringVar(unknown.Opaque("$" + name))
	}
	isGuess := c.scope.find(name) != nil && c.scope.find(name).isGuess
	c.scope.set(name, v)
	if isGuess {
		c.scope.doubt(name)
	}
	return nil
}

func (sh *shell) arithmetic(expr syntax.ArithmExpr, s *scope) string {
	e := &expansion{shell: sh, scope: s}
	config := e.config()
	config.Env = counting{e}
	if expr != nil {
		if value, err := expand.Arithm(config, expr); err == nil && !e.metUnknown {
			return strconv.Itoa(value)
		}
	}
	return unknown.Opaque("$((…))")
}

// prepare rewrites the parts that package expand would get wrong: those on unknown values, and zsh's.
func (e *expansion) prepare(parts []syntax.WordPart, isQuoted bool) []syntax.WordPart {
	parts = slices.Clone(parts)
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.DblQuoted:
			parts[i] = &syntax.DblQuoted{Dollar: part.Dollar, Parts: e.prepare(part.Parts, true)}
		case *syntax.ArithmExp:
			parts[i] = &syntax.Lit{Value: e.arithmetic(part.X, e.scope)}
		case *syntax.ParamExp:
			if e.scope.isZsh || isZshOnly(part) {
				parts[i] = e.prepareZsh(*part, isQuoted)
			} else {
				parts[i] = e.prepareParam(part)
			}
		}
	}
	return parts
}

// prepareParam decides what each ${x…} operator makes of a value that is not known.
func (e *expansion) prepareParam(param *syntax.ParamExp) syntax.WordPart {
	const maxRewritten = 4 << 10 // ${x//?/$x} is quadratic
	name := param.Param.Value
	picksOne := param.Index != nil && !isWholeList(param.Index)
	rewrites := param.Repl != nil || param.Slice != nil || param.Length || param.Excl
	e.scope.lacksArgument = e.scope.lacksArgument || e.demandsMissingArgument(param)
	if !picksOne && !rewrites && param.Exp == nil {
		return param
	}
	v, opaque := e.get(name), &syntax.Lit{Value: unknown.Opaque("${" + name + "…}")}
	switch {
	case picksOne && (unknown.In(v.Str) || unknown.In(e.arithmetic(param.Index, e.scope.subshell()))):
		return opaque
	case rewrites && (unknown.In(v.Str) || len(v.Str) > maxRewritten || param.Length && isUnknown(v)):
		return opaque
	case param.Exp == nil:
		return param
	case param.Exp.Word != nil:
		lacked := e.scope.lacksArgument // the word may go unused
		word := &syntax.Word{Parts: e.prepare(param.Exp.Word.Parts, true)}
		e.scope.lacksArgument = lacked
		param = new(*param)
		param.Exp = &syntax.Expansion{Op: param.Exp.Op, Word: word}
	}
	switch param.Exp.Op {
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		e.scope.assumeSet(v.Str)
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
		isAbsent := e.scope.find(name) == nil && v.Str == unknown.Opaque("$"+name) && e.scope.noUnset
		if isAbsent && param.Exp.Word == nil {
			put(&e.shadows, name, stringVar(unknown.Unset("$"+name))) // ${x:-} gets an empty x past set -u
		} else if (isAbsent || unknown.HasUnset(v.Str) && unknown.Emptied(v.Str) == "") && param.Exp.Word != nil {
			put(&e.shadows, name, expand.Variable{})
		}
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
	default:
		if unknown.In(v.Str) && !unknown.HasUnset(v.Str) {
			return opaque // no longer the value that a file held
		}
	}
	return param
}

// demandsMissingArgument reports whether ${1:?usage}, or $1 under set -u, ends the shell.
func (e *expansion) demandsMissingArgument(param *syntax.ParamExp) bool {
	name, isDemanded := param.Param.Value, e.scope.noUnset
	if param.Exp != nil {
		isDemanded = param.Exp.Op == syntax.ErrorUnset || param.Exp.Op == syntax.ErrorUnsetOrNull
	}
	isArgument := name != "" && '1' <= name[0] && name[0] <= '9'
	given := e.scope.find(params)
	return isDemanded && isArgument && given != nil && !given.isGuess && !e.get(name).Set
}

func isWholeList(index syntax.ArithmExpr) bool {
	word, ok := index.(*syntax.Word)
	return ok && (word.Lit() == "@" || word.Lit() == "*")
}

// expandable gives a word as package expand should see it, with the means to expand it.
func (sh *shell) expandable(word *syntax.Word, s *scope, isQuoted bool) (*expand.Config, *syntax.Word) {
	e := &expansion{shell: sh, scope: s}
	return e.config(), &syntax.Word{Parts: e.prepare(word.Parts, isQuoted)}
}

func (e *expansion) config() *expand.Config {
	s := e.scope
	return &expand.Config{
		Env: e,
		CmdSubst: func(w io.Writer, node *syntax.CmdSubst) error {
			value := e.substitute(e.source(node), e.substitution(node.Stmts, s))
			e.metUnknown = e.metUnknown || unknown.In(value)
			_, err := io.WriteString(w, value)
			return err
		},
		ProcSubst: func(node *syntax.ProcSubst) (string, error) {
			out, path := e.substitution(node.Stmts, s), fmt.Sprintf("/dev/fd/%d", 100+len(e.written))
			pipe := &access{File: effects.File{NewText: out.text, Sources: out.from}, carries: out.reads}
			put(&e.written, e.file(nil, s, path).key(), pipe)
			return path, nil
		},
	}
}

func (sh *shell) substitution(stmts []*syntax.Stmt, s *scope) stream {
	defer sh.nest()()
	isLoneRedirect := len(stmts) == 1 && stmts[0].Cmd == nil && len(stmts[0].Redirs) == 1
	if isLoneRedirect && stmts[0].Redirs[0].Op == syntax.RdrIn { // $(< file)
		return sh.redirectInput(stmts[0].Redirs[0], s, stream{})
	}
	from := way{sh.here(), s.subshell()}
	from.scope.stopsOnError = s.stopsOnError && s.isZsh
	out, end := sh.capture(stream{}, from, func(sh *shell) ending {
		return sh.apart(from, func(from way) ending { return sh.list(stmts, from) })
	})
	sh.ok, sh.failed = end.ok.at, end.failed.at
	return out
}

// substitute gives the value of $(…). A file's content stays behind a taint, so that it can be traced.
func (a *analysis) substitute(source string, out stream) string {
	if len(out.reads) == 0 {
		if value, known := out.text.Get(); known || value != "" && unknown.In(value) {
			a.spend(len(value))
			return strings.TrimRight(value, "\n")
		}
	}
	return a.taint(source, out)
}
