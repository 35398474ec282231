package expr

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
)

// Limits on one guard's work for one selected thing. Time spent waiting for git does not count.
const (
	MaxCost = 5_000_000 // one for each operation, and one for each 128 bytes of text that it gives
	MaxTime = 2 * time.Second

	maxItems = 1_000_000
	maxText  = 256 << 20
)

// ErrLimit marks an evaluation that ran past its cost or its time.
var ErrLimit = errors.New("it ran past its limit")

// Expr is a compiled expression. Only Code is stored; it is planned on first use.
type Expr struct {
	Code []byte

	once    sync.Once
	program interpreter.InterpretableV2
	err     error
}

// Let is a named expression, evaluated at most once and only if it is used.
type Let struct {
	Name string
	Expr *Expr
}

// Scope evaluates one guard's expressions for one thing.
type Scope struct {
	Language *Language
	Bind     func(variable string) any // gives nil for a name that is no variable
	Lets     []Let
	// Elapsed is how long the scope has worked, and MaxTime how long it may.
	Elapsed func() time.Duration
	MaxTime time.Duration
	// Asked, when set, is told of each field and function that is read.
	Asked func(name string)

	values      map[string]ref.Val
	cost, steps int
	exceeded    error
}

// scopeName lets a metered call find its scope. No expression can spell it.
const scopeName = "#scope"

// Parent is part of interpreter.Activation.
func (s *Scope) Parent() interpreter.Activation { return nil }

// ResolveName is part of interpreter.Activation. It finds every name, since one that is not found is looked for
// twice at each level of macros and definitions, which takes seconds at a depth of 25.
func (s *Scope) ResolveName(name string) (any, bool) {
	if name == scopeName {
		return s, true
	}
	value := s.values[name]
	if value == nil {
		value = s.bind(name)
		if s.values == nil {
			s.values = map[string]ref.Val{}
		}
		s.values[name] = value
	}
	return value, true
}

func (s *Scope) bind(name string) ref.Val {
	if value := s.Bind(name); value != nil {
		return Adapt(value)
	}
	if at := slices.IndexFunc(s.Lets, func(let Let) bool { return let.Name == name }); at >= 0 {
		value, err := s.Eval(s.Lets[at].Expr)
		if err != nil {
			return types.WrapErr(err)
		}
		return value
	}
	if kind, isType := s.Language.registry.FindIdent(name); isType {
		return kind
	}
	return types.NewErr("%s has no value", name)
}

func (s *Scope) plan(expr *Expr) (interpreter.InterpretableV2, error) {
	if s.Asked != nil {
		return s.Language.plan(expr, map[int64]string{})
	}
	expr.once.Do(func() { expr.program, expr.err = s.Language.plan(expr, nil) })
	return expr.program, expr.err
}

// Eval evaluates an expression.
func (s *Scope) Eval(expr *Expr) (value ref.Val, err error) {
	program, err := s.plan(expr)
	if err != nil {
		return nil, err
	}
	defer func() {
		if failure := recover(); s.exceeded != nil {
			value, err = nil, s.exceeded
		} else if failure != nil {
			err = fmt.Errorf("internal error: %v", failure)
		}
	}()
	frame := must(interpreter.NewExecutionFrame(s))
	defer frame.Close()
	value = program.Exec(frame)
	if failure, failed := value.(*types.Err); failed {
		return value, failure
	}
	return value, nil
}

// Holds evaluates a condition.
func (s *Scope) Holds(expr *Expr) (bool, error) {
	value, err := s.Eval(expr)
	if _, isBool := value.(types.Bool); err == nil && !isBool {
		err = fmt.Errorf("it gave a %s, not true or false", value.Type().TypeName())
	}
	return value == types.True, err
}
