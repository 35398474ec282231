// Command guardctl stops a coding agent just before it does damage.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"guardctl/cmd/internal/report"
	"guardctl/cmd/internal/version"
	"guardctl/engine"
	"guardctl/internal/display"
)

func main() { os.Exit(run(os.Args[1:])) }

// exitStatus ends a command that has already said what went wrong.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func run(args []string) int {
	// The hook runs before every tool call, so it does not wait for the other commands to be built.
	if len(args) > 0 && args[0] == "hook" && !asksForHelp(args) {
		runHook(args[1:])
		return 0
	}
	root := rootCommand()
	root.SetArgs(args)
	err := root.Execute()
	var status exitStatus
	if err != nil && !errors.As(err, &status) {
		report.To(os.Stderr).Block("", "guardctl: "+err.Error())
		status = 1
	}
	return int(status)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "guardctl",
		Short: "Stop a coding agent just before it does damage",
		Long: "guardctl works out what an agent's tool call would really destroy or leak. It keeps a copy where that\n" +
			"makes the call safe, and otherwise denies it with a safe way to the same goal.",
		Example:       "  guardctl explain 'git push --force origin main'\n  guardctl install\n  guardctl doctor",
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Setting up:", []*cobra.Command{installCommand(), uninstallCommand(), doctorCommand(), hookCommand()}},
		{"Living with it:", []*cobra.Command{explainCommand(), undoCommand(), allowCommand(), logCommand(), listCommand()}},
		{"Policy:", []*cobra.Command{
			initCommand(), enableCommand(), disableCommand(), trustCommand(), packCommand(), checkCommand(),
		}},
		{"Writing guards:", []*cobra.Command{newCommand(), validateCommand(), replayCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	root.AddCommand(&cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		Run: func(*cobra.Command, []string) { fmt.Println("guardctl", version.String()) },
	})
	return root
}

// Tests replace this, since no variable or flag may move the system's layer.
var optionsFor = engine.DefaultOptions

func options() engine.Options {
	cwd, _ := os.Getwd() // with none there is no project, and the rest still works
	return optionsFor(cwd)
}

// uncached is for the commands that promise to write nothing.
func uncached() engine.Options {
	o := options()
	o.CacheDir = ""
	return o
}

func stdout() *report.Printer { return report.To(os.Stdout) }

func warnOfProblems(policy *engine.Policy) {
	for _, problem := range policy.Problems() {
		report.To(os.Stderr).Line(report.Yellow, "guardctl: %s", problem.Message)
	}
}

func jsonFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }

func completeGuards(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	var ids []string
	for _, g := range engine.Load(options()).Guards() {
		ids = append(ids, cobra.CompletionWithDesc(display.Printable(g.ID), display.Printable(g.Title)))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

func completeFlag(cmd *cobra.Command, flag string, choices ...string) {
	complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc(flag, complete) // the flag is there
}
