package analyze

import (
	"slices"
	"strings"

	"guardctl/engine/internal/effects"
	"guardctl/engine/internal/lang/texttools"
	"guardctl/internal/unknown"
)

type text = effects.Text

// concat joins texts. What is known of them is kept even when the whole is not.
func concat(parts []text) text {
	return effects.Lazy(func() (string, bool) {
		var whole strings.Builder
		known := true
		for _, part := range parts {
			value, ok := part.Get()
			if whole.Len()+len(value) > 2*MaxExpansion {
				return whole.String(), false
			}
			whole.WriteString(value)
			known = known && ok
		}
		return whole.String(), known
	})
}

// stream is what flows through a pipe. The zero value is unknown text from no file.
type stream struct {
	text  text
	among text               // where the text is not known, the lines that it is picked from
	reads []*access          // the files whose content is in it
	from  []*effects.Command // the commands that produced it
}

func textStream(value string) stream {
	return stream{text: func() (string, bool) { return value, true }}
}

var silence = textStream("")

func (s stream) exists() bool { return s.text != nil || len(s.from) > 0 }

// spelledOut gives the text where the call itself fixes all of it, or "".
func (s stream) spelledOut() string {
	if len(s.reads) == 0 {
		if value, isKnown := s.text.Get(); isKnown {
			return value
		}
	}
	return ""
}

// collector joins the outputs of commands that run one after another.
type collector struct {
	stream
	texts []text
}

// maxParts bounds how many outputs' texts are followed. The files in them always are.
const maxParts = 10_000

func (c *collector) add(part stream) {
	if len(c.texts) == 0 {
		c.reads, c.from, c.among = slices.Clip(part.reads), slices.Clip(part.from), part.among
	} else {
		c.reads, c.from = append(c.reads, part.reads...), append(c.from, part.from...)
	}
	if len(c.reads) > MaxCommands {
		exceed("%d files in one stream", MaxCommands)
	}
	if len(c.texts) < maxParts {
		c.texts = append(c.texts, part.text)
	} else {
		c.texts[maxParts-1] = nil
	}
}

func (c *collector) whole() stream {
	if len(c.texts) == 1 {
		c.text = c.texts[0]
	} else {
		c.text = concat(c.texts)
	}
	return c.stream
}

func join(parts ...stream) stream {
	var out collector
	for _, part := range parts {
		out.add(part)
	}
	return out.whole()
}

// filter is what a program does to the text that passes through it.
type filter struct {
	apply texttools.Filter // nil when it is not modelled
}

// maxFilters bounds how far a pipeline's text is followed.
const maxFilters = 32

func (s stream) through(f filter) stream {
	out := stream{from: s.from, among: s.lines()}
	if f.apply != nil {
		out.text = effects.Lazy(func() (string, bool) {
			if input, ok := s.text.Get(); ok {
				return f.apply(input)
			}
			return "", false
		})
	}
	for _, read := range s.reads {
		next := *read
		next.selected = true
		if f.apply != nil && len(read.Filters) < maxFilters {
			next.Filters = append(slices.Clip(read.Filters), f.apply)
		}
		out.reads = append(out.reads, &next)
	}
	return out
}

// as gives the stream with each of its reads relabelled.
func (s stream) as(how effects.How) stream {
	out := stream{text: s.text, from: s.from}
	for _, read := range s.reads {
		next := *read
		next.How = how
		out.reads = append(out.reads, &next)
	}
	return out
}

// show records that a stream reaches the model.
func (a *analysis) show(s stream) {
	for _, cmd := range s.from {
		cmd.Shown = !a.feeds[cmd]
	}
	a.reach(s)
}

func (a *analysis) reach(s stream) {
	for _, read := range s.reads {
		if read.searched && read.How == effects.Print && read.Filtered() {
			read.How = effects.Found
		}
		a.step()
		a.Files = append(a.Files, &read.File)
	}
}

// upload records that a stream reaches the network.
func (a *analysis) upload(s stream) { a.reach(s.as(effects.Upload)) }

// taint returns an unknown value that stands for the stream.
func (a *analysis) taint(source string, s stream) string {
	value := unknown.Enclosed(source)
	put(&a.taints, value, s)
	return value
}

// sourcesOf gives the files and commands behind the unknown parts of some words.
func (a *analysis) sourcesOf(words ...string) (found stream) {
	for _, word := range words {
		var seen []string
		for value := range unknown.EnclosedIn(word) {
			if s, ok := a.taints[value]; ok && !slices.Contains(seen, value) {
				found.reads, found.from = append(found.reads, s.reads...), append(found.from, s.from...)
				seen = append(seen, value)
				a.spend(8 * (len(s.reads) + len(s.from) + len(seen)))
			}
		}
	}
	return found
}

// streamOf is the stream of a text that may hold tainted values.
func (a *analysis) streamOf(value string) stream {
	out := a.sourcesOf(value)
	known := !unknown.In(value)
	out.text = func() (string, bool) { return value, known }
	line, ends := strings.CutSuffix(value, "\n")
	if whole := a.taints[line].text; whole != nil && len(out.reads) > 0 { // it is one file's text and no more
		out.text = func() (string, bool) {
			text, ok := whole()
			if ends {
				text = strings.TrimRight(text, "\n") + "\n"
			}
			return text, ok
		}
	}
	return out
}
