package expr

import (
	"errors"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/parser"
)

// Clause is one test in a condition, with the whole condition as it is when that test is forced.
type Clause struct {
	Text        string
	Offset      int
	True, False *Expr
}

// Clauses takes a condition apart at its &&, ||, ! and ?:.
func (c *Compiler) Clauses(source string) ([]Clause, error) {
	tree, issues := c.parse(source, parser.PopulateMacroCalls(true))
	if issues != nil {
		return nil, errors.New(issues[0].Message)
	}
	factory := ast.NewExprFactory()
	var clauses []Clause
	for _, leaf := range leaves(tree.Expr()) {
		text, err := parser.Unparse(leaf, tree.SourceInfo())
		if err != nil {
			return nil, err
		}
		clause := Clause{Offset: len(source), Text: strings.Join(strings.Fields(text), " ")}
		ast.PreOrderVisit(leaf, ast.NewExprVisitor(func(e ast.Expr) {
			if span, ok := tree.SourceInfo().GetOffsetRange(e.ID()); ok {
				clause.Offset = min(clause.Offset, int(span.Start))
			}
		}))
		original := factory.CopyExpr(leaf)
		for value, forced := range map[types.Bool]**Expr{true: &clause.True, false: &clause.False} {
			leaf.SetKindCase(factory.NewLiteral(leaf.ID(), value))
			if *forced, err = encode(tree.Expr()); err != nil {
				return nil, err
			}
		}
		leaf.SetKindCase(original)
		clauses = append(clauses, clause)
	}
	return clauses, nil
}

func leaves(e ast.Expr) []ast.Expr {
	connectives := []string{operators.LogicalAnd, operators.LogicalOr, operators.LogicalNot, operators.Conditional}
	switch {
	case e.Kind() == ast.LiteralKind:
		return nil
	case e.Kind() != ast.CallKind || !slices.Contains(connectives, e.AsCall().FunctionName()):
		return []ast.Expr{e}
	}
	var all []ast.Expr
	for _, arg := range e.AsCall().Args() {
		all = append(all, leaves(arg)...)
	}
	return all
}
