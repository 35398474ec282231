package validate

import (
	"sync/atomic"

	"guardctl/engine"
	"guardctl/engine/guard"
	"guardctl/engine/internal/expr"
	"guardctl/internal/display"
	"guardctl/internal/yamlfile"
)

// mutant is the guard with one clause of its match forced.
type mutant struct {
	clause  expr.Clause
	value   bool
	policy  *engine.Policy
	noticed atomic.Bool
}

func (r *run) mutate(s *subject) {
	clauses, err := s.Guard.Clauses()
	if err != nil {
		r.problem(s.Guard, yamlfile.At(s.Guard.Nodes["match"]), "%v", err)
	}
	for _, clause := range clauses {
		for value, forced := range map[bool]*expr.Expr{true: clause.True, false: clause.False} {
			changed := guard.Guard{Compiled: s.Guard.Compiled, File: &yamlfile.File{}}
			changed.Match, changed.Reason, changed.Instead = forced, nil, nil
			s.mutants = append(s.mutants, &mutant{clause: clause, value: value, policy: s.Among.Only(&changed)})
		}
	}
}

// tryMutants marks each mutant that decides the example otherwise than the guard does.
func (t trial) tryMutants(fixture *Fixture, original engine.Decision) {
	for _, m := range t.mutants {
		if m.noticed.Load() || original.Selected == 0 {
			continue
		}
		forced := m.policy.DecideIn(fixture.View, fixture.Call(t.Example))
		if verdictOf(forced) != verdictOf(original) || len(forced.Failures) > 0 {
			m.noticed.Store(true)
		}
	}
}

func (r *run) reportUntested(s *subject) {
	for _, m := range s.mutants {
		if !m.noticed.Load() {
			r.problem(s.Guard, s.Guard.Within(s.Guard.Nodes["match"], m.clause.Offset),
				"no example depends on %s: all still pass if it is always %t. "+
					"Add one in which its being %t decides the result", brief(m.clause.Text), m.value, !m.value)
		}
	}
}

// reportCutText finds unquoted text that ends at " #", where YAML starts a comment.
func (r *run) reportCutText(g *guard.Guard) {
	for _, field := range []string{"title", "prevents", "reason", "instead"} {
		for _, node := range yamlfile.Items(g.Nodes[field]) {
			if node.Style == 0 && node.LineComment != "" {
				r.problem(g, yamlfile.At(node),
					"YAML cuts this %s at %q. Put the text in quotes, or the comment on a line of its own", field,
					display.Shorten(node.LineComment, 30))
			}
		}
	}
}

// tryOtherTools finds the guard with no selector that reads a field which only its own examples' tool has.
func (r *run) tryOtherTools(s *subject) {
	if len(s.Guard.Selectors) > 0 {
		return
	}
	view := engine.NewView(engine.Options{})
	view.Disk.Confine("/no/such/folder")
	decision := s.alone.DecideIn(view, engine.Call{Tool: "AnotherTool", Input: map[string]any{}, Cwd: "/"})
	if len(decision.Failures) > 0 {
		r.problem(s.Guard, yamlfile.At(s.Guard.Nodes["match"]),
			"with no selector it runs on every call, and on other tools it fails: %s. "+
				"Add a selector, or test tool_name first", decision.Failures[0].Message)
	}
}
