package expr

import (
	"fmt"
	"testing"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/ext"
)

// compareWithLibrary holds an expression to what cel-go's own environment makes of it: the same value, or a failure
// at the same stage.
func compareWithLibrary(t *testing.T, env *cel.Env, source string) {
	t.Helper()
	checked, issues := env.Compile(source)
	compiled, mistakes := language.NewCompiler(Names{}).Value(source)
	if (issues.Err() != nil) != (mistakes != nil) {
		t.Fatalf("%s: cel-go says %v; got %v", source, issues.Err(), mistakes)
	}
	if mistakes != nil {
		return
	}
	want, _, wantErr := must(env.Program(checked)).Eval(cel.NoVars())
	got, err := newScope(nil).Eval(compiled)
	if (err != nil) != (wantErr != nil) || err == nil && (got.Type() != want.Type() || got.Equal(want).Value() != true) {
		t.Errorf("%s: got %v, %v; cel-go gives %v, %v", source, got, err, want, wantErr)
	}
}

func libraryEnv() *cel.Env {
	return must(cel.NewEnv(ext.Strings(ext.StringsVersion(0)), cel.CrossTypeNumericComparisons(true)))
}

func TestStringFunctionsAgreeWithTheLibrary(t *testing.T) {
	env := libraryEnv()
	compare := func(format string, args ...any) { compareWithLibrary(t, env, fmt.Sprintf(format, args...)) }
	numbers := []int64{-1, 0, 1, 4, 5, 1<<63 - 1}
	for _, text := range []string{"", "a", "abaab", "é€aé€", " \tÀb\u00a0"} {
		for _, name := range []string{"lowerAscii", "upperAscii", "trim"} {
			compare("%q.%s()", text, name)
		}
		for _, n := range numbers {
			compare("%q.charAt(%d)", text, n)
			compare("%q.substring(%d)", text, n)
			for _, end := range numbers {
				compare("%q.substring(%d, %d)", text, n, end)
			}
		}
		for _, part := range []string{"", "a", "ab", "é€", "abaabx"} {
			compare("[%q, %q].join() + [%[1]q, %[1]q].join(%q) + [].join(%[2]q)", text, part)
			for _, call := range []string{"indexOf(%q", "lastIndexOf(%q", "split(%q", `replace(%q, "-"`} {
				compare("%q."+call+")", text, part)
				for _, n := range numbers {
					compare("%q."+call+", %d)", text, part, n)
				}
			}
		}
	}
}

func TestTheLanguageIsTheLibrarys(t *testing.T) {
	env := libraryEnv()
	for name := range env.Functions() {
		if language.declare(name) == nil {
			t.Errorf("%s is missing", name)
		}
	}
	for _, source := range []string{
		`1 < 1.5 && 2u >= 1`, `1 / 0`, `1 / 0 == 1 || true`, `[1, 2][2]`, `{"a": 1}.b`, `has({"a": 1}.b)`, `"a" in ["a"]`,
		`int("12") + size("é") + size([1]) + int(2.5)`, `string(1u) + string(b"a")`, `type(1) == int && type([]) != map`,
		`timestamp("2020-01-01T23:00:00Z").getHours() + duration("90m").getMinutes()`, "{'a-b': 1}.`a-b`",
		`[1, "a"].exists_one(x, x == 1)`, `[1, 2].map(x, x > 1, -x)`,
		`dyn(1).trim()`, `"a".charAt(dyn("b"))`, `dyn([1]).join()`, `"a".trim(1)`, `"a".reverse()`, `"%s".format([1])`,
		`[?1]`, `{"a": 1}.?a`, `1 +`, `nowhere`, `9223372036854775807 + 1`,
	} {
		compareWithLibrary(t, env, source)
	}
}
