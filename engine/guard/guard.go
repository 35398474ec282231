// Package guard reads a guard's YAML file and compiles it.
package guard

import (
	"strings"
	"sync"
	"unicode"

	"gopkg.in/yaml.v3"

	"guardctl/engine/internal/expr"
	"guardctl/engine/internal/lists"
	"guardctl/engine/internal/vocab"
	"guardctl/internal/paths"
	"guardctl/internal/yamlfile"
)

// Selectors are the fields that say what a guard looks at.
var Selectors = []string{"commands", "reads", "writes", "deletes", "tools"}

// Fields are all the fields of a guard.
var Fields = append([]string{
	"title", "prevents", "incidents", "mode", "onFailure", "priority", "let", "match", "keep", "keepIfFits", "tell",
	"reason", "instead", "examples",
}, Selectors...)

// Guard is a guard's file.
type Guard struct {
	Compiled
	*yamlfile.File
	Title, Prevents        string
	Incidents              []string
	Blocked, Kept, Allowed []Example
	Nodes                  map[string]*yaml.Node // each top-level field's value

	lists     *lists.Lists
	compiling sync.Mutex // several policies may share a guard
	compiled  bool
}

// Parse reads a guard, all but its expressions. It always returns one: look at its Problems.
func Parse(id, path, text string, shared *lists.Lists) *Guard {
	g := &Guard{
		Compiled: Compiled{ID: id, Mode: Deny, Selectors: map[string][]string{}},
		File:     yamlfile.Parse(path, text),
		lists:    shared,
	}
	top := yamlfile.Position{Line: 1, Column: 1}
	if g.Root == nil {
		if len(g.Problems) == 0 {
			g.Report(top, "the file is empty")
		}
		return g
	}
	g.Nodes = g.Fields(g.Root, "a guard", Fields)
	for _, required := range []string{"prevents", "match", "reason", "examples"} {
		node := g.Nodes[required]
		if yamlfile.IsNull(node) || node.Kind == yaml.ScalarNode && strings.TrimSpace(node.Value) == "" {
			g.Report(top, "%s is required", required)
		}
	}
	g.Title = strings.TrimSpace(g.Text(g.Nodes["title"], "title"))
	g.Prevents = strings.TrimSpace(g.Text(g.Nodes["prevents"], "prevents"))
	g.Incidents = g.Texts(g.Nodes["incidents"], "incidents")
	g.Priority = g.Int(g.Nodes["priority"], "priority")
	if g.Keeps() {
		g.Mode = Keep
	} else if g.Nodes["tell"] != nil {
		g.Report(yamlfile.At(g.Nodes["tell"]), "tell goes only with keep or keepIfFits")
	}
	if mode := g.OneOf(g.Nodes["mode"], "mode", Modes...); mode != "" {
		g.Mode = Mode(mode)
	}
	if g.OneOf(g.Nodes["onFailure"], "onFailure", "pass", "deny") == "deny" {
		g.FailsClosed = g.Mode == Off
		if !g.FailsClosed {
			g.Report(yamlfile.At(g.Nodes["onFailure"]),
				"onFailure: deny needs mode: off, because only a guard that a person switched on may deny by failing")
		}
	}
	for _, kind := range Selectors {
		g.selector(kind)
	}
	g.examples(g.Nodes["examples"])
	return g
}

// Keeps reports whether the guard names anything to copy.
func (g *Guard) Keeps() bool { return g.Nodes["keep"] != nil || g.Nodes["keepIfFits"] != nil }

func (g *Guard) selector(kind string) {
	items := yamlfile.Items(g.Nodes[kind])
	if g.Nodes[kind] != nil && len(items) == 0 {
		g.Report(yamlfile.At(g.Nodes[kind]), "%s is empty, so it selects nothing", kind)
	}
	for _, item := range items {
		pattern := strings.TrimSpace(g.Text(item, "each item of "+kind))
		name, isList := strings.CutPrefix(pattern, "$")
		_, defined := g.lists.Definitions[name]
		switch {
		case isList && kind == "commands":
			g.Report(yamlfile.At(item), "commands cannot take a list; spell the programs out")
		case isList && !defined:
			g.Report(yamlfile.At(item), "there is no list of %s called %q%s", kind, name,
				yamlfile.Suggest(name, g.lists.Names()))
		case !paths.ValidGlob(pattern) || strings.ContainsFunc(pattern, unicode.IsControl):
			g.Report(yamlfile.At(item), "%q is not a valid pattern", pattern)
		case kind == "commands" && strings.Contains(pattern, " -"):
			g.Report(yamlfile.At(item), "commands takes a program and its subcommands; test flags in match, with cmd.has")
		case kind == "commands": // a program is known by its name, from whichever folder it is run
			program, _, _ := strings.Cut(pattern, " ")
			g.Selectors[kind] = append(g.Selectors[kind], paths.Base(program)+pattern[len(program):])
		default:
			g.Selectors[kind] = append(g.Selectors[kind], pattern)
		}
	}
}

// Compile compiles the guard's expressions, once, and returns the result.
func (g *Guard) Compile() *Compiled {
	g.compiling.Lock()
	defer g.compiling.Unlock()
	if !g.compiled && g.Root != nil {
		g.compile()
	}
	g.compiled = true
	if g.Broken == "" && len(g.Problems) > 0 {
		g.Broken = g.Problems[0].Error()
	}
	return &g.Compiled
}

func (g *Guard) compile() {
	bindsFile := g.Nodes["reads"] != nil || g.Nodes["writes"] != nil || g.Nodes["deletes"] != nil
	compiler := vocab.NewCompiler(g.lists, bindsFile || g.Nodes["commands"] != nil, bindsFile)
	report := func(node *yaml.Node, mistakes []expr.Mistake) {
		for _, mistake := range mistakes {
			g.Report(g.Within(node, mistake.Offset), "%s", mistake.Message)
		}
	}
	template := func(node *yaml.Node, what string) expr.Template {
		compiled, mistakes := compiler.Template(g.Text(node, what))
		report(node, mistakes)
		return compiled
	}
	const maxLets = 100
	for i, pair := range g.Pairs(g.Nodes["let"], "let") {
		if i == maxLets {
			g.Report(yamlfile.At(pair.Key), "let is past the limit of %d names", maxLets)
			break
		}
		value, mistakes := compiler.Let(pair.Key.Value, g.Text(pair.Value, pair.Key.Value))
		report(pair.Value, mistakes)
		g.Lets = append(g.Lets, expr.Let{Name: pair.Key.Value, Expr: value})
	}
	field := func(name string, compile func(string) (*expr.Expr, []expr.Mistake)) *expr.Expr {
		if yamlfile.IsNull(g.Nodes[name]) {
			return nil
		}
		compiled, mistakes := compile(g.expression(name))
		report(g.Nodes[name], mistakes)
		return compiled
	}
	g.Match, g.Tell = field("match", compiler.Condition), field("tell", compiler.Condition)
	g.Keep, g.KeepIfFits = field("keep", compiler.Objects), field("keepIfFits", compiler.Objects)
	g.Reason = template(g.Nodes["reason"], "reason")
	for _, item := range yamlfile.Items(g.Nodes["instead"]) {
		g.Instead = append(g.Instead, template(item, "each item of instead"))
	}
}

// expression gives a field's CEL. YAML reads an unquoted `[file]` as a list, which means the same.
func (g *Guard) expression(name string) string {
	if node := yamlfile.Resolve(g.Nodes[name]); node.Kind == yaml.SequenceNode && strings.HasPrefix(name, "keep") {
		return "[" + strings.Join(g.Texts(node, name), ", ") + "]"
	}
	return g.Text(g.Nodes[name], name)
}

// Clauses takes the guard's match apart, for the validator to force each piece.
func (g *Guard) Clauses() ([]expr.Clause, error) {
	return vocab.NewCompiler(g.lists, true, true).Clauses(g.Nodes["match"].Value)
}
