package configedit

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"guardctl/internal/disk"
	"guardctl/internal/textfile"
)

// Proposal is a check that suits a project.
type Proposal struct{ Key, Description, Run string }

type project string

func (p project) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return disk.IsThere(filepath.Join(string(p), name)) })
}

func (p project) text(name string) string {
	text, _ := textfile.Read(filepath.Join(string(p), name), 1<<20) // a file that is not there proposes nothing
	return text
}

// commands are the ways to test, lint and build. One that is empty is not on offer.
type commands [3]string

// Propose suggests tests, lint and build from the files at a project's root. The first toolchain that has one wins.
func Propose(root string) []Proposal {
	p := project(root)
	var found []commands
	if p.has("go.mod") {
		found = append(found, commands{"go test ./...", "golangci-lint run", "go build ./..."})
	}
	if p.has("Cargo.toml") {
		found = append(found, commands{"cargo test", "cargo clippy", "cargo build"})
	}
	found = append(found, p.node(), p.python(), p.make())
	var proposals []Proposal
	for i, check := range []Proposal{
		{Key: "tests", Description: "Run the tests"},
		{Key: "lint", Description: "Run the linter"},
		{Key: "build", Description: "Build the project"},
	} {
		if at := slices.IndexFunc(found, func(c commands) bool { return c[i] != "" }); at >= 0 {
			check.Run = found[at][i]
			proposals = append(proposals, check)
		}
	}
	return proposals
}

func (p project) node() (found commands) {
	var manifest struct {
		Scripts        map[string]string
		PackageManager string
	}
	_ = json.Unmarshal([]byte(p.text("package.json")), &manifest)
	manager, _, _ := strings.Cut(manifest.PackageManager, "@")
	switch {
	case slices.Contains([]string{"npm", "pnpm", "yarn", "bun"}, manager):
	case p.has("pnpm-lock.yaml"):
		manager = "pnpm"
	case p.has("yarn.lock"):
		manager = "yarn"
	case p.has("bun.lock", "bun.lockb"):
		manager = "bun"
	default:
		manager = "npm"
	}
	for i, script := range []string{"test", "lint", "build"} {
		if body := manifest.Scripts[script]; body != "" && !strings.Contains(body, "no test specified") {
			found[i] = manager + " run " + script
		}
	}
	return found
}

func (p project) python() (found commands) {
	if !p.has("pyproject.toml", "setup.py", "requirements.txt", "pytest.ini") {
		return found
	}
	runner, builder, settings := "python3 -m ", "python3 -m build", p.text("pyproject.toml")
	switch {
	case p.has("uv.lock"):
		runner, builder = "uv run ", "uv build"
	case p.has("poetry.lock"):
		runner, builder = "poetry run ", "poetry build"
	}
	found[0] = runner + "pytest"
	if p.has(".flake8") {
		found[1] = runner + "flake8"
	} else if p.has("ruff.toml", ".ruff.toml") || strings.Contains(settings, "ruff") {
		found[1] = runner + "ruff check ."
	}
	if strings.Contains(settings, "[build-system]") {
		found[2] = builder
	}
	return found
}

func (p project) make() (found commands) {
	makefile := "\n" + p.text("Makefile")
	for i, targets := range [][]string{{"check", "tests", "test"}, {"lint"}, {"all", "build"}} {
		for _, target := range targets {
			if strings.Contains(makefile, "\n"+target+":") {
				found[i] = "make " + target
			}
		}
	}
	return found
}
