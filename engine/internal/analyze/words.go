package analyze

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"guardctl/engine/internal/effects"
	"guardctl/internal/paths"
	"guardctl/internal/unknown"
)

// MaxBraceWords is the most words that one brace expansion gives. Past it they are unknown.
const MaxBraceWords = 4096

// plain gives the value of a word that needs no expansion, as most do.
func plain(word *syntax.Word) (string, bool) {
	if len(word.Parts) != 1 {
		return "", false
	}
	switch part := word.Parts[0].(type) {
	case *syntax.Lit:
		return part.Value, !strings.ContainsAny(part.Value, `\~{*?[(<`)
	case *syntax.SglQuoted:
		return part.Value, !part.Dollar
	case *syntax.DblQuoted:
		if len(part.Parts) == 1 {
			if lit, ok := part.Parts[0].(*syntax.Lit); ok {
				return lit.Value, !strings.Contains(lit.Value, `\`)
			}
		}
	}
	return "", false
}

// literal expands a word without splitting it, as for an assignment.
func (sh *shell) literal(word *syntax.Word, s *scope) string {
	return sh.single(word, s, expand.AssignValue)
}

func (sh *shell) single(word *syntax.Word, s *scope, how func(*expand.Config, *syntax.Word) (string, error)) string {
	if word == nil {
		return ""
	}
	if value, ok := plain(word); ok {
		return value
	}
	value, err := how(sh.expandable(word, s, true))
	if err != nil {
		return unknown.Opaque(sh.source(word))
	}
	return value
}

// fields expands words into arguments.
func (sh *shell) fields(words []*syntax.Word, s *scope) []string {
	fields := make([]string, 0, len(words))
	for _, word := range words {
		if value, ok := plain(word); ok {
			fields = append(fields, value)
			sh.spend(4)
			continue
		}
		for _, word := range expandBraces(word) {
			fields = append(fields, sh.split(word, s)...)
		}
	}
	return fields
}

// split expands a word that has no braces left in it.
func (sh *shell) split(written *syntax.Word, s *scope) (fields []string) {
	word, qualifiers := cutQualifiers(written)
	config, word := sh.expandable(word, s, false)
	expanded, err := expand.Fields(config, word)
	if err != nil {
		expanded = []string{unknown.Opaque(sh.source(written))}
	}
	for _, field := range expanded {
		sh.spend(len(field) + 16)
		switch {
		case qualifiers != "", s.isZsh && strings.Contains(field, "**/") && globs(word, field):
			fields = append(fields, sh.zshGlob(s, field, qualifiers)...)
		case globs(word, field):
			matches := sh.glob(s, field, s.dotGlob)
			if !s.nullGlob || !sh.isSurelyMissing(s, matches[0]) {
				fields = append(fields, matches...)
			}
		default:
			fields = append(fields, field)
		}
	}
	return fields
}

// expandBraces expands braces. A long run of numbers is unknown, as are all the braces of a word that gives too many.
func expandBraces(word *syntax.Word) []*syntax.Word {
	split := &syntax.Word{Parts: word.Parts}
	if !syntax.SplitBraces(split) {
		return []*syntax.Word{word}
	}
	hide := func(isHidden func(*syntax.BraceExp) bool) {
		for i, part := range split.Parts {
			if braces, ok := part.(*syntax.BraceExp); ok && isHidden(braces) {
				split.Parts[i] = &syntax.Lit{Value: unknown.Opaque("N")}
			}
		}
	}
	hide(isLongRun)
	var words []*syntax.Word
	for word, err := range expand.BracesSeq(nil, split) {
		words = append(words, word)
		if err != nil || len(words) > MaxBraceWords {
			hide(func(*syntax.BraceExp) bool { return true })
			return []*syntax.Word{split}
		}
	}
	return words
}

func isLongRun(braces *syntax.BraceExp) bool {
	const longRun = 100
	if !braces.Sequence {
		return false
	}
	from, _ := strconv.Atoi(braces.Elems[0].Lit())
	to, _ := strconv.Atoi(braces.Elems[1].Lit())
	return max(to-from, from-to) > longRun
}

// globs reports whether a field has wildcards that stood outside quotes.
func globs(word *syntax.Word, field string) bool {
	if !strings.ContainsAny(field, "*?[") {
		return false
	}
	for _, part := range word.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			if strings.Count(part.Value, "*")+strings.Count(part.Value, "?")+strings.Count(part.Value, "[") >
				strings.Count(part.Value, `\*`)+strings.Count(part.Value, `\?`)+strings.Count(part.Value, `\[`) {
				return true
			}
		case *syntax.ParamExp, *syntax.CmdSubst:
			return true
		}
	}
	return false
}

// glob expands a pattern. As in bash, one that matches nothing stays as it is.
func (a *analysis) glob(s *scope, pattern string, hidden bool) []string {
	if !s.canSee(pattern) || pattern == "[" {
		return []string{pattern}
	}
	if s.style.Windows {
		pattern = strings.ReplaceAll(pattern, `\`, "/")
	}
	matches := a.Disk.Glob(s.style, s.dir, pattern, hidden)
	if len(matches) == 0 {
		return []string{pattern}
	}
	_, empties := effects.CutWildcard(s.abs(pattern))
	for _, match := range matches {
		a.spend(len(match) + 256)
		path, emptied := s.abs(match), ""
		if empties {
			emptied = paths.Dir(path)
		}
		put(&a.Patterns, path, emptied)
	}
	return matches
}
