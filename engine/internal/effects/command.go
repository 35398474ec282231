package effects

import (
	"slices"
	"strings"

	"guardctl/engine/internal/lang/sql"
	"guardctl/engine/internal/lang/texttools"
	"guardctl/engine/internal/programs"
	"guardctl/internal/display"
	"guardctl/internal/paths"
	"guardctl/internal/unknown"
)

// Where says on which machine a command runs or a file lies.
type Where string

// Local facts apply only to Local.
const (
	Local     Where = ""
	OnHost    Where = "host"
	Container Where = "container"
)

// Command is one run of one program.
type Command struct {
	programs.Parsed
	Typed string // the program's name as it was written, without its folder
	Args  []string
	Place
	Index int      // its place in Effects.Commands
	Via   *Command // the wrapper that runs it

	// Inputs are the commands whose output it takes, by a pipe or a substitution.
	Inputs []*Command
	// Saved is the file that all of its output goes to, or nil.
	Saved *Backup
	// Shown is set when its output reaches the model as it is.
	Shown bool
	// Recurses is set when it is a function that calls itself.
	Recurses bool
	// Unresolved is set when the program, or a script that it runs, is not known.
	Unresolved bool
	// Databases are the words that say which database it works on.
	Databases []string

	Runs   Certainty
	Origin *Origin // nil when the call itself spells the command out
	// At is where on the ways through the call it starts, and Choices the values that it takes its variables to have.
	At      *Point
	Choices []int

	// Filter is what it does to the text that it passes on, and nil when it passes none on.
	Filter texttools.Filter

	Exported *Binding
	Input    Text   // on its standard input
	Scripts  []Text // of SQL
	IsMySQL  bool
}

// Main is the program's main name: "docker" for podman and for docker-compose.
func (c *Command) Main() string {
	name, _, _ := strings.Cut(c.Name, " ")
	return name
}

// IsAny reports whether it matches one of some patterns.
func (c *Command) IsAny(patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		_, ok := c.Is(pattern)
		return ok
	})
}

// Is matches a pattern such as "git push", and gives the operands after the pattern's words.
func (c *Command) Is(pattern string) ([]string, bool) {
	program, rest, _ := strings.Cut(pattern, " ")
	if paths.Like(program, c.Main()) {
		return c.After(strings.Fields(rest))
	}
	if c.Typed == c.Main() || !paths.Like(program, c.Typed) {
		return nil, false
	}
	if operands, ok := c.After(strings.Fields(rest)); ok {
		return operands, true
	}
	// The typed name may stand for a subcommand, as docker-compose does.
	return c.After(append([]string{"*"}, strings.Fields(rest)...))
}

// Env gives a variable that the call itself puts in the command's environment.
func (c *Command) Env(name string) (string, bool) {
	for b := c.Exported; b != nil; b = b.Next {
		if b.Name == name {
			return b.Value, !b.IsUnset
		}
	}
	return "", false
}

// Stdin is the text on the command's standard input, where known.
func (c *Command) Stdin() string { return c.Input.OrEmpty() }

// SQL outlines the statements that the command sends to a database.
func (c *Command) SQL() []sql.Statement {
	var scripts []string
	for _, script := range c.Scripts {
		scripts = append(scripts, unknown.Show(script.OrEmpty()))
	}
	return sql.Parse(strings.Join(scripts, "\n;"), c.IsMySQL)
}

// Upstream lists the commands whose output reaches this one, through any number of pipes.
func Upstream(direct []*Command) []*Command {
	const most = 64
	all := slices.Clone(direct[:min(len(direct), most)])
	for i := 0; i < len(all) && len(all) < most; i++ {
		for _, input := range all[i].Inputs {
			if len(all) < most && !slices.Contains(all, input) {
				all = append(all, input)
			}
		}
	}
	return all
}

// String gives the command as a person would type it.
func (c *Command) String() string {
	words := []string{unknown.Show(c.Typed)}
	for _, arg := range c.Args {
		arg = strings.ReplaceAll(arg, programs.ListSeparator, ",")
		if unknown.In(arg) {
			words = append(words, unknown.Show(arg))
		} else {
			words = append(words, display.Quote(arg))
		}
	}
	return strings.Join(words, " ")
}

// PrintsItsWords reports whether it is echo or printf.
func (c *Command) PrintsItsWords() bool {
	return c.Program.Model == "echo" || c.Program.Model == "printf"
}

// Outline is String without the arguments that are free text, which may be a file's content.
func (c *Command) Outline() string {
	const longest = 80
	brief := Command{Typed: c.Typed}
	for _, arg := range c.Args[:min(len(c.Args), 40)] {
		if len(arg) > longest || strings.Contains(arg, "\n") || c.PrintsItsWords() {
			arg = unknown.Opaque("...")
		}
		brief.Args = append(brief.Args, arg)
	}
	return brief.String()
}

// Binding is a list of exported variables, newest first, that commands share.
type Binding struct {
	Name, Value string
	IsUnset     bool
	Next        *Binding
}
