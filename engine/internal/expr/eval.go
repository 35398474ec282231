package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"guardctl/internal/patterns"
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

// ResolveName is part of interpreter.Activation.
func (s *Scope) ResolveName(name string) (any, bool) {
	if name == scopeName {
		return s, true
	}
	if s.Asked != nil && strings.Contains(name, ".") {
		s.Asked(name)
		return nil, false
	}
	value := s.values[name]
	if value == nil {
		if value = s.bind(name); value == nil {
			return nil, false
		}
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
	at := slices.IndexFunc(s.Lets, func(let Let) bool { return let.Name == name })
	if at < 0 {
		return nil
	}
	value, err := s.Eval(s.Lets[at].Expr)
	if err != nil {
		return types.WrapErr(err)
	}
	return value
}

func (s *Scope) plan(expr *Expr) (interpreter.InterpretableV2, error) {
	if s.Asked != nil { // with its names left open, CEL asks for each a.b, which shows the fields that are read
		tree, _ := decode(expr.Code)
		return s.Language.planner.NewInterpretable(tree, interpreter.CustomDecoratorV2(meter))
	}
	expr.once.Do(func() {
		tree, names := decode(expr.Code)
		tree = ast.NewCheckedAST(tree, nil, names)
		expr.program, expr.err = s.Language.planner.NewInterpretable(tree, interpreter.CustomDecoratorV2(meter))
	})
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

// metered charges each call to its scope. cel-go's own cost tracker prices a search of a large file
// by its worst case, which would let a big Write switch a guard off.
type metered struct{ interpreter.InterpretableCall }

func meter(node interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	call, ok := node.(interpreter.InterpretableCall)
	if !ok {
		return node, nil
	}
	if call.Function() == "matches" && len(call.Args()) == 2 { // cel-go would compile the pattern on every use
		call = interpreter.NewCall(call.ID(), "matches", "", call.Args(), func(args ...ref.Val) ref.Val {
			re, err := patterns.Regexp(Str(args[1]))
			if err != nil {
				return types.WrapErr(err)
			}
			if args[0].Type() != Text {
				return types.MaybeNoSuchOverloadErr(args[0])
			}
			return types.Bool(re.MatchString(Str(args[0])))
		})
	}
	return metered{call}, nil
}

func (m metered) Eval(activation interpreter.Activation) ref.Val {
	return m.Exec(interpreter.AsFrame(activation))
}

func (m metered) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	value := m.InterpretableCall.Exec(frame)
	found, _ := frame.ResolveName(scopeName)
	s := found.(*Scope)
	s.charge(value)
	isFact := func(e Entry) bool {
		return e.Name == m.Function() && e.Receiver != nil && e.Receiver.Kind() == types.StructKind
	}
	if s.Asked != nil && slices.ContainsFunc(s.Language.Entries, isFact) {
		s.Asked(m.Function() + "()")
	}
	return value
}

func (s *Scope) charge(value ref.Val) {
	s.cost++
	switch v := value.(type) {
	case types.String:
		s.cost += len(v) / 128
	case types.Bytes:
		s.cost += len(v) / 128
	case traits.Lister:
		if size, _ := v.Size().(types.Int); size > maxItems {
			s.cost = MaxCost
		}
	}
	s.steps++
	if s.cost >= MaxCost {
		s.exceeded = fmt.Errorf("%w of %d operations", ErrLimit, MaxCost)
	} else if s.steps%16 == 0 && s.Elapsed() > s.MaxTime {
		s.exceeded = fmt.Errorf("%w of %s", ErrLimit, MaxTime)
	}
	if s.exceeded != nil {
		panic(s.exceeded) // an error value would not do: ||, && and exists can drop it
	}
}
