package analyze

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guardctl/engine/internal/effects"
	"guardctl/internal/disk"
	"guardctl/internal/paths"
	"guardctl/internal/unknown"
)

// ls is the output of a plain ls, for the next command to act on.
func (r *run) ls() stream {
	cmd, s := r.cmd, *r.scope
	if s.where != effects.Local {
		return stream{}
	}
	listing := effects.Lazy(func() (string, bool) {
		names := slices.DeleteFunc(cmd.Select("all else ."), func(name string) bool { return r.isSurelyMissing(&s, name) })
		isFolder := func(name string) bool { return r.Disk.IsDir(s.abs(name)) }
		if !cmd.Meant("folderItself") && slices.ContainsFunc(names, isFolder) {
			if len(names) > 1 {
				return "", false
			}
			isHidden := func(name string) bool { return name[0] == '.' && !cmd.Meant("hidden") }
			names = slices.DeleteFunc(r.Disk.Names(s.abs(names[0])), isHidden)
		}
		return strings.Join(names, "\n") + "\n", len(names) <= disk.MaxGlobMatches
	})
	if !cmd.IsFullyDescribed() { // such as by -t, which gives them in another order
		return stream{among: listing}
	}
	return stream{text: listing}
}

// pathOf is the output of dirname, basename or realpath.
func (r *run) pathOf(model string) stream {
	words := r.cmd.Operands
	if len(words) == 0 || unknown.In(words[0]) || !r.cmd.IsFullyDescribed() {
		return stream{}
	}
	switch word := strings.TrimSuffix(words[0], "/"); {
	case model == "basename" && len(words) <= 2:
		return r.streamOf(strings.TrimSuffix(path.Base(words[0]), strings.Join(words[1:], "")) + "\n")
	case model == "dirname" && len(words) == 1:
		return r.streamOf(path.Dir(cmp.Or(word, words[0])) + "\n")
	case len(words) == 1 && r.cmd.Meant("resolves"):
		return r.streamOf(r.file(r.cmd, r.scope, words[0]).Real + "\n")
	}
	return stream{}
}

// listing is the output of Get-ChildItem or Get-Item: paths for the next command to act on.
func (r *run) listing() stream {
	cmd, s := r.cmd, *r.scope
	if parts := cmd.Meaning("pathParts"); len(parts) > 0 {
		return r.streamOf(strings.Join(parts, "/") + "\n")
	}
	if variables, ok := r.environmentDrive(strings.Join(cmd.Meaning("paths"), ",")); ok {
		return variables
	}
	return stream{text: effects.Lazy(func() (string, bool) {
		var found []string
		for _, word := range splitLists(cmd.Meaning("paths")) {
			found = append(found, r.listed(&s, s.expandHome(word))...)
		}
		return strings.Join(found, "\n") + "\n", true
	})}
}

// listed gives the entries that one path of a listing stands for.
func (r *run) listed(s *scope, word string) []string {
	cmd, names, recursive := r.cmd, splitLists(r.cmd.Meaning("include")), r.cmd.Meant("recursive")
	if strings.ContainsAny(word, "*?") {
		if !recursive && len(names) == 0 {
			return r.glob(s, word, true)
		}
		if pattern := paths.Base(s.abs(word)); len(names) == 0 {
			names = []string{pattern}
		}
		word = paths.Dir(s.abs(word))
	}
	dir := s.abs(word)
	switch takesAll := len(names) == 0 && !cmd.Meant("exclude") && (recursive || !cmd.Meant("filesOnly")); {
	case cmd.Meant("folderItself"):
		return []string{word}
	case takesAll:
		return []string{word + effects.Everything}
	case len(names) == 0 || cmd.Meant("exclude") || !r.Disk.IsDir(dir):
		return []string{paths.Join(word, unknown.Opaque("…"))}
	}
	var found []string
	for _, path := range r.Disk.Walk(dir, r.Skip) {
		path = strings.TrimSuffix(path, "/")
		matches := func(name string) bool { return s.style.Like(name, paths.Base(path)) }
		inReach := recursive || paths.Dir(path) == dir
		if inReach && len(found) < disk.MaxGlobMatches && slices.ContainsFunc(names, matches) {
			put(&r.Patterns, path, "")
			found = append(found, path)
		}
	}
	return found
}
