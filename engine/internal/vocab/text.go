package vocab

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"guardctl/engine/internal/expr"
	"guardctl/internal/paths"
	"guardctl/internal/patterns"
)

func declareText() {
	s := textKind
	s.Method("like", oneOrMore, flag,
		"Whether it matches one of the globs. Here `*` also matches a slash.",
		`git.branch.like(["main", "release/*"])`,
		func(value types.String, globs ref.Val) any { return paths.LikeAny(expr.Strs(globs), string(value)) })
	s.Method("containsAny", texts, flag,
		"Whether it holds one of the strings. Far quicker than a regular expression on a large text.",
		`file.added.containsAny(["TODO", "FIXME"])`,
		func(value types.String, parts ref.Val) any {
			return slices.ContainsFunc(expr.Strs(parts),
				func(part string) bool { return strings.Contains(string(value), part) })
		})
	s.Method("matchesAny", texts, flag,
		"Whether it is not empty and one of the regular expressions is found in it.",
		`tool_name.matchesAny(["^mcp__", "Fetch$"])`,
		func(value types.String, expressions ref.Val) any {
			return orError(patterns.MatchAny(string(value), expr.Strs(expressions)))
		})
	s.Method("captures", oneOrMore, texts,
		"For each match of each regular expression, the text of its groups.",
		`size(file.after.captures("func (Test\\w+)")) > 0`,
		func(value types.String, expressions ref.Val) any {
			var found []string
			for _, pattern := range expr.Strs(expressions) {
				re, err := patterns.Regexp(pattern)
				if err != nil {
					return err
				}
				for _, match := range re.FindAllStringSubmatch(string(value), 100_000) {
					found = append(found, strings.Join(match[1:], ""))
				}
			}
			return found
		})
	s.Method("strip", text, text,
		"The text with each match of a regular expression taken out.",
		`file.after.strip("//.*").contains("panic(")`,
		func(value types.String, pattern ref.Val) any {
			re, err := patterns.Regexp(expr.Str(pattern))
			if err != nil {
				return err
			}
			return types.String(re.ReplaceAllString(string(value), ""))
		})

	l := textsKind
	l.Method("without", texts, texts,
		"The list less one occurrence of each of another's items.",
		`cmd.operands.without(["all"]) == []`,
		func(list, other ref.Val) any {
			counts := map[string]int{}
			for _, item := range expr.Strs(other) {
				counts[item]++
			}
			return slices.DeleteFunc(slices.Clone(expr.Strs(list)), func(item string) bool {
				counts[item]--
				return counts[item] >= 0
			})
		})

}
