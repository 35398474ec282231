// Package expr compiles, stores, evaluates and renders CEL. It knows no name of the vocabulary.
//
// It uses cel-go's parser, checker and interpreter directly. Linking the cel package, which wraps them,
// would add a fifth to every start of the hook, for protobuf descriptors that no guard can use.
package expr

import (
	"sync"

	"github.com/google/cel-go/checker"
	"github.com/google/cel-go/common/containers"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
)

// The plain types.
var (
	Text  = types.StringType
	Flag  = types.BoolType
	Texts = types.NewListType(Text)
	// OneOrMore stands in a declaration for an argument that is a string or a list of strings.
	OneOrMore = types.NewOpaqueType("string or list(string)")
)

// Variable is a name that expressions start from.
type Variable struct {
	Name         string
	Type         *types.Type
	Doc, Example string
}

// Entry is one field or function.
type Entry struct {
	Receiver     *types.Type // nil for a global function
	Name         string
	Param        *types.Type // nil for a field
	Result       *types.Type
	Doc, Example string
	eval         func(self any, arg ref.Val) any
}

// Kind is a type with its fields and functions. Its values are a T in Go.
type Kind[T any] struct {
	Type    *types.Type // nil for the global functions
	Entries []Entry
}

// NewKind starts a type of object.
func NewKind[T any](name string) *Kind[T] { return &Kind[T]{Type: types.NewObjectType(name)} }

// Field declares a field. get may return an error.
func (k *Kind[T]) Field(name string, result *types.Type, doc, example string, get func(T) any) {
	k.Method(name, nil, result, doc, example, func(self T, _ ref.Val) any { return get(self) })
}

// Method declares a function of one argument.
func (k *Kind[T]) Method(name string, param, result *types.Type, doc, example string, call func(T, ref.Val) any) {
	k.Entries = append(k.Entries, Entry{k.Type, name, param, result, doc, example, func(self any, arg ref.Val) any {
		receiver, _ := self.(T)
		return call(receiver, arg)
	}})
}

// Of makes a value.
func (k *Kind[T]) Of(self T) Object { return Object{kind: k.Type, Self: self, fields: &k.Entries} }

// List makes a list of values.
func (k *Kind[T]) List(all []T) []Object {
	objects := make([]Object, len(all))
	for i, self := range all {
		objects[i] = k.Of(self)
	}
	return objects
}

// Language is all the fields and functions that expressions can use.
type Language struct {
	Entries []Entry

	strings  []stringFunction
	registry *types.Registry // CEL's own types
	planner  interpreter.Interpreter
	bound    sync.Map // name → *functions.Overload
	// Only compiling needs these: every function's name, and its declaration.
	names    func() []string
	declared func() *checker.Env
}

// NewLanguage makes a language of some kinds' entries.
func NewLanguage(entries []Entry) *Language {
	l := &Language{Entries: entries, strings: stringFunctions(), registry: must(types.NewRegistry())}
	attributes := interpreter.NewAttributeFactory(containers.DefaultContainer, l.registry, l.registry)
	l.planner = interpreter.NewInterpreter(
		dispatcher{language: l}, containers.DefaultContainer, l.registry, l.registry, attributes,
	)
	l.names = sync.OnceValue(l.functionNames)
	l.declared = sync.OnceValue(func() *checker.Env {
		env := newChecker(l.registry)
		for _, name := range l.names() {
			if function := l.declare(name); !function.IsDeclarationDisabled() {
				must(env, env.AddFunctions(function))
			}
		}
		return env
	})
	return l
}

func newChecker(provider types.Provider, options ...checker.Option) *checker.Env {
	options = append(options, checker.CrossTypeNumericComparisons(true))
	return must(checker.NewEnv(containers.DefaultContainer, provider, options...))
}

// must is for declarations, which are fixed, and tested.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
