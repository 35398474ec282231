package analyze

import (
	"cmp"
	"slices"
	"strings"
)

func (r *run) xargs() stream {
	words := r.cmd.Operands
	if len(words) == 0 {
		return r.stdin.through(filter{})
	}
	if list := r.cmd.Value("-a"); list != "" {
		r.stdin = r.read(r.file(r.cmd, r.scope, list))
	}
	var items []string
	placeholder := r.cmd.Value("-I")
	if r.cmd.Has("-i") {
		placeholder = cmp.Or(r.cmd.Value("-i"), "{}")
	}
	switch input := r.substitute("$(stdin)", r.stdin); {
	case placeholder != "" || r.cmd.Has("-0", "-d"):
		items = strings.FieldsFunc(input, func(c rune) bool { return c == '\n' })
	default:
		items = strings.Fields(input)
	}
	if len(items) == 0 {
		return silence
	}
	if placeholder == "" {
		return r.run(append(slices.Clip(words), items...), r.child(), stream{from: r.stdin.from})
	}
	return r.runEach(words, placeholder, items)
}

// runEach runs a command once for each item, put in the placeholder's place.
func (r *run) runEach(words []string, placeholder string, items []string) stream {
	outputs := make([]stream, len(items))
	for i, item := range items {
		filled := make([]string, len(words))
		for j, word := range words {
			r.spend(len(word) + len(item)*strings.Count(word, placeholder))
			filled[j] = strings.ReplaceAll(word, placeholder, item)
		}
		outputs[i] = r.run(filled, r.child(), stream{from: r.stdin.from})
	}
	return join(outputs...)
}
