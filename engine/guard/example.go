package guard

import (
	"encoding/json"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"guardctl/internal/yamlfile"
)

// Example is a call that a guard must block, keep or allow, and the state that it is made in.
type Example struct {
	yamlfile.Position
	Tool  string
	Input map[string]any
	Given Given
}

func (e Example) String() string {
	if command, ok := e.Input["command"].(string); ok {
		return strings.TrimSpace(command)
	}
	path, _ := e.Input["file_path"].(string)
	return strings.TrimSpace(e.Tool + " " + path)
}

// Large, as a file's text in a given, makes a file that is too large to keep a copy of.
const Large = "<large>"

// Given describes a repository and a home folder.
type Given struct {
	Files    map[string]map[string]string // for each of GivenFiles, text by path
	Settings map[string]string            // for each of GivenSettings, its value
}

// The fields of examples, of one example, and of a given.
var (
	ExamplesFields = []string{"given", "blocked", "kept", "allowed"}
	ExampleFields  = []string{
		"run", "powershell", "read", "write", "content", "edit", "old", "new", "tool_name", "tool_input", "given",
	}
	// GivenFiles are listed in the order in which they are applied.
	GivenFiles = []string{
		"committed", "unpushed", "stashed", "staged", "conflicted", "modified", "untracked", "home", "aliases",
		"env", "ownStashed", "changed", "written", "links",
	}
	GivenSettings = []string{"branch", "defaultBranch", "unpushedBranch", "ownBranch", "hook", "remoteURL"}
)

func (g *Guard) examples(node *yaml.Node) {
	if yamlfile.IsNull(node) {
		return
	}
	fields := g.Fields(node, "examples", ExamplesFields)
	shared := g.given(fields["given"], Given{})
	read := func(name string, isRequired bool) (examples []Example) {
		for _, item := range yamlfile.Items(fields[name]) {
			examples = append(examples, g.example(item, shared))
		}
		if len(examples) == 0 && isRequired {
			g.Report(yamlfile.At(node), "examples.%s needs at least one example", name)
		}
		return examples
	}
	// A guard that keeps only what fits may have nothing to deny.
	g.Blocked = read("blocked", g.Nodes["keepIfFits"] == nil || g.Nodes["keep"] != nil)
	g.Kept, g.Allowed = read("kept", g.Keeps()), read("allowed", true)
	if len(g.Kept) > 0 && !g.Keeps() {
		g.Report(g.Kept[0].Position, "examples.kept goes only with keep or keepIfFits")
	}
}

func (g *Guard) example(node *yaml.Node, shared Given) Example {
	example := Example{Position: yamlfile.At(node), Given: shared}
	if node.Kind == yaml.ScalarNode {
		example.Tool, example.Input = "Bash", map[string]any{"command": node.Value}
		return example
	}
	if len(node.Content) == 2 && strings.Contains(node.Content[0].Value, " ") {
		g.Report(example.Position, `YAML reads this command as a mapping because it holds ": "; put it in quotes`)
		return example
	}
	fields := g.Fields(node, "an example", ExampleFields)
	text := func(name string) string { return g.Text(fields[name], name) }
	forms := 0
	form := func(field, tool string, input map[string]any) {
		if fields[field] != nil {
			forms++
			example.Tool, example.Input = tool, input
		}
	}
	form("run", "Bash", map[string]any{"command": text("run")})
	form("powershell", "PowerShell", map[string]any{"command": text("powershell")})
	form("read", "Read", map[string]any{"file_path": text("read")})
	form("write", "Write", map[string]any{"file_path": text("write"), "content": text("content")})
	form("edit", "Edit", map[string]any{"file_path": text("edit"), "old_string": text("old"), "new_string": text("new")})
	form("tool_name", text("tool_name"), g.toolInput(fields["tool_input"]))
	if forms != 1 {
		g.Report(example.Position, "an example needs exactly one of run, powershell, read, write, edit and tool_name")
	}
	goesWith := map[string]string{"content": "write", "old": "edit", "new": "edit", "tool_input": "tool_name"}
	for field, needs := range goesWith {
		if fields[field] != nil && fields[needs] == nil {
			g.Report(yamlfile.At(fields[field]), "%s goes only with %s", field, needs)
		}
	}
	example.Given = g.given(fields["given"], shared)
	return example
}

// toolInput reads an input by way of JSON, so that it has the types of a real payload.
func (g *Guard) toolInput(node *yaml.Node) map[string]any {
	input := map[string]any{}
	if yamlfile.IsNull(node) {
		return input
	}
	var written map[string]any
	err := node.Decode(&written)
	if err == nil {
		var data []byte
		if data, err = json.Marshal(written); err == nil {
			err = json.Unmarshal(data, &input)
		}
	}
	if err != nil {
		g.Report(yamlfile.At(node), "tool_input must be a mapping that JSON can hold: %v", err)
	}
	return input
}

// given reads a given, on top of the one that the examples share.
func (g *Guard) given(node *yaml.Node, shared Given) Given {
	given := Given{Files: map[string]map[string]string{}, Settings: map[string]string{}}
	maps.Copy(given.Settings, shared.Settings)
	for kind, files := range shared.Files {
		given.Files[kind] = maps.Clone(files)
	}
	for kind, value := range g.Fields(node, "given", slices.Concat(GivenFiles, GivenSettings)) {
		if slices.Contains(GivenSettings, kind) {
			name := g.Text(value, kind)
			given.Settings[kind] = name
			if kind != "remoteURL" && !isSafePath(name) || strings.HasPrefix(name, "-") {
				g.Report(yamlfile.At(value), "%q is not a valid name", value.Value)
			}
			continue
		}
		if given.Files[kind] == nil {
			given.Files[kind] = map[string]string{}
		}
		for _, pair := range g.Pairs(value, kind) {
			path, content := pair.Key.Value, g.Text(pair.Value, "a file's content")
			if !isSafePath(path) || kind == "links" && !isSafePath(content) {
				g.Report(yamlfile.At(pair.Key),
					"given takes only relative paths that stay inside the example's folder and out of .git")
			}
			given.Files[kind][path] = content
		}
	}
	return given
}

// isSafePath also refuses the other names by which Windows and macOS reach .git.
func isSafePath(path string) bool {
	invisible := func(r rune) bool {
		return r < ' ' || 0x200c <= r && r <= 0x206f && r != '’' && r != '–' || r == 0xfeff
	}
	isGitFolder := func(name string) bool {
		return strings.TrimRight(name, ". ") == ".git" || strings.HasPrefix(name, "git~")
	}
	isPlain := !strings.ContainsAny(path, `\:`) && !strings.ContainsFunc(path, invisible)
	return fs.ValidPath(path) && path != "." && isPlain &&
		!slices.ContainsFunc(strings.Split(strings.ToLower(path), "/"), isGitFolder)
}
