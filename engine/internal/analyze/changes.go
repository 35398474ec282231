package analyze

import (
	"strings"

	"guardctl/engine/internal/effects"
	"guardctl/engine/internal/programs"
	"guardctl/internal/unknown"
)

// pathWords is words for a selection of paths. PowerShell and cmd leave wildcards to the command.
func (r *run) pathWords(rule *programs.Rule, selection string) []string {
	words := r.words(rule, selection)
	if len(words) == 0 && r.cmd.Meant("pipedPaths") && len(r.stdin.reads) == 0 { // Get-ChildItem | Remove-Item
		words = strings.FieldsFunc(r.stdin.text.OrEmpty(), func(c rune) bool { return c == '\n' })
	}
	for _, folder := range r.cmd.Select(rule.Within) {
		for i, word := range words {
			words[i] = r.scope.style.Abs(r.scope.abs(folder), word)
		}
	}
	isTool := r.cmd.Program.IsTool()
	if r.scope.dialect == "" && !isTool {
		return words
	}
	var expanded []string
	for _, word := range words {
		word = r.scope.expandHome(word)
		switch {
		case r.cmd.Meant("listsPaths"): // Remove-Item -Include, del /s
			expanded = append(expanded, r.listed(r.scope, word)...)
		case !isTool && strings.ContainsAny(word, "*?"):
			expanded = append(expanded, r.glob(r.scope, word, true)...)
		default:
			expanded = append(expanded, word)
		}
	}
	return expanded
}

func (r *run) fileFor(rule *programs.Rule, word string) *access {
	f := r.file(r.cmd, r.scope, word)
	f.Recursive = f.Recursive || r.cmd.Any(rule.Recursive)
	return f
}

// contents streams the selected files.
func (r *run) contents(rule *programs.Rule, selection string) stream {
	var parts []stream
	for _, word := range r.pathWords(rule, selection) {
		if word == "-" || word == programs.Stdin {
			parts = append(parts, r.stdin)
			continue
		}
		f := r.fileFor(rule, word)
		f.Recursive = f.Recursive && (f.Where != effects.Local || r.Disk.IsDir(f.Path))
		f.searched = f.Empties != ""
		if f.Recursive {
			f.Search = r.search()
		}
		parts = append(parts, r.read(f))
	}
	return join(parts...)
}

// search says which files a recursive command leaves out.
func (r *run) search() effects.Search {
	cmd := r.cmd
	skips := func(role string) bool { return cmd.Role(role) != "" && !cmd.Meant(role) }
	search := effects.Search{
		Include: cmd.Meaning("include"), Exclude: cmd.Meaning("exclude"),
		SkipsIgnored: skips("ignored"), SkipsHidden: skips("hidden"),
	}
	search.AddGlobs(cmd.Meaning("globs"))
	for _, kind := range cmd.Meaning("types") {
		search.Include = append(search.Include, "*."+kind)
	}
	return search
}

// noteBackup records that the command first copies a file that it changes, if it was asked to.
func (r *run) noteBackup(f *access) {
	if r.cmd.Meant("backup") {
		r.backUp(f)
	}
}

// changeFiles follows the rules that write or delete.
func (r *run) changeFiles(rule *programs.Rule) {
	switch {
	case rule.Writes != "", rule.Appends != "":
		how, content := effects.Replace, stream{}
		if rule.Appends != "" {
			how = effects.Append
		}
		switch rule.Text {
		case "":
		case "nothing":
			content = silence
		default:
			content = join(r.texts(&programs.Rule{}, rule.Text)...)
		}
		for _, word := range r.pathWords(rule, rule.Writes+rule.Appends) {
			r.save(r.cmd, r.scope, word, how, content)
		}
	case rule.Edits != "":
		for _, word := range r.pathWords(rule, rule.Edits) {
			f := r.file(r.cmd, r.scope, word)
			if f.Recursive { // all that an unfiltered find lists
				f = r.file(r.cmd, r.scope, word+"/"+unknown.Opaque("…"))
			}
			if word != "" && !r.Disk.IsDir(f.Path) {
				r.noteBackup(f)
				r.editInPlace(f)
			}
		}
	case rule.Deletes != "":
		for _, word := range r.pathWords(rule, rule.Deletes) {
			r.remove(r.fileFor(rule, word), word, effects.Remove)
		}
	case rule.Copies != "", rule.Moves != "":
		for _, target := range r.cmd.Select(rule.To) {
			r.transfer(rule, r.pathWords(rule, rule.Copies+rule.Moves), r.scope.expandHome(target), rule.Moves != "")
		}
	case rule.Patches != "":
		r.applyPatch(rule)
	case rule.Packs != "":
		content := r.contents(rule, rule.Packs)
		content.text = nil
		for _, archive := range r.cmd.Select(rule.To) {
			if archive == "-" {
				r.otherOutput = content
			} else {
				r.save(r.cmd, r.scope, archive, effects.Copy, content)
			}
		}
	}
}
