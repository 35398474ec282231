package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"guardctl/cmd/internal/hook"
	"guardctl/cmd/internal/report"
	"guardctl/cmd/internal/store"
	"guardctl/engine"
	"guardctl/internal/disk"
	"guardctl/internal/paths"
)

// undo is one run of the command.
type undo struct {
	list, asJSON, all, diff, forget, prune bool
	to                                     string

	policy *engine.Policy
	store  store.Store
	from   store.Viewpoint
}

func undoCommand() *cobra.Command {
	u := &undo{}
	cmd := &cobra.Command{
		Use:   "undo [ID [PATH...]]",
		Short: "Restore what a call deleted or overwrote",
		Long: "Before a call destroys the only copy of something, and at a session's start, guardctl keeps a copy.\n" +
			"This restores one, or only some paths of it. What it replaces is kept first, so an undo can be undone.\n" +
			"With no id, it lets you pick one of this project's copies.",
		Example: "  guardctl undo --list\n  guardctl undo 3fa9c1 --diff\n  guardctl undo 3fa9c1 notes/plan.md\n" +
			"  guardctl undo 3fa9c1 --to ../recovered",
		ValidArgsFunction: u.complete,
		RunE:              func(_ *cobra.Command, args []string) error { return u.run(args) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&u.list, "list", false, "list this project's copies, newest first; with an id, that copy's files")
	flags.BoolVar(&u.asJSON, "json", false, "list as JSON")
	flags.BoolVar(&u.all, "all", false, "take the copies of every project")
	flags.StringVar(&u.to, "to", "", "write the files under this `folder`, and leave the originals alone")
	flags.BoolVar(&u.diff, "diff", false, "show what a restore would change, with secrets hidden")
	flags.BoolVar(&u.forget, "forget", false, "drop these copies for good, or with no id all of this project's")
	flags.BoolVar(&u.prune, "prune", false, "drop the copies that are past the limits, as the hook has done by itself")
	cmd.MarkFlagsMutuallyExclusive("list", "to", "diff", "forget", "prune")
	cmd.MarkFlagsMutuallyExclusive("json", "to", "diff", "forget", "prune")
	_ = flags.MarkHidden("prune")
	_ = cmd.MarkFlagDirname("to")
	return cmd
}

func (u *undo) open() {
	u.policy = engine.Load(options())
	o := u.policy.Options
	u.store = store.Store{Dir: o.StateDir, Env: o.Env}
	u.from = store.From(o.Dir, o.Home)
}

func (u *undo) run(args []string) error {
	u.open()
	canAsk := report.IsTerminal(os.Stdin) && report.IsTerminal(os.Stdout)
	switch {
	case u.prune:
		return hook.Prune(u.policy)
	case u.forget:
		return u.drop(args, canAsk)
	case len(args) == 0 && (u.list || u.asJSON):
		return u.printCopies()
	case len(args) == 0 && !canAsk:
		return errors.Join(u.printCopies(), errors.New("nothing was restored; name a copy, as in `guardctl undo ID`"))
	}
	record, err := u.choose(args)
	switch {
	case err != nil || record.ID == "":
		return err
	case u.asJSON:
		return stdout().JSON([]listedCopy{listed(record)})
	case u.list:
		u.printFiles(record)
		return nil
	case u.diff:
		return u.printDiff(record)
	}
	return u.restore(record)
}

// copies gives this project's, newest first.
func (u *undo) copies() (mine []store.Record, others int, err error) {
	all, err := u.store.List()
	for _, record := range all {
		if u.all || record.Concerns(u.policy.Project.Root) {
			mine = append(mine, record)
		}
	}
	return mine, len(all) - len(mine), err
}

func (u *undo) complete(_ *cobra.Command, args []string, _ string) (ids []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 && !u.forget {
		return nil, cobra.ShellCompDirectiveDefault
	}
	u.open()
	copies, _, _ := u.copies()
	for _, record := range copies {
		ids = append(ids, cobra.CompletionWithDesc(record.ID, occasion(record)))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// choose gives the copy that the arguments name, narrowed to their paths, or else the one that a person picks.
func (u *undo) choose(args []string) (store.Record, error) {
	if len(args) == 0 {
		return u.pick()
	}
	record, err := u.store.Find(args[0])
	if err != nil || len(args) == 1 {
		return record, err
	}
	var wanted []string
	for _, arg := range args[1:] {
		path := paths.StyleOf(u.from.Dir).Abs(u.from.Dir, arg)
		// Links count only if the path says nothing as it is: one may stand where a deleted folder was.
		if _, err := record.Only([]string{path}); err != nil {
			path = disk.Resolve(path)
		}
		wanted = append(wanted, path)
	}
	return record.Only(wanted)
}

func (u *undo) pick() (store.Record, error) {
	const most = 20
	copies, others, err := u.copies()
	if err != nil {
		return store.Record{}, err
	}
	copies = copies[:min(len(copies), most)]
	if u.printTable(copies, others, true); len(copies) == 0 {
		return store.Record{}, nil
	}
	answer := prompt(fmt.Sprintf("Which one (1-%d, or Enter for none)? ", len(copies)))
	switch number, err := strconv.Atoi(answer); {
	case answer == "":
		return store.Record{}, nil
	case err == nil && number >= 1 && number <= len(copies):
		return copies[number-1], nil
	case len(answer) <= 2:
		return store.Record{}, fmt.Errorf("%q is not one of the numbers", answer)
	}
	return u.store.Find(answer)
}

func prompt(question string) string {
	fmt.Print(question)
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	return strings.TrimSpace(answer)
}

func (u *undo) restore(record store.Record) error {
	target := store.Target{Folder: u.to, IsSecret: u.policy.Secrets(u.from.Dir).IsIn, Progress: progress()}
	result, err := u.store.Restore(record, target)
	if err != nil {
		return err
	}
	out, warnings := stdout(), report.To(os.Stderr)
	switch {
	case len(result.Restored) > 0:
		out.Line(report.Green, "Restored %s.", u.from.Describe(result.Restored))
	case len(result.Failed)+record.Damaged == 0 && result.Unchanged > 0:
		out.Line(report.Plain, "All is already as in the copy.")
	}
	if refs := record.Of(store.Ref); u.to != "" && len(refs) > 0 {
		out.Line(report.Plain, "Only a restore in place brings back %s.", u.from.Describe(refs))
	}
	if result.Replaced != "" {
		out.Line(report.Plain, "To get back what that replaced, run `%s undo %s`.", ownName(), result.Replaced)
	}
	for _, e := range result.Restored {
		if !e.IsSteady() {
			warnings.Line(report.Yellow, "guardctl: %s changed while it was copied; check it", u.from.Path(e.Path))
		}
	}
	for _, failure := range result.Failed {
		warnings.Line(report.Red, "guardctl: not restored: %s: %s", u.from.Path(failure.Path), failure.Reason)
	}
	if record.Damaged > 0 {
		return fmt.Errorf("the copy's record is damaged, and lacks %s", report.Count(record.Damaged, "line"))
	} else if len(result.Failed) > 0 {
		return exitStatus(1)
	}
	return nil
}

// progress shows how far a long restore is: in one line on a terminal, and elsewhere now and then.
func progress() func(done, total int) {
	start, end, pause := "", "\n", 5*time.Second
	if report.IsTerminal(os.Stderr) {
		start, end, pause = "\r", "", 200*time.Millisecond
	}
	next, isShown := time.Now().Add(pause), false
	return func(done, total int) {
		if done == total && isShown {
			fmt.Fprintf(os.Stderr, "%sRestoring: %d of %d\n", start, done, total)
		} else if done < total && time.Now().After(next) {
			fmt.Fprintf(os.Stderr, "%sRestoring: %d of %d%s", start, done, total, end)
			next, isShown = time.Now().Add(pause), true
		}
	}
}

func (u *undo) drop(args []string, canAsk bool) error {
	if runByAgent() {
		return errors.New("this is an agent's shell, and only a person can drop copies; run it in your own terminal")
	}
	var ids []string
	for _, arg := range args {
		record, err := u.store.Find(arg)
		if err != nil {
			return err
		}
		ids = append(ids, record.ID)
	}
	if len(args) == 0 {
		copies, _, err := u.copies()
		if err != nil {
			return err
		}
		for _, record := range copies {
			ids = append(ids, record.ID)
		}
		if canAsk && len(ids) > 0 && !confirm("Drop "+countCopies(len(ids))+" for good?") {
			return nil
		}
	}
	if err := u.store.Forget(ids...); err != nil {
		return err
	}
	stdout().Line(report.Plain, "Dropped %s.", countCopies(len(ids)))
	return nil
}
