package analyze

import (
	"slices"
	"strings"

	"guardctl/engine/internal/effects"
	"guardctl/internal/unknown"
)

// access is a file effect, with what only the analysis needs of it.
type access struct {
	effects.File
	carries  []*access // the reads whose content a write puts in the file
	rewrites int       // how often the call has changed this path before
	selected bool      // a read passed through a program that may have dropped some of it
	searched bool      // a read was chosen by a pattern that is not about this file, such as *
}

// file resolves a word to a path. It records no effect yet.
func (a *analysis) file(cmd *effects.Command, s *scope, word string) *access {
	f := &access{File: a.Resolve(a.Disk, s.place(), word)}
	f.Cmd, f.OldText, f.Runs = cmd, a.content(f), a.here().Since(a.start)
	f.Candidates = a.candidates(word, s)
	return f
}

// content is the file's text at this point in the call.
func (a *analysis) content(f *access) text {
	if earlier := a.written[f.key()]; earlier != nil {
		return earlier.NewText
	}
	if f.Path == "/dev/null" {
		return silence.text
	}
	if f.Where != effects.Local {
		return nil
	}
	d, path := a.Disk, f.Real
	return func() (string, bool) { return d.Read(path) }
}

func (f *access) key() string { return string(f.Where) + f.Real }

// read starts a stream of the file's content. It counts as an effect only once it is shown or uploaded.
func (a *analysis) read(f *access) stream {
	f.Action, f.How = effects.Reads, effects.Print
	put(&a.wasRead, f.key(), true)
	out := stream{text: f.OldText, reads: []*access{f}}
	if earlier := a.written[f.key()]; earlier != nil {
		out.from = earlier.Sources
		out.reads = append(out.reads, earlier.carries...)
		isPipe := earlier.Action == "" // of <(…)
		if isPipe || earlier.How == effects.Copy && earlier.rewrites == 0 && !a.Disk.Exists(f.Real) {
			out.reads = earlier.carries // it holds its source and nothing else
		} else if earlier.How == effects.Replace && len(earlier.carries) == 0 && earlier.Runs <= f.Runs {
			if _, known := earlier.After(); known {
				out.reads = nil // the call spells out all that is in it
			}
		}
	}
	return out
}

// maxRewrites bounds how many changes to one file are followed, which keeps the work linear.
const maxRewrites = 32

func (a *analysis) write(f *access, how effects.How, content stream) {
	f.Action, f.How, f.Sources = effects.Writes, how, content.from
	f.NewText, f.carries = content.text, content.reads[:min(len(content.reads), maxRewrites)]
	isOwnContent := func(read *access) bool { return read.Real == f.Real && read.How != effects.Environment }
	f.Rewrites = how == effects.Edit || how == effects.Append || slices.ContainsFunc(f.carries, isOwnContent)
	a.noteOutput(f, content.from)
	a.noteBackups(f, content.reads)
	if earlier := a.written[f.key()]; earlier != nil {
		f.rewrites = earlier.rewrites + 1
	}
	if how == effects.Append {
		f.AddedText = content.text
		f.NewText = concat([]text{func() (string, bool) { return f.OldText.OrEmpty(), true }, content.text})
	}
	if f.rewrites > maxRewrites {
		f.OldText = nil
	}
	put(&a.written, f.key(), f)
	a.Files = append(a.Files, &f.File)
}

func (a *analysis) remove(f *access, word string, how effects.How) {
	if word == "" {
		return
	}
	if f.Where == effects.Local && !strings.HasSuffix(word, "/") {
		f.Real = a.Disk.RealParent(f.Path)
	}
	a.removedUnknown = a.removedUnknown || unknown.In(f.Path) || strings.ContainsAny(f.Path, "*?")
	f.Action, f.How, f.NewText = effects.Deletes, how, silence.text
	put(&a.written, f.key(), f)
	a.Files = append(a.Files, &f.File)
}
