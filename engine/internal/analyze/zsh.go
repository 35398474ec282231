package analyze

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"guardctl/internal/unknown"
)

// isZshOnly reports whether an expansion has flags, modifiers or the like, which are not followed.
func isZshOnly(param *syntax.ParamExp) bool {
	hasOptions := param.GlobSubst != syntax.OptUnset || param.RcExpand != syntax.OptUnset
	return param.Param == nil || param.Flags != nil || param.IsSet || hasOptions || len(param.Modifiers) > 0
}

// prepareZsh rewrites an expansion so that bash's rules give what zsh's do: a value is neither split nor
// taken as a pattern, and an array's name stands for all of it.
func (e *expansion) prepareZsh(param syntax.ParamExp, isQuoted bool) syntax.WordPart {
	if value, ok := e.modified(&param); ok {
		return &syntax.SglQuoted{Value: value}
	}
	if isZshOnly(&param) || !e.renumber(&param) {
		value := unknown.Opaque(e.source(&param))
		if param.NestedParam != nil {
			inner := e.literal(&syntax.Word{Parts: []syntax.WordPart{param.NestedParam}}, e.scope)
			value = e.taint(e.source(&param), e.sourcesOf(inner))
		}
		return &syntax.Lit{Value: value}
	}
	v, splits := e.get(param.Param.Value), param.Split == syntax.OptOn
	param.Split, param.Short = syntax.OptUnset, false
	if v.Kind == expand.Indexed && param.Index == nil && syntax.ValidName(param.Param.Value) {
		all := map[bool]string{true: "*", false: "@"}[isQuoted]
		param.Index = &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: all}}}
	}
	vanishes := v.Str == "" && len(v.List) == 0 && (param.Exp == nil || param.Exp.Word == nil)
	if isQuoted || splits || vanishes {
		return e.prepareParam(&param)
	}
	return &syntax.DblQuoted{Parts: []syntax.WordPart{e.prepareParam(&param)}}
}

// renumber turns the index of an array's item into bash's, which starts at 0. It reports false for any other.
func (e *expansion) renumber(param *syntax.ParamExp) bool {
	if param.Index == nil || isWholeList(param.Index) {
		return true
	}
	word, _ := param.Index.(*syntax.Word)
	index, err := strconv.Atoi(e.literal(word, e.scope))
	if index > 0 {
		index--
	}
	param.Index = &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: strconv.Itoa(index)}}}
	return err == nil && e.get(param.Param.Value).Kind == expand.Indexed
}

// modified gives the value of ${path:h}, ${0:A:h} and the like.
func (e *expansion) modified(param *syntax.ParamExp) (string, bool) {
	if len(param.Modifiers) == 0 || param.Param == nil || param.Flags != nil || param.Index != nil {
		return "", false
	}
	value := e.get(param.Param.Value).Str
	for _, modifier := range param.Modifiers {
		if value == "" || unknown.In(value) {
			return "", false
		}
		switch modifier.Value {
		case "h":
			value = path.Dir(strings.TrimSuffix(value, "/"))
		case "t":
			value = path.Base(value)
		case "r":
			value = strings.TrimSuffix(value, path.Ext(value))
		case "a", "A":
			value = e.scope.abs(value)
		default:
			return "", false
		}
	}
	return value, true
}

// cutQualifiers takes the (N) from *.log(N). Only zsh's grammar has a bare parenthesis in a word.
func cutQualifiers(word *syntax.Word) (*syntax.Word, string) {
	last := len(word.Parts) - 1
	if last < 0 {
		return word, ""
	}
	if lit, ok := word.Parts[last].(*syntax.Lit); ok && strings.HasPrefix(lit.Value, "(") {
		return &syntax.Word{Parts: word.Parts[:last]}, lit.Value
	}
	return word, ""
}

// zshGlob expands a pattern with ** or with qualifiers. What those that sort or select would pick is unknown.
func (a *analysis) zshGlob(s *scope, pattern, qualifiers string) (matches []string) {
	const maxDepth = 6
	if strings.Trim(qualifiers, "(ND./)") != "" {
		return []string{pattern + unknown.Opaque(qualifiers)}
	}
	has := func(qualifier string) bool { return strings.Contains(qualifiers, qualifier) }
	for depth := 0; depth == 0 || depth <= maxDepth && strings.Contains(pattern, "**/"); depth++ {
		level := strings.Replace(pattern, "**/", strings.Repeat("*/", depth), 1)
		matches = append(matches, slices.DeleteFunc(a.glob(s, level, has("D") || s.dotGlob), func(match string) bool {
			isDir := a.Disk.IsDir(s.abs(match))
			return !a.Disk.Exists(s.abs(match)) || has(".") && isDir || has("/") && !isDir
		})...)
	}
	if len(matches) == 0 && (!has("N") || unknown.In(s.abs(pattern))) {
		return []string{pattern}
	}
	slices.Sort(matches)
	return matches
}
