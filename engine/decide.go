package engine

import (
	"fmt"
	"slices"
	"time"

	"guardctl/engine/internal/analyze"
	"guardctl/engine/internal/effects"
	"guardctl/engine/internal/expr"
	"guardctl/engine/internal/facts"
	"guardctl/engine/internal/facts/secrets"
	"guardctl/internal/paths"
)

// Call is a tool call, in Claude Code's names.
type Call = effects.Call

// LimitError says which limit a call went past.
type LimitError = effects.LimitError

// MaxSelections is the most pairs of a guard and a command or file that one call may need judged.
const MaxSelections = 100_000

// Decide judges a call against the disk as it is now.
func (p *Policy) Decide(call Call) Decision { return p.DecideIn(NewView(p.Options), call) }

// DecideIn judges a call against a view.
func (p *Policy) DecideIn(view *View, call Call) Decision { return p.DecideAll(view, []Call{call}) }

// DecideAll judges the calls that make up one request, such as the files of a patch.
// They share one allowance of time for git, and one limit on what is kept.
func (p *Policy) DecideAll(view *View, calls []Call) Decision {
	view.Git.Renew()
	whole := p.decideEach(view, calls)
	if whole.Outcome() == Pass {
		return whole
	}
	if lifted := p.ifTrusted(); lifted != nil {
		trusted := lifted.decideEach(view, calls)
		whole.TrustWouldLift = trusted.Outcome() != whole.Outcome()
	}
	return whole
}

// request is what the calls of one request share.
type request struct {
	view   *View
	copies keeper
}

func (p *Policy) decideEach(view *View, calls []Call) (whole Decision) {
	limits := p.Config.Limits()
	r := &request{view, keeper{bytes: limits.CallBytes, files: limits.CallFiles, taken: map[string]*Keep{}}}
	for _, call := range calls {
		view.Disk.Listed = 0
		whole.add(p.decide(r, call))
	}
	whole.Keeps = r.copies.finish()
	return whole
}

func (p *Policy) decide(r *request, call Call) (d Decision) {
	view := r.view
	defer func() {
		if failure := recover(); failure != nil { // a fault of guardctl's own is a failure like any other
			d.fail("guardctl", fmt.Errorf("internal error: %v", failure), p.FailsClosed())
		}
	}()
	known := p.factsAbout(view, call)
	d.known = known
	if view.Trace {
		d.Trace = &Trace{}
		defer d.Trace.describe(known)
		known.Asked = d.Trace.ask
		view.Git.Asked = func(args []string) { d.Trace.ask(gitQuestion(args)) }
	}
	selections, err := p.whatToJudge(&d)
	if err != nil {
		d.Findings = append(d.Findings, OverLimit(err).Findings...)
		return d
	}
	d.Selected = len(selections)
	d.judgeAll(selections, r)
	return d
}

func (p *Policy) factsAbout(view *View, call Call) *facts.Facts {
	// A large call earns its guards more time, or padding would make them fail.
	size := len(call.Text("command")) + len(call.Text("content")) + len(call.Text("new_string"))
	limits := p.Config.Limits()
	known := &facts.Facts{
		Call: call, Disk: view.Disk, Git: view.Git, Lists: p.Lists(), Home: view.Home, Env: view.Env,
		Session: view.Session, MostCopies: limits.CallFiles, MostBytes: limits.CallBytes,
		MaxTime: expr.MaxTime + time.Duration(size)*500*time.Nanosecond, Seen: new([]secrets.Secret),
	}
	for _, check := range p.Config.Checks() {
		known.Checks = append(known.Checks, check.Key)
	}
	return known
}

// whatToJudge works out the call's effects, and pairs them with guards. The only error is a *LimitError.
func (p *Policy) whatToJudge(d *Decision) (selections []selection, err error) {
	known := d.known
	noteFailure := func(err error) {
		if err != nil {
			d.fail("guardctl", err, p.FailsClosed())
		}
	}
	known.Effects, err = analyze.Analyze(known.Call, &analyze.Host{
		Disk: known.Disk, Home: known.Home, Env: known.Env, Skip: known.SkippedFolders(), Describe: p.describe,
		IsInstalled: func(path string) bool {
			place := &paths.Place{Home: known.Home, Root: known.Disk.RepoRoot}
			return known.Lists.Globs("installedScripts").Match(place, path)
		},
		IsDatabaseAddress: func(name string) bool { return paths.LikeAny(known.Lists.Get("databaseAddresses"), name) },
		IsSecret:          known.IsSecretVariable,
		AliasOf: func(cmd *effects.Command, earlier []*effects.Command, name string) string {
			alias, err := known.Git.Following(earlier, cmd).Config("alias." + name)
			noteFailure(err)
			return alias
		},
		BranchOf: func(cmd *effects.Command, earlier []*effects.Command) string {
			branch, err := known.Git.Following(earlier, cmd).Branch()
			noteFailure(err)
			return branch
		},
		Submodules: func(cmd *effects.Command) []string {
			folders, err := known.Git.Submodules(cmd)
			noteFailure(err)
			return folders
		},
		Listing: func(cmd *effects.Command) (string, bool) {
			names, err := known.Git.Listing(cmd)
			noteFailure(err)
			return names, names != ""
		},
	})
	if err != nil {
		return nil, err
	}
	if selections = p.selections(known); len(selections) > MaxSelections {
		selections = p.selections(withoutScripts(*known)) // no limit denies because of a file's content
	}
	if len(selections) > MaxSelections {
		return nil, &LimitError{Limit: fmt.Sprintf("%d guarded commands and files", MaxSelections)}
	}
	return selections, nil
}

// withoutScripts gives the facts with only the effects that the call spells out.
func withoutScripts(known facts.Facts) *facts.Facts {
	fromScript := func(cmd *effects.Command) bool { return cmd != nil && cmd.Origin != nil }
	typed := *known.Effects
	typed.Commands = slices.DeleteFunc(slices.Clone(typed.Commands), fromScript)
	typed.Files = slices.DeleteFunc(slices.Clone(typed.Files), func(f *effects.File) bool { return fromScript(f.Cmd) })
	known.Effects = &typed
	return &known
}
