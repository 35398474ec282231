package expr

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"guardctl/internal/patterns"
)

// metered charges each call to its scope. cel-go's own cost tracker prices a search of a large file
// by its worst case, which would let a big Write switch a guard off.
type metered struct {
	interpreter.InterpretableCall
	path string // in a trace, the a.b that the call wraps
}

// plan makes an expression ready to run. A trace gives paths, as for decode.
func (l *Language) plan(expr *Expr, paths map[int64]string) (interpreter.InterpretableV2, error) {
	meter := func(node interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
		call, ok := node.(interpreter.InterpretableCall)
		if !ok {
			return node, nil
		}
		if call.Function() == "matches" && len(call.Args()) == 2 {
			call = interpreter.NewCall(call.ID(), "matches", "", call.Args(), matches)
		}
		return metered{call, paths[call.ID()]}, nil
	}
	return l.planner.NewInterpretable(decode(expr.Code, paths), interpreter.CustomDecoratorV2(meter))
}

// matches stands in for cel-go's, which would compile the pattern on every use.
func matches(args ...ref.Val) ref.Val {
	re, err := patterns.Regexp(Str(args[1]))
	if err != nil {
		return types.WrapErr(err)
	}
	if args[0].Type() != Text {
		return types.MaybeNoSuchOverloadErr(args[0])
	}
	return types.Bool(re.MatchString(Str(args[0])))
}

func (m metered) Eval(activation interpreter.Activation) ref.Val {
	return m.Exec(interpreter.AsFrame(activation))
}

func (m metered) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	value := m.InterpretableCall.Exec(frame)
	found, _ := frame.ResolveName(scopeName)
	s := found.(*Scope)
	s.charge(value)
	if s.Asked != nil {
		s.tellOf(m)
	}
	return value
}

// tellOf tells the trace of a variable's field, or of an object's function.
func (s *Scope) tellOf(call metered) {
	isFact := func(e Entry) bool {
		return e.Name == call.Function() && e.Receiver != nil && e.Receiver.Kind() == types.StructKind
	}
	switch root, _, isField := strings.Cut(call.path, "."); {
	case isField && s.values[root] != nil: // and not a macro's own
		s.Asked(call.path)
	case slices.ContainsFunc(s.Language.Entries, isFact):
		s.Asked(call.Function() + "()")
	}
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
