package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"guardctl/cmd/internal/report"
	"guardctl/engine"
	"guardctl/engine/agent"
)

type explanation struct {
	Decision engine.Outcome   `json:"decision"`
	Message  string           `json:"message,omitempty"`
	Effects  []engine.Effect  `json:"effects"`
	Guards   []engine.Run     `json:"guards"`
	Findings []engine.Finding `json:"findings"`
	Keeps    []engine.Keep    `json:"keeps"`
	Failures []engine.Failure `json:"failures"`
}

func explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain ['COMMAND']",
		Short: "Show how a call would be judged, without running it",
		Long: "Shows the effects found, the guards that ran, the facts that they asked for, and the decision.\n" +
			"With no command it reads a hook payload from standard input.",
		Example: "  guardctl explain 'git push --force origin main'\n" +
			"  guardctl explain --powershell 'Get-Content .env'\n" +
			`  echo '{"tool_name":"Read","tool_input":{"file_path":".env"}}' | guardctl explain`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	asJSON, powershell := jsonFlag(cmd), cmd.Flags().Bool("powershell", false, "read the command as PowerShell")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		request, err := requestToExplain(args, *powershell)
		if err != nil {
			return err
		}
		policy := engine.Load(optionsFor(request.Cwd))
		warnOfProblems(policy)
		e := explain(policy, request)
		if *asJSON {
			return stdout().JSON(e)
		}
		e.print(stdout())
		return nil
	}
	return cmd
}

func requestToExplain(args []string, powershell bool) (agent.Request, error) {
	cwd := options().Dir
	if len(args) == 1 {
		call := engine.Call{Tool: "Bash", Input: map[string]any{"command": args[0]}, Cwd: cwd}
		if powershell {
			call.Tool = "PowerShell"
		}
		return agent.Request{Cwd: cwd, Calls: []engine.Call{call}}, nil
	}
	var data []byte
	if !report.IsTerminal(os.Stdin) {
		data, _ = io.ReadAll(io.LimitReader(os.Stdin, agent.MaxPayload+1)) // a payload cut short fails to parse
	}
	if len(data) == 0 {
		return agent.Request{}, errors.New("give a command in quotes, or pipe in a hook payload")
	}
	return agent.Parse(data, "", cwd)
}

func explain(policy *engine.Policy, request agent.Request) explanation {
	view := engine.NewView(policy.Options)
	view.Trace = true
	d := policy.DecideAll(view, request.Calls)
	trace := cmp.Or(d.Trace, &engine.Trace{})
	return explanation{
		Decision: d.Outcome(), Message: d.Message(""), Effects: orEmpty(trace.Effects), Guards: orEmpty(trace.Runs),
		Findings: orEmpty(d.Findings), Keeps: orEmpty(d.Keeps), Failures: orEmpty(d.Failures),
	}
}

// orEmpty makes a list that JSON prints as [] and not as null.
func orEmpty[T any](list []T) []T { return append([]T{}, list...) }

func (e explanation) print(out *report.Printer) {
	section := func(title string, rows [][]report.Cell) {
		const most = 40
		out.Line(report.Bold, "%s", title)
		out.Table("  ", nil, rows[:min(len(rows), most)])
		if len(rows) == 0 {
			out.Line(report.Dim, "  none")
		} else if len(rows) > most {
			out.Line(report.Dim, "  and %d more; --json has them all", len(rows)-most)
		}
	}
	var effects, runs, copies [][]report.Cell
	for _, effect := range e.Effects {
		if effect.Depth > 0 {
			effect.What = strings.Repeat("  ", effect.Depth-1) + "→ " + effect.What
		}
		detail := report.Cell{Text: strings.TrimSpace(effect.Origin + " " + effect.Detail), Style: report.Dim}
		effects = append(effects, []report.Cell{report.Text(effect.Kind), report.Text(effect.What), detail})
	}
	for _, run := range e.Guards {
		facts := report.Cell{Text: strings.Join(run.Facts, ", "), Style: report.Dim}
		runs = append(runs,
			[]report.Cell{report.Verdict(run.Result), report.Text(run.Guard), report.Text(run.Subject), facts})
	}
	for _, keep := range e.Keeps {
		for _, file := range keep.Files {
			copies = append(copies, []report.Cell{report.Text(keep.Guard), report.Text(report.Path(file.Path))})
		}
		for _, ref := range keep.Refs {
			copies = append(copies, []report.Cell{report.Text(keep.Guard), report.Text(ref.Name)})
		}
	}
	section("Effects", effects)
	section("Guards that ran, and the facts that they asked for", runs)
	if len(copies) > 0 && e.Decision != engine.Deny {
		section("What the hook would keep a copy of", copies)
	}
	for _, failure := range e.Failures {
		out.Line(report.Red, "  %s failed: %s", failure.Guard, failure.Message)
	}
	out.Line(report.Verdict(string(e.Decision)).Style, "Decision: %s", e.Decision)
	out.Block("  ", e.Message)
}
