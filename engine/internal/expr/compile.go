package expr

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/checker"
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/parser"

	"guardctl/internal/yamlfile"
)

// Names is what one guard's expressions can use, besides the language's fields and functions.
type Names struct {
	Variables []Variable
	// Unbound has the variables that this guard lacks, each with what it would take to have it.
	Unbound     map[string]string
	Tables      map[string][]string // the fields of each type that is a Table
	Definitions map[string]Definition
}

// Compiler checks the expressions of one guard.
type Compiler struct {
	names     Names
	provider  provider
	functions []string
	macros    []parser.Macro
	checker   *checker.Env
	taken     []string
	// constants has the strings in each let that spells them out, which may be regular expressions.
	constants map[string][]string
	bodies    map[string]ast.Expr // of the definitions; nil while one is being parsed
}

// NewCompiler starts a guard.
func (l *Language) NewCompiler(names Names) *Compiler {
	c := &Compiler{
		names: names, provider: provider{l.registry, l.Entries, names.Tables}, functions: l.names(),
		constants: map[string][]string{}, bodies: map[string]ast.Expr{},
	}
	c.macros = slices.Concat(parser.AllMacros, c.definitionMacros())
	c.checker = newChecker(c.provider, checker.ValidatedDeclarations(l.declared()))
	for _, v := range names.Variables {
		c.declare(v.Name, v.Type)
	}
	return c
}

// declare adds a variable, whose name must not be taken.
func (c *Compiler) declare(name string, kind *types.Type) {
	c.taken = append(c.taken, name)
	must(c.checker, c.checker.AddIdents(decls.NewVariable(name, kind)))
}

func (c *Compiler) parse(source string, options ...parser.Option) (*ast.AST, []*common.Error) {
	options = append(options, parser.Macros(c.macros...))
	tree, issues := must(parser.NewParser(options...)).Parse(common.NewTextSource(source))
	if len(issues.GetErrors()) > 0 {
		return nil, issues.GetErrors()
	}
	return tree, nil
}

// Mistake is an error at a character of an expression.
type Mistake struct {
	Offset  int
	Message string
}

// Let compiles a named expression, which later ones can then use.
func (c *Compiler) Let(name, source string) (*Expr, []Mistake) {
	taken := slices.Contains(c.taken, name) || c.names.Unbound[name] != ""
	if taken || !c.isName(name) {
		return nil, badName(name, "value")
	}
	expr, result, mistakes := c.compile(source)
	if expr != nil {
		c.constants[name] = c.constantsIn(decode(expr.Code, nil).Expr())
	}
	c.declare(name, result)
	return expr, mistakes
}

func badName(name, what string) []Mistake {
	return []Mistake{{0, fmt.Sprintf("%q cannot name a %s: it is taken, or is not letters, digits and _", name, what)}}
}

func (c *Compiler) isName(text string) bool {
	parsed, issues := c.parse(text)
	return issues == nil && parsed.Expr().AsIdent() == text
}

// Condition compiles an expression that must be true or false.
func (c *Compiler) Condition(source string) (*Expr, []Mistake) {
	expr, result, mistakes := c.compile(source)
	if !result.IsAssignableType(Flag) {
		return nil, []Mistake{{0, fmt.Sprintf("this must be true or false, but it is a %s", result)}}
	}
	return expr, mistakes
}

// Objects compiles an expression that must give an object, or a list of them.
func (c *Compiler) Objects(source string) (*Expr, []Mistake) {
	expr, result, mistakes := c.compile(source)
	item := result
	if result.Kind() == types.ListKind {
		item = result.Parameters()[0]
	}
	if item.Kind() != types.StructKind && item.Kind() != types.DynKind {
		return nil, []Mistake{{0, fmt.Sprintf("this must be a list of files, but it is a %s", result)}}
	}
	return expr, mistakes
}

// Value compiles an expression of any type.
func (c *Compiler) Value(source string) (*Expr, []Mistake) {
	expr, _, mistakes := c.compile(source)
	return expr, mistakes
}

func (c *Compiler) compile(source string) (*Expr, *types.Type, []Mistake) {
	parsed, issues := c.parse(source)
	if issues != nil {
		return nil, types.DynType, c.mistakes(source, nil, issues)[:1]
	}
	if ast.NodeCount(parsed) > maxNodes {
		return nil, types.DynType, []Mistake{{0, "it is too large, with its definitions written out"}}
	}
	// The checker rewrites the tree in place, so the parsed form is saved first.
	expr, err := encode(parsed.Expr())
	if err != nil {
		return nil, types.DynType, []Mistake{{0, err.Error()}}
	}
	checked, faults := checker.Check(parsed, common.NewTextSource(source), c.checker)
	if len(faults.GetErrors()) > 0 {
		return nil, types.DynType, c.mistakes(source, parsed, faults.GetErrors())
	}
	return expr, checked.GetType(checked.Expr().ID()), c.badRegexps(checked)
}

func (c *Compiler) mistakes(source string, tree *ast.AST, issues []*common.Error) []Mistake {
	var found []Mistake
	lines := strings.SplitAfter(source, "\n")
	for _, issue := range issues {
		offset := max(issue.Location.Column(), 0)
		for _, line := range lines[:min(max(issue.Location.Line()-1, 0), len(lines))] {
			offset += len([]rune(line))
		}
		message, _, _ := strings.Cut(issue.Message, " (in container")
		quoted := strings.Split(message, "'")
		if tree != nil && len(quoted) == 3 && strings.HasPrefix(message, "unde") { // undefined or undeclared
			message += c.hint(quoted[1], strings.HasPrefix(message, "undefined field"))
		} else if strings.HasSuffix(message, "(string, string)'") {
			message += `; give several values as one list, as in ["-f", "--force"]`
		}
		found = append(found, Mistake{offset, message})
	}
	return found
}

// hint names the nearest field, function or variable.
func (c *Compiler) hint(name string, isField bool) string {
	if !isField && c.names.Unbound[name] != "" {
		return "; " + c.names.Unbound[name]
	}
	candidates := slices.Concat(c.taken, c.functions,
		slices.Sorted(maps.Keys(c.names.Definitions)), []string{"exists", "all", "filter", "map"})
	if isField {
		candidates = slices.Concat(slices.Collect(maps.Values(c.names.Tables))...)
	}
	var owners []string
	for _, entry := range c.provider.entries {
		if entry.Name == name && entry.Receiver != nil {
			what := "a function of "
			if entry.Param == nil {
				what = "a field of "
			}
			owners = append(owners, what+entry.Receiver.TypeName())
		}
		candidates = append(candidates, entry.Name)
	}
	if owners != nil {
		return "; it is " + strings.Join(owners, " and ")
	}
	return cmp.Or(yamlfile.Suggest(name, candidates), "; docs/vocabulary.md lists the names")
}
