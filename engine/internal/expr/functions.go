package expr

import (
	"fmt"
	"slices"

	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/stdlib"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
)

// functionNames lists CEL's own functions, its string extensions and the language's, in order.
func (l *Language) functionNames() (names []string) {
	for _, function := range stdlib.Functions() {
		names = append(names, function.Name())
	}
	for _, function := range l.strings {
		names = append(names, function.name)
	}
	for _, entry := range l.Entries {
		if entry.Param != nil {
			names = append(names, entry.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// declare gives all that a function's name means, or nil.
func (l *Language) declare(name string) *decls.FunctionDecl {
	var overloads []decls.FunctionOpt
	for _, function := range l.strings {
		if function.name == name {
			overloads = function.overloads()
		}
	}
	for i := range l.Entries {
		if entry := &l.Entries[i]; entry.Name == name {
			overloads = append(overloads, entry.overloads()...)
		}
	}
	var declared *decls.FunctionDecl
	if overloads != nil {
		declared = must(decls.NewFunction(name, overloads...))
	}
	at := slices.IndexFunc(stdlib.Functions(), func(own *decls.FunctionDecl) bool { return own.Name() == name })
	switch {
	case at < 0:
		return declared
	case declared == nil:
		return stdlib.Functions()[at]
	}
	return must(stdlib.Functions()[at].Merge(declared))
}

func (f stringFunction) overloads() []decls.FunctionOpt {
	taking := func(params []*types.Type) decls.FunctionOpt {
		return decls.MemberOverload(fmt.Sprint(f.name, len(params)), params, f.result, decls.FunctionBinding(f.call))
	}
	if f.optional {
		return []decls.FunctionOpt{taking(f.params[:len(f.params)-1]), taking(f.params)}
	}
	return []decls.FunctionOpt{taking(f.params)}
}

func (e *Entry) overloads() []decls.FunctionOpt {
	switch e.Param {
	case nil:
		return nil
	case OneOrMore:
		return []decls.FunctionOpt{e.overload(Text), e.overload(Texts)}
	}
	return []decls.FunctionOpt{e.overload(e.Param)}
}

func (e *Entry) overload(param *types.Type) decls.FunctionOpt {
	id := e.Name + "_" + param.TypeName()
	if e.Receiver == nil {
		return decls.Overload(id, []*types.Type{param}, e.Result, decls.UnaryBinding(func(arg ref.Val) ref.Val {
			return Adapt(e.eval(nil, arg))
		}))
	}
	return decls.MemberOverload(e.Receiver.TypeName()+"_"+id, []*types.Type{e.Receiver, param}, e.Result,
		decls.BinaryBinding(func(receiver, arg ref.Val) ref.Val {
			if o, ok := receiver.(Object); ok {
				return Adapt(e.eval(o.Self, arg))
			}
			return Adapt(e.eval(receiver, arg))
		}))
}

// dispatcher binds a function when an expression first names it. A call uses few of them.
type dispatcher struct {
	interpreter.Dispatcher
	language *Language
}

// FindOverload is part of interpreter.Dispatcher. Stored expressions name functions, never single overloads.
func (d dispatcher) FindOverload(name string) (*functions.Overload, bool) {
	bound, ok := d.language.bound.Load(name)
	if !ok {
		for _, binding := range must(d.language.declare(name).Bindings()) {
			if binding.Operator == name {
				bound, _ = d.language.bound.LoadOrStore(name, binding)
			}
		}
	}
	binding, ok := bound.(*functions.Overload)
	return binding, ok
}
