package engine

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"guardctl/engine/config"
	"guardctl/engine/internal/programs"
	"guardctl/internal/digest"
)

// Trust is the store of what a person has approved for each project.
func (p *Policy) Trust() config.Trust {
	if p.Options.StateDir == "" {
		return config.Trust{}
	}
	// With no cache, a policy writes nothing.
	return config.Trust{Dir: filepath.Join(p.Options.StateDir, "trust"), Upgrades: p.Options.CacheDir != ""}
}

// Trusting gives the policy as it would be after Approve.
func (p *Policy) Trusting() *Policy {
	return remember(&p.memo, struct{}{}, func() *Policy {
		trusting := p.with(p.bundles...)
		trusting.Config, trusting.origin = p.Config.Trusting(), trusting
		return trusting
	})
}

// ifTrusted is Trusting, or nil when that would change nothing.
func (p *Policy) ifTrusted() *Policy {
	if len(p.Withheld()) == 0 {
		return nil
	}
	return p.Trusting()
}

// Withheld describes, a line each, what the project asks for and a person has yet to approve.
func (p *Policy) Withheld() (changes []string) {
	if len(p.Project.Folders) == 0 {
		return nil
	}
	for _, r := range p.ids() {
		now, then := p.Config.Resolve(r.id, r.mode).Mode, p.Trusting().Config.Resolve(r.id, r.mode).Mode
		if now != then {
			changes = append(changes, fmt.Sprintf("%s: %s becomes %s", r.id, now, then))
		}
	}
	for depth, layer := range p.Config {
		for _, claim := range config.Claims(p.terms(depth)) {
			if !layer.Allows(claim) && !slices.Contains(changes, claim.Text) {
				changes = append(changes, claim.Text)
			}
		}
	}
	return changes
}

// Approve trusts all that the project asked for when the policy was loaded, even if its files have changed since.
func (p *Policy) Approve() error {
	for depth, layer := range p.Config {
		if layer.Trusted {
			continue
		}
		approval := config.Approval{Settings: layer.Settings, Claims: config.Claims(p.terms(depth))}
		if err := p.Trust().Approve(p.Project, approval); err != nil {
			return err
		}
	}
	return nil
}

// Terms lists all that the policy lays down, but for its guards and their modes.
func (p *Policy) Terms() (terms []config.Term) {
	for depth := range p.Config {
		terms = append(terms, p.terms(depth)...)
	}
	return terms
}

// terms lists those of one layer, with the descriptions in its folders.
func (p *Policy) terms(depth int) []config.Term {
	return append(p.Config[depth].Terms(), p.descriptionTerms(depth)...)
}

func (p *Policy) descriptionTerms(depth int) (terms []config.Term) {
	for _, b := range p.bundles {
		if b.layer != depth {
			continue
		}
		for _, r := range b.rows("programs") {
			if program := b.program(r.id); program.Name != "" {
				terms = append(terms, p.descriptionTerm(b, program))
			}
		}
	}
	return terms
}

// descriptionTerm is a claim when the description could hide a call from the guards of a higher layer.
func (p *Policy) descriptionTerm(from *bundle, program *programs.Program) config.Term {
	term := config.Term{
		Key: digest.Of("program", program.Meaning()), Subject: "programs",
		Text: "the description of " + program.Name + " applies",
	}
	how := program.Hides(func(name string) bool {
		return slices.ContainsFunc(p.bundles, func(b *bundle) bool {
			return (b == p.builtin || b.layer < from.layer) && b.Has("commands:"+strings.ToLower(name))
		})
	})
	if how != "" {
		term.Text, term.Effect, term.IsClaim = term.Text+": "+how, config.Loosens, true
	}
	return term
}

// describe finds a program's description. One that could hide a call needs trust, and no lock above it.
func (p *Policy) describe(name string) *programs.Program {
	p = p.origin
	var unreviewed *programs.Program
	for _, b := range p.bundles {
		if b == p.builtin {
			continue
		}
		program := programs.Find(name, b.program)
		if program == nil {
			continue
		}
		layer := p.Config[b.layer]
		switch term := p.descriptionTerm(b, program); {
		case term.IsClaim && layer.Allows(term) && !p.Config[:b.layer].HasLock(), !term.IsClaim && layer.Trusted:
			return program
		case !term.IsClaim:
			unreviewed = cmp.Or(unreviewed, program)
		}
	}
	return cmp.Or(programs.Find(name, p.builtin.program), unreviewed)
}
