package expr

import (
	"errors"
	"fmt"
	"slices"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/parser"
)

// Definition is a named expression that guards share. A use is replaced by its body when the guard is compiled,
// so it is checked against the real arguments and costs nothing at the start.
type Definition struct {
	Params []string
	Body   string
}

// These stop definitions that double one another.
const (
	maxBodySize = 20_000
	maxNodes    = 100_000 // of a whole expression
)

func (c *Compiler) definitionMacros() (macros []parser.Macro) {
	for name, definition := range c.names.Definitions {
		if c.isBuiltin(name) { // a pack cannot change what a function means
			continue
		}
		expand := func(build parser.ExprHelper, _ ast.Expr, args []ast.Expr) (ast.Expr, *common.Error) {
			body, err := c.body(name)
			use := build.NewList() // an expression that is placed where the definition is used
			if err != nil {
				return nil, build.NewError(use.ID(), fmt.Sprintf("the definition %s: %v", name, err))
			}
			body.RenumberIDs(func(int64) int64 { return use.ID() })
			return bindAll(build, definition.Params, args, build.Copy(body)), nil
		}
		macros = append(macros, parser.NewGlobalMacro(name, len(definition.Params), expand))
	}
	return macros
}

func (c *Compiler) isBuiltin(name string) bool {
	return slices.Contains(c.functions, name) || name == "has"
}

func (c *Compiler) body(name string) (ast.Expr, error) {
	if body, started := c.bodies[name]; body != nil {
		return body, nil
	} else if started {
		return nil, errors.New("it uses itself, or does not compile")
	}
	c.bodies[name] = nil
	parsed, issues := c.parse(c.names.Definitions[name].Body)
	if issues != nil {
		return nil, errors.New(issues[0].Message)
	}
	if ast.MaxID(parsed) > maxBodySize {
		return nil, errors.New("it is too large")
	}
	c.bodies[name] = parsed.Expr()
	return c.bodies[name], nil
}

// bindAll gives each parameter its argument's value, by way of names that no argument can spell.
func bindAll(build parser.ExprHelper, params []string, args []ast.Expr, body ast.Expr) ast.Expr {
	bind := func(name string, value, inner ast.Expr) ast.Expr {
		return build.NewComprehension(build.NewList(), "#unused", name, value,
			build.NewLiteral(types.False), build.NewIdent(name), inner)
	}
	switch len(params) {
	case 0: // still one clause, for --strict
		return bind("#none", build.NewLiteral(types.False), body)
	case 1:
		return bind(params[0], args[0], body)
	}
	for i, param := range params {
		body = bind(param, build.NewIdent(fmt.Sprint("#", i)), body)
	}
	for i, arg := range args {
		body = bind(fmt.Sprint("#", i), arg, body)
	}
	return body
}

// Check compiles a definition on its own. It uses up the compiler.
func (c *Compiler) Check(name string) []Mistake {
	if c.isBuiltin(name) || !c.isName(name) {
		return badName(name, "definition")
	}
	for _, param := range c.names.Definitions[name].Params {
		if slices.Contains(c.taken, param) || !c.isName(param) {
			return badName(param, "parameter")
		}
		c.declare(param, types.DynType)
	}
	_, mistakes := c.Value(c.names.Definitions[name].Body)
	return mistakes
}
