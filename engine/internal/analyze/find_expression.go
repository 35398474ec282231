package analyze

import (
	"slices"
	"strconv"

	"guardctl/engine/internal/effects"
	"guardctl/internal/paths"
	"guardctl/internal/unknown"
)

// findEntry is one path that find considers.
type findEntry struct {
	path          string
	isDir, pruned bool
}

type findTest func(*findEntry) bool

// findAction is -print, -delete or -exec, with the paths that reach it.
type findAction struct {
	words []string
	paths []string
}

// finder reads find's expression.
type finder struct {
	args               []string
	style              paths.Style
	actions            []*findAction
	minDepth, maxDepth int
	narrowed           bool   // by a name or a depth, so that it does not take everything
	unsure             bool   // by a test that is not modelled, such as -mtime
	name               string // the last -name that is not negated
	isPlain            bool   // nothing but one -name and a -type chooses
	hasChoices         bool   // it has an -o
	nest               func() func()
}

func (f *finder) next() string {
	if len(f.args) == 0 {
		return ""
	}
	arg := f.args[0]
	f.args = f.args[1:]
	return arg
}

func (f *finder) at(words ...string) bool {
	return len(f.args) > 0 && slices.Contains(words, f.args[0])
}

func (f *finder) alternatives() findTest {
	defer f.nest()()
	groups := [][]findTest{nil}
	for len(f.args) > 0 && !f.at(")") {
		if f.at("-o", "-or") {
			f.next()
			f.hasChoices = true
			groups = append(groups, nil)
		} else {
			groups[len(groups)-1] = append(groups[len(groups)-1], f.primary())
		}
	}
	return func(e *findEntry) bool {
		return slices.ContainsFunc(groups, func(tests []findTest) bool {
			return !slices.ContainsFunc(tests, func(test findTest) bool { return !test(e) })
		})
	}
}

func (f *finder) primary() findTest {
	arg := f.next()
	f.isPlain = f.isPlain && slices.Contains([]string{"-name", "-type", "-delete", "-exec", "-print", "-print0"}, arg)
	switch arg {
	case "(":
		test := f.alternatives()
		f.next()
		return test
	case "!", "-not":
		defer f.nest()()
		name, test := f.name, f.primary()
		f.name = name
		return func(e *findEntry) bool { return !test(e) }
	case "-name", "-iname":
		pattern, style := f.next(), paths.Style{FoldCase: arg == "-iname"}
		f.narrowed = f.narrowed || pattern != "*"
		if arg == "-name" {
			f.name, f.isPlain = pattern, f.isPlain && f.name == ""
		}
		return func(e *findEntry) bool { return style.Like(pattern, paths.Base(e.path)) }
	case "-path", "-wholename", "-ipath":
		pattern := f.next()
		f.narrowed = true
		style := paths.Style{FoldCase: arg == "-ipath"}
		return func(e *findEntry) bool { return style.Like(pattern, e.path) }
	case "-type":
		kind := f.next()
		f.unsure = f.unsure || kind != "f" && kind != "d"
		f.narrowed = f.narrowed || kind == "d" && slices.Contains(f.args, "-delete") // which spares a full folder
		return func(e *findEntry) bool { return e.isDir == (kind == "d") }
	case "-empty": // nothing that is empty can be lost or leaked
		f.narrowed = true
		return func(*findEntry) bool { return false }
	case "-prune":
		return func(e *findEntry) bool { e.pruned = true; return true }
	case "-mindepth":
		f.minDepth, _ = strconv.Atoi(f.next())
	case "-maxdepth":
		f.maxDepth, _ = strconv.Atoi(f.next())
		f.narrowed = true
	case "-print", "-print0", "-delete":
		return f.action(arg)
	case "-exec", "-execdir":
		words := []string{"-exec"}
		for len(f.args) > 0 && !f.at(";", "+") {
			words = append(words, f.next())
		}
		f.next()
		return f.action(words...)
	case "-a", "-and", "-depth", "-xdev", "-mount", "-follow", "-true":
	default:
		f.unsure = true
	}
	return func(*findEntry) bool { return true }
}

func (f *finder) action(words ...string) findTest {
	action := &findAction{words: words}
	f.actions = append(f.actions, action)
	return func(e *findEntry) bool {
		action.paths = append(action.paths, e.path)
		return true
	}
}

// unlisted stands for the matches that are not known one by one.
func (f *finder) unlisted(root string) string {
	name := f.name
	if f.hasChoices {
		name = ""
	}
	if !f.isPlain || name == "" {
		name += unknown.Opaque("…")
	}
	return root + effects.Everything + "/" + name
}

func (f *finder) give(path string) {
	for _, action := range f.actions {
		action.paths = append(action.paths, path)
	}
}
