package analyze

import (
	"strings"

	"guardctl/internal/disk"
	"guardctl/internal/unknown"
)

// lines gives text that has every line which the stream may have: its own, or that of the list which it picks from.
func (s stream) lines() text {
	own, among := s.text, s.among
	return func() (string, bool) {
		if value, isKnown := own.Get(); isKnown {
			return value, true
		}
		return among.Get()
	}
}

// candidates gives the paths that a word may name when a list stands in it, as in `xargs rm < list` or
// `ls -t | tail -n +4 | xargs rm`. It is nil for any other word.
func (a *analysis) candidates(word string, s *scope) func() []string {
	for value := range unknown.EnclosedIn(word) {
		list, place := a.taints[value].lines(), s.place()
		return func() (found []string) {
			text, _ := list()
			for line := range strings.Lines(text) {
				name := strings.TrimRight(line, "\r\n")
				if name != "" && len(found) < disk.MaxGlobMatches {
					found = append(found, place.Abs(strings.Replace(word, value, name, 1)))
				}
			}
			return found
		}
	}
	return nil
}
