package analyze

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"guardctl/engine/internal/effects"
	"guardctl/engine/internal/lang/texttools"
	"guardctl/internal/unknown"
)

// filtered passes a stream through the program.
func (r *run) filtered(in stream) stream {
	cmd := r.cmd
	apply, isExact := r.textFilter()
	switch isPiped := len(in.from) > 0; {
	case isPiped && apply != nil:
		cmd.Filter = apply
	case isPiped:
		cmd.Filter = func(input string) (string, bool) { return input, true }
	}
	switch cmd.Program.Model {
	case "same":
		if apply == nil {
			return in
		}
	case "jq":
		if onlyShape(strings.Join(cmd.Select("1"), "")) {
			cmd.Filter = nil
			return stream{from: in.from}
		}
	}
	// After a program with no model, such as sort, it is not known which lines come first.
	isUnmodelled := func(source *effects.Command) bool { return source.Program.Model == "" }
	if goesByPlace(cmd) && slices.ContainsFunc(in.from, isUnmodelled) {
		apply = nil
	}
	out := in.through(filter{apply: apply})
	switch {
	case cmd.Program.Model == "base64" && cmd.Has("-d"):
		out.text = stream{text: in.text}.through(filter{apply: decodeBase64}).text
	case !isExact:
		out.text = nil
	case isSearch(cmd) && !cmd.Has("--no-filename"):
		for _, read := range out.reads {
			if len(read.Filters) == 1 {
				read.Label = map[bool]string{true: ":1:", false: ":"}[cmd.Has("-n")]
			}
		}
	}
	return out
}

func isSearch(cmd *effects.Command) bool {
	return slices.Contains([]string{"grep", "ripgrep", "gitGrep"}, cmd.Program.Model)
}

func goesByPlace(cmd *effects.Command) bool {
	return cmd.Program.Model == "head" || cmd.Program.Model == "tail"
}

// textFilter gives what the program does to its input, and whether that is its very output or only what can show in
// it. A program with no model has no filter, and so shows all that it reads.
func (r *run) textFilter() (apply texttools.Filter, isExact bool) {
	cmd := r.cmd
	if isSearch(cmd) {
		return grepFilter(r.grep(r.syntax())).apply, true
	}
	switch first := strings.Join(cmd.Select("1"), ""); cmd.Program.Model {
	case "sed", "perl":
		return texttools.Sed(r.sedScript(), r.syntax(), cmd.Has("-n")), true
	case "awk":
		return texttools.Awk(first, cmd.Value("-F")), false
	case "jq":
		return texttools.JQ(first), false
	case "same":
		if count := cmd.Meaning("firstLines"); len(count) > 0 {
			return texttools.Head(count[0], false), false
		} else if count := cmd.Meaning("lastLines"); len(count) > 0 {
			return texttools.Tail(count[0], false), false
		}
	case "head":
		return texttools.Head(r.count(), cmd.Has("-c")), false
	case "tail":
		return texttools.Tail(r.count(), cmd.Has("-c")), false
	case "cut":
		switch characters := cmd.Value("-c") + cmd.Value("-b"); {
		case cmd.Has("--complement"):
		case characters != "":
			return texttools.Cut("", characters, false), false
		case cmd.Has("-f"):
			return texttools.Cut(cmp.Or(cmd.Value("-d"), "\t"), cmd.Value("-f"), cmd.Has("-s")), true
		}
	}
	return nil, false
}

func (r *run) sedScript() string {
	scripts := slices.DeleteFunc(r.cmd.Select("-e else 1 2"), func(script string) bool { return script == "" })
	if !r.cmd.Has("-e") {
		scripts = scripts[:min(len(scripts), 1)] // BSD's sed -i '' leaves an empty operand first
	}
	script := strings.Join(scripts, "\n")
	if r.cmd.Program.Model == "perl" {
		return strings.NewReplacer("$1", `\1`, "$2", `\2`, "$3", `\3`, "$&", "&").Replace(script)
	}
	return script
}

// count is how many lines or bytes head or tail takes. It may be spelled as a flag of its own: -5.
func (r *run) count() string {
	for _, arg := range r.cmd.Args {
		if n, err := strconv.Atoi(arg); err == nil && n < 0 && !r.cmd.Has("-n", "-c") {
			return arg[1:]
		}
	}
	return cmp.Or(r.cmd.Value("-c"), r.cmd.Value("-n"), "10")
}

// syntax is the kind of regular expression that the program takes.
func (r *run) syntax() texttools.Syntax {
	switch cmd, model := r.cmd, r.cmd.Program.Model; {
	case cmd.Has("--fixed-strings", "-SimpleMatch") || cmd.Typed == "fgrep":
		return texttools.Fixed
	case cmd.Has("--extended-regexp") || cmd.Typed == "egrep":
		return texttools.Extended
	case model == "ripgrep" || model == "perl" || r.scope.dialect != "":
		return texttools.Extended
	}
	return texttools.Basic
}

func (s stream) unknownText() stream {
	s.text = nil
	return s
}

func decodeBase64(input string) (string, bool) {
	decoded, err := base64.StdEncoding.DecodeString(strings.TrimSpace(input))
	return string(decoded), err == nil
}

// onlyShape reports whether a jq program ends by asking for names or counts.
func onlyShape(program string) bool {
	last := strings.TrimSpace(program[strings.LastIndexByte(program, '|')+1:])
	return slices.ContainsFunc([]string{"keys", "length", "has(", "type", "paths", "empty"}, func(name string) bool {
		return strings.HasPrefix(last, name)
	}) || strings.HasSuffix(last, ".name")
}

func (r *run) grep(syntax texttools.Syntax) texttools.Grep {
	cmd := r.cmd
	number := func(flag string) int {
		n, _ := strconv.Atoi(cmd.Value(flag))
		return n
	}
	return texttools.Grep{
		Patterns: cmd.Select("-e -Pattern else 1"), Syntax: syntax,
		IgnoreCase: cmd.Has("--ignore-case") || cmd.Program.Style == "powershell", Invert: cmd.Has("--invert-match"),
		Word: cmd.Has("--word-regexp"), OnlyMatching: cmd.Has("--only-matching"),
		Before: max(number("-B"), number("-C")), After: max(number("-A"), number("-C")),
	}
}

func grepFilter(grep texttools.Grep) filter {
	if slices.ContainsFunc(grep.Patterns, unknown.In) {
		grep.Patterns = nil // which the filter cannot tell
	}
	return filter{apply: grep.Filter}
}

// replaceFilter is PowerShell's -replace, as the sed command that does the same.
func replaceFilter(pattern, replacement string) filter {
	replacement = strings.NewReplacer("&", `\&`, `\`, `\\`, "$1", `\1`, "$2", `\2`).Replace(replacement)
	return filter{apply: texttools.Sed("s\x01"+pattern+"\x01"+replacement+"\x01gi", texttools.Extended, false)}
}

// replaceTextFilter replaces a fixed text, count times or with -1 everywhere.
func replaceTextFilter(old, replacement string, count int) filter {
	return filter{apply: func(input string) (string, bool) {
		if len(input)+strings.Count(input, old)*len(replacement) > MaxScript {
			return "", false
		}
		return strings.Replace(input, old, replacement, count), true
	}}
}

// linesFilter is the part of a file that the Read tool gives: limit lines, from the one numbered offset.
func linesFilter(input map[string]any) filter {
	offset, _ := input["offset"].(float64)
	limit, isLimited := input["limit"].(float64)
	if !isLimited && offset <= 1 {
		return filter{}
	}
	return filter{apply: func(text string) (string, bool) {
		text, _ = texttools.Tail("+"+strconv.Itoa(int(offset)), false)(text)
		if limit <= 0 {
			return text, true
		}
		return texttools.Head(strconv.Itoa(int(limit)), false)(text)
	}}
}
