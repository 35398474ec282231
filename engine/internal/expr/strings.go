package expr

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

// stringFunction is one of CEL's string extensions. Positions count characters, not bytes.
type stringFunction struct {
	name     string
	params   []*types.Type // the receiver first
	optional bool          // the last may be left out
	result   *types.Type
	call     func(args ...ref.Val) ref.Val
}

// stringFunctions stands in for cel-go's ext.Strings at version 0, against which it is tested.
// That package cannot be linked without cel, and its replace and join could fill memory in a single step.
func stringFunctions() []stringFunction {
	type params = []*types.Type
	number := types.IntType
	return []stringFunction{
		{"charAt", params{Text, number}, false, Text, charAt},
		{"indexOf", params{Text, Text, number}, true, number, indexOf},
		{"lastIndexOf", params{Text, Text, number}, true, number, lastIndexOf},
		{"substring", params{Text, number, number}, true, Text, substring},
		{"split", params{Text, Text, number}, true, Texts, split},
		{"replace", params{Text, Text, Text, number}, true, Text, replace},
		{"join", params{Texts, Text}, true, Text, join},
		{"lowerAscii", params{Text}, false, Text, inASCII(unicode.ToLower)},
		{"upperAscii", params{Text}, false, Text, inASCII(unicode.ToUpper)},
		{"trim", params{Text}, false, Text, trim},
	}
}

// numberAt reads an argument that is a number, or gives a default for one that is left out.
func numberAt(args []ref.Val, at, otherwise int) int {
	if at < len(args) {
		return int(args[at].(types.Int))
	}
	return otherwise
}

func outOfRange(position int) ref.Val { return types.NewErr("index out of range: %d", position) }

func tooLong() ref.Val {
	return types.WrapErr(fmt.Errorf("%w of %d MiB of text", ErrLimit, maxText>>20))
}

func charAt(args ...ref.Val) ref.Val {
	text, at := []rune(Str(args[0])), numberAt(args, 1, 0)
	if at < 0 || at > len(text) {
		return outOfRange(at)
	}
	return types.String(text[at:min(at+1, len(text))])
}

func substring(args ...ref.Val) ref.Val {
	text := []rune(Str(args[0]))
	start, end := numberAt(args, 1, 0), numberAt(args, 2, len(text))
	switch {
	case end < 0 || end > len(text):
		return outOfRange(end)
	case start < 0 || start > end:
		return outOfRange(start)
	}
	return types.String(text[start:end])
}

func indexOf(args ...ref.Val) ref.Val {
	text, wanted, from := []rune(Str(args[0])), Str(args[1]), numberAt(args, 2, 0)
	if from < 0 {
		return outOfRange(from)
	}
	from = min(from, len(text))
	before, _, found := strings.Cut(string(text[from:]), wanted)
	if !found {
		return types.IntNegOne
	}
	return types.Int(from + utf8.RuneCountInString(before))
}

func lastIndexOf(args ...ref.Val) ref.Val {
	text, wanted := []rune(Str(args[0])), Str(args[1])
	from := numberAt(args, 2, len(text))
	switch {
	case from < 0:
		return outOfRange(from)
	case len(args) > 2 && from >= len(text) && wanted != "":
		return types.IntNegOne
	}
	within := string(text[:min(min(from, len(text))+utf8.RuneCountInString(wanted), len(text))])
	at := strings.LastIndex(within, wanted)
	if at < 0 {
		return types.IntNegOne
	}
	return types.Int(utf8.RuneCountInString(within[:at]))
}

func split(args ...ref.Val) ref.Val {
	parts := strings.SplitN(Str(args[0]), Str(args[1]), numberAt(args, 2, -1))
	return types.NewStringList(types.DefaultTypeAdapter, parts)
}

func replace(args ...ref.Val) ref.Val {
	source, old, replacement := Str(args[0]), Str(args[1]), Str(args[2])
	if len(source)+strings.Count(source, old)*len(replacement) > maxText {
		return tooLong()
	}
	return types.String(strings.Replace(source, old, replacement, numberAt(args, 3, -1)))
}

func join(args ...ref.Val) ref.Val {
	parts, separator, size := Strs(args[0]), "", 0
	if len(args) > 1 {
		separator = Str(args[1])
	}
	for _, part := range parts {
		size += len(part) + len(separator)
	}
	if size > maxText {
		return tooLong()
	}
	return Adapt(strings.Join(parts, separator))
}

func trim(args ...ref.Val) ref.Val { return types.String(strings.TrimSpace(Str(args[0]))) }

func inASCII(change func(rune) rune) func(...ref.Val) ref.Val {
	return func(args ...ref.Val) ref.Val {
		return types.String(strings.Map(func(c rune) rune {
			if c > unicode.MaxASCII {
				return c
			}
			return change(c)
		}, Str(args[0])))
	}
}
