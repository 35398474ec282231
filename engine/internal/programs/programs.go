// Package programs holds what is known about command-line programs and MCP tools: how each takes its flags,
// and what it does with its operands. The knowledge is in YAML files, whose format docs/programs.md gives.
package programs

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"guardctl/internal/paths"
	"guardctl/internal/patterns"
	"guardctl/internal/yamlfile"
)

// Program describes a program, or one of its subcommands. A yaml tag makes a field part of the format,
// and an "is" tag says what the loader accepts for it.
type Program struct {
	Name        string
	Flags       string `yaml:"flags" is:"flags"` // "-f --force, -o --output=": spellings, and "=" for a value
	Style       string `yaml:"style" is:"go powershell cmd pairs"`
	Abbreviates bool   `yaml:"abbreviates"`
	OwnFlags    bool   `yaml:"ownFlags"`
	EitherSlash bool   `yaml:"eitherSlash"`
	FlagsEnd    int    `yaml:"flagsEnd"`
	PassesFlags bool   `yaml:"passesFlags"`
	Positions   string `yaml:"positions" is:"flags"`
	LastWins    string `yaml:"lastWins" is:"flags"`
	Chdir       string `yaml:"chdir" is:"selection"`
	Inert       string `yaml:"inert" is:"condition"`
	Quiet       string `yaml:"quiet" is:"condition"`
	Builtins    string `yaml:"builtins" is:"flags"`
	Model       string `yaml:"model" is:"model"`
	// Means says which flags play a role that a model or a verb knows, such as "backup".
	Means map[string]string `yaml:"means"`
	// Calls maps the function names of an interpreter's language to what they do.
	Calls map[string]string `yaml:"calls"`

	// Custom is set for a description that is not built in. Replaces names the built-in one that it would hide.
	Custom   bool
	Replaces string
	Typed    string // the first word of each of its aliases

	Does []Rule
	// Source is where the description stands. It is no part of its meaning, and is not cached.
	Source struct {
		Path string
		yamlfile.Position
	}

	once  sync.Once
	specs map[string]*flagSpec
}

// Rule is one thing that a program does. It has one verb, which holds a selection of words: see Parsed.Select.
type Rule struct {
	Prints   string `yaml:"prints" is:"verb"`
	Uploads  string `yaml:"uploads" is:"verb"`
	Writes   string `yaml:"writes" is:"verb"`
	Appends  string `yaml:"appends" is:"verb"`
	Edits    string `yaml:"edits" is:"verb"`
	Deletes  string `yaml:"deletes" is:"verb"`
	Copies   string `yaml:"copies" is:"verb"`
	Moves    string `yaml:"moves" is:"verb"`
	Packs    string `yaml:"packs" is:"verb"`
	Patches  string `yaml:"patches" is:"verb"`
	Loads    string `yaml:"loads" is:"verb"`
	Runs     string `yaml:"runs" is:"verb"`
	Shell    string `yaml:"shell" is:"verb"`
	Tasks    string `yaml:"tasks" is:"verb"`
	Code     string `yaml:"code" is:"verb"`
	SQL      string `yaml:"sql" is:"verb"`
	SQLFile  string `yaml:"sqlFile" is:"verb"`
	Database string `yaml:"database" is:"verb"`
	Env      string `yaml:"env" is:"verb"`
	Says     string `yaml:"says" is:"output"`
	Saves    string `yaml:"saves" is:"output"` // what content of a git checkout it puts somewhere safe

	When      string `yaml:"when" is:"condition"`
	Needs     string `yaml:"needs" is:"condition"`
	Unless    string `yaml:"unless" is:"condition"`
	Otherwise bool   `yaml:"otherwise"`
	Perhaps   string `yaml:"perhaps" is:"condition"`
	Match     string `yaml:"match" is:"regexp"`
	As        string `yaml:"as" is:"output"`
	Recursive string `yaml:"recursive" is:"condition"`
	Within    string `yaml:"within" is:"selection"`
	To        string `yaml:"to" is:"selection"`
	Of        string `yaml:"of" is:"selection"`
	Keeps     string `yaml:"keeps" is:"condition"`
	Mirrors   string `yaml:"mirrors" is:"condition"`
	Text      string `yaml:"text" is:"selection"`
	From      string `yaml:"from" is:"selection"`
	Format    string `yaml:"format" is:"json composer nx toml mise make just task folder"`
	Field     string `yaml:"field" is:"output"`
	With      string `yaml:"with" is:"selection"`
	Where     string `yaml:"where" is:"host container"`
	Dialect   string `yaml:"dialect" is:"powershell cmd encoded mysql file printed text"`
}

// Applies reports whether the rule's conditions hold for a command.
func (r *Rule) Applies(p *Parsed) bool {
	return (r.When == "" || p.Any(r.When)) && (r.Needs == "" || p.Any(r.Needs)) && !p.Any(r.Unless)
}

// Pick applies the rule's Match and As to a word.
func (r *Rule) Pick(word string) (string, bool) {
	if r.Match == "" {
		return word, true
	}
	pattern, _ := patterns.Regexp(r.Match) // checked as it loads
	match := pattern.FindStringSubmatchIndex(word)
	if match == nil || r.As == "" && pattern.NumSubexp() == 0 {
		return word, match != nil
	}
	return string(pattern.ExpandString(nil, cmp.Or(r.As, "$1"), word, match)), true
}

// Tool starts the name of an MCP tool's description. Under that name alone stands the list of all such names.
const Tool = "tool:"

// IsTool reports whether it describes a tool, whose flags are the fields of its input.
func (p *Program) IsTool() bool { return strings.HasPrefix(p.Name, Tool) }

// Find looks a name up in one set of descriptions. A tool is found by its glob.
func Find(name string, get func(key string) *Program) *Program {
	if !strings.HasPrefix(name, Tool) {
		return get(name)
	}
	if index := get(Tool); index != nil {
		for glob := range strings.FieldsSeq(index.Builtins) {
			if paths.Like(strings.ToLower(glob), strings.ToLower(name)) {
				return get(glob)
			}
		}
	}
	return nil
}

// Named finds the description for a program's file name, which may end in an extension or a version.
func Named(name string, describe func(string) *Program) (string, *Program) {
	for _, extension := range []string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, extension)
	}
	program := describe(name)
	if unversioned := strings.TrimRight(name, "0123456789."); program == nil && unversioned != name {
		program = describe(unversioned) // python3.12
	}
	if family, _, found := strings.Cut(name, "."); program == nil && found {
		program = describe(family + ".*") // mkfs.ext4
	}
	return name, program
}

// Hides says how the description could hide a call from a guard, or is "" when it can only reveal effects.
func (p *Program) Hides(isGuarded func(program string) bool) string {
	program, _, isSubcommand := strings.Cut(p.Name, " ")
	changesParsing := isSubcommand || p.FlagsEnd > 0 || p.PassesFlags || p.EitherSlash ||
		p.Flags+p.Style+p.Positions+p.LastWins+p.Inert+p.Chdir != ""
	switch {
	case p.Replaces != "":
		return "it describes " + p.Replaces + " anew"
	case p.Model != "":
		return "it makes " + p.Name + " work like a command that guardctl follows itself"
	case slices.ContainsFunc(p.Does, func(rule Rule) bool { return rule.Saves != "" }):
		return "it says that " + p.Name + " saves work, which would excuse a later loss"
	case p.decidesTests():
		return "it says what " + p.Name + " prints or finds, by which a later step could be taken never to run"
	case changesParsing && slices.ContainsFunc(strings.Fields(strings.ToLower(p.Typed+program)), isGuarded):
		return "it changes how the guarded command " + p.Name + " is read"
	}
	return ""
}

func (p *Program) decidesTests() bool {
	says := func(rule Rule) bool { return rule.Says != "" }
	return p.Means["relays"]+p.Means["finds"]+p.Means["nothing"] != "" || slices.ContainsFunc(p.Does, says)
}
