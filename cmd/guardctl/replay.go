package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"guardctl/cmd/internal/replay"
	"guardctl/cmd/internal/report"
	"guardctl/engine"
	"guardctl/engine/guard"
	"guardctl/engine/validate"
	"guardctl/internal/clients"
	"guardctl/internal/paths"
)

const stateCaveat = "Files and git state were read from the disk as it is today, not as it was when each call was made."

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay [FILE|FOLDER...]",
		Short: "See what the policy would have stopped in past sessions",
		Long: "Judges recorded calls: your Claude Code transcripts by default, subagents' too, or JSON Lines\n" +
			"with tool_name and tool_input (- is standard input). It runs none of them and writes nothing.",
		Example: "  guardctl replay\n  guardctl replay --guard .guardctl/guards/use-pnpm.yaml\n" +
			"  guardctl replay --guard 'strict/*' calls.jsonl --json",
	}
	asJSON := jsonFlag(cmd)
	only := cmd.Flags().StringArray("guard", nil, "only this guard, switched on: a file, an id or a glob")
	samples := cmd.Flags().Int("samples", 5, "how many calls to show for each guard")
	cmd.RunE = func(_ *cobra.Command, inputs []string) error {
		policy, err := policyToReplay(*only)
		if err != nil {
			return err
		}
		files, err := transcripts(inputs, policy.Options.Home)
		if err != nil {
			return err
		}
		result, err := replayFiles(policy, files, *samples)
		if err != nil {
			return err
		}
		if *asJSON {
			return stdout().JSON(struct {
				replay.Result
				Note string `json:"note"`
			}{result, stateCaveat})
		}
		printReplay(result)
		return nil
	}
	return cmd
}

func policyToReplay(only []string) (*engine.Policy, error) {
	policy := engine.Load(uncached())
	if len(only) == 0 {
		warnOfProblems(policy)
		return policy, nil
	}
	var guards []*guard.Guard
	for _, name := range only {
		wider, found, err := validate.Find(policy, name)
		policy = wider
		if errors.Is(err, fs.ErrNotExist) {
			found = slices.DeleteFunc(policy.Guards(), func(g *guard.Guard) bool { return !paths.Like(name, g.ID) })
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s is not a guard's file, id or glob", name)
		}
		guards = append(guards, found...)
	}
	for _, g := range guards {
		if g.Compile().Broken != "" {
			return nil, errors.New(g.Broken)
		}
	}
	return policy.Only(guards...), nil
}

func transcripts(inputs []string, home string) ([]string, error) {
	if len(inputs) == 0 {
		claude := clients.Named(clients.All(os.Environ(), home, ""), "claude")
		inputs = []string{filepath.Join(claude.Folder, "projects")}
		if _, err := os.Stat(inputs[0]); err != nil {
			return nil, fmt.Errorf("there are no Claude Code transcripts in %s; name a JSON Lines file of calls", inputs[0])
		}
	}
	var files []string
	for _, input := range inputs {
		if info, err := os.Stat(input); err != nil || !info.IsDir() {
			files = append(files, input)
			continue
		}
		err := fs.WalkDir(os.DirFS(input), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && filepath.Ext(path) == ".jsonl" {
				files = append(files, filepath.Join(input, path))
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func replayFiles(policy *engine.Policy, files []string, samples int) (replay.Result, error) {
	debug.SetGCPercent(400) // little stays alive, so the default would collect hundreds of times a second
	run := replay.Start(policy, policy.Options.Dir, samples)
	if report.IsTerminal(os.Stderr) {
		defer showProgress(run)()
	}
	for _, name := range files {
		file, err := os.Stdin, error(nil)
		if name != "-" {
			file, err = os.Open(name)
		}
		if err == nil {
			err = errors.Join(run.Feed(file), file.Close())
		}
		if err != nil {
			run.Wait()
			return replay.Result{}, err
		}
	}
	return run.Wait(), nil
}

// showProgress counts on the terminal until the returned function is called.
func showProgress(run *replay.Replay) func() {
	stop := make(chan struct{})
	go func() {
		for ticks := time.Tick(100 * time.Millisecond); ; {
			select {
			case <-ticks:
				fmt.Fprintf(os.Stderr, "\r%d calls…", run.Seen.Load())
			case stop <- struct{}{}:
				return
			}
		}
	}()
	return func() {
		<-stop
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
}

func printReplay(result replay.Result) {
	out := stdout()
	out.Line(report.Bold, "%s: %d denied, %d asked about (%.3f%%)", report.Count(result.Calls, "call"), result.Denied,
		result.Asked, 100*result.Rate)
	if result.Kept > 0 {
		out.Line(report.Plain, "%s would pass once a copy is kept", report.Count(result.Kept, "call"))
	}
	var rows [][]report.Cell
	for _, tally := range result.Guards {
		row := []report.Cell{
			report.Text(tally.Matches + tally.Kept + tally.Failures),
			report.Verdict(string(tally.Mode)),
			report.Text(tally.Guard),
		}
		for _, sample := range tally.Samples {
			rows, row = append(rows, append(row, report.Text(sample))), make([]report.Cell, 3)
		}
		if len(tally.Samples) == 0 {
			rows = append(rows, row)
		}
	}
	out.Table("  ", nil, rows)
	if result.Damaged > 0 {
		out.Line(report.Yellow, "Skipped %s.", report.Count(result.Damaged, "damaged line"))
	}
	out.Line(report.Dim, stateCaveat)
}
