package expr

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/cel-go/common/types"
)

var (
	language = NewLanguage(nil)
	names    = Names{Variables: []Variable{{Name: "tool_input", Type: types.DynType}}, Definitions: map[string]Definition{
		"twice": {[]string{"n"}, "n * 2"}, "less": {[]string{"a", "b"}, "a - b"}, "four": {nil, "twice(2)"},
		"again": {[]string{"n"}, "again(n)"}, "size": {[]string{"n"}, "0"}, "stray": {nil, "nowhere"},
	}}
	input = map[string]any{"n": 2.0, "ids": []any{1.0, 2.5}, "big": strings.Repeat("x", 1<<20)}
)

func holds(t *testing.T, source string, lets ...string) (bool, error) {
	t.Helper()
	compiler := language.NewCompiler(names)
	var bound []Let
	for i, let := range lets {
		expr, mistakes := compiler.Let(fmt.Sprint("a", i), let)
		if bound = append(bound, Let{fmt.Sprint("a", i), expr}); mistakes != nil {
			t.Fatal(let, mistakes)
		}
	}
	expr, mistakes := compiler.Condition(source)
	if mistakes != nil {
		t.Fatal(source, mistakes)
	}
	return newScope(bound).Holds(expr)
}

func newScope(lets []Let) *Scope {
	bind := func(name string) any { return map[string]any{"tool_input": input}[name] }
	return &Scope{Language: language, Bind: bind, Lets: lets, Elapsed: func() time.Duration { return 0 }}
}

func TestEveryKindOfExpressionSurvivesTheCache(t *testing.T) {
	for _, source := range []string{
		`-3 + 1 == -2 && 2u > 1u && 1.5 * 2.0 == 3.0 && b"\xff" != b"" && dyn(1) != null && !false && "" + "é" == "é"`,
		`type("a") == string && type(tool_input.ids) == list && [1].all(x, [2].all(x, x == 2) && x == 1)`,
		`{"a": [1, 2], "b": []}["a"].map(x, x * 2).filter(x, x > 2) == [4]`,
		`has(tool_input.n) && !has(tool_input.absent) ? tool_input.n + 1 == 3 : false`,
		`tool_input.ids.exists_one(i, i > 2) && "a,b".split(",").join("-").replace("-", "") == "ab" && matches("ab", "^a")`,
	} {
		if ok, err := holds(t, source); !ok || err != nil {
			t.Errorf("%s: %t, %v", source, ok, err)
		}
	}
}

func TestAnExpressionCannotFillMemory(t *testing.T) {
	doubled := func(first string) []string {
		lets := []string{first}
		for i := range 60 {
			lets = append(lets, fmt.Sprintf("a%d + a%d", i, i))
		}
		return lets
	}
	for source, lets := range map[string][]string{
		`a60 == ""`:                    doubled(`"x"`),
		`a60.all(x, x == 1)`:           doubled(`[1]`),
		`a0.replace("", a0) == ""`:     {"string(tool_input.big)"},
		`a0.split("x").join(a0) == ""`: {"string(tool_input.big)"},
	} {
		if _, err := holds(t, source, lets...); !errors.Is(err, ErrLimit) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func TestDefinitionsTakeTheirArguments(t *testing.T) {
	for _, source := range []string{
		`twice(twice(3)) == 12 && four() == 4`,
		`[5].all(a, [2].all(b, less(b, a) == -3 && less(less(a, b), less(b, a)) == 6))`,
		`size("abc") == 3`,
	} {
		if ok, err := holds(t, source); !ok || err != nil {
			t.Errorf("%s: %t, %v", source, ok, err)
		}
	}
}

func TestFaultyDefinitionsAreNamed(t *testing.T) {
	for name, want := range map[string]string{"again": "uses itself", "size": "is taken", "stray": "nowhere"} {
		if mistakes := language.NewCompiler(names).Check(name); !strings.Contains(fmt.Sprint(mistakes), want) {
			t.Errorf("%s: got %v", name, mistakes)
		}
	}
	doubling := Names{Definitions: map[string]Definition{"d0": {nil, "1"}}}
	for i := range 40 {
		doubling.Definitions[fmt.Sprint("d", i+1)] = Definition{nil, fmt.Sprintf("d%d() + d%d()", i, i)}
	}
	if mistakes := language.NewCompiler(doubling).Check("d40"); !strings.Contains(fmt.Sprint(mistakes), "too large") {
		t.Errorf("got %v", mistakes)
	}
}

func TestAnInvalidRegexpIsFoundThroughALet(t *testing.T) {
	for let, bad := range map[string]bool{`"("`: true, `"(" + "a"`: true, `true ? "a" : "["`: true, `"(" + "a)"`: false} {
		compiler := language.NewCompiler(names)
		compiler.Let("pattern", let)
		if _, mistakes := compiler.Condition(`"x".matches(pattern)`); (mistakes != nil) != bad {
			t.Errorf("%s: got %v", let, mistakes)
		}
	}
}

func TestANameIsLookedUpOnceHoweverDeepItLies(t *testing.T) {
	source := `type(tool_input.ids) == list && has(tool_input.n)`
	for i := range 60 { // a lookup that doubled at each level would never end
		source = fmt.Sprintf("[1].all(x%d, %s)", i, source)
	}
	expr, mistakes := language.NewCompiler(names).Condition(source)
	if mistakes != nil {
		t.Fatal(mistakes)
	}
	var asked []string
	for _, tell := range []func(string){nil, func(name string) { asked = append(asked, name) }} {
		scope := newScope(nil)
		scope.Asked = tell
		if ok, err := scope.Holds(expr); !ok || err != nil {
			t.Errorf("got %t, %v", ok, err)
		}
	}
	if got := strings.Join(asked, " "); got != "tool_input.ids tool_input.n" {
		t.Errorf("the trace was told of %q", got)
	}
}
