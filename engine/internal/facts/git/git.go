// Package git predicts what a git command would stage, discard or overwrite, by asking git read-only questions.
// A call takes a few of them, however many operands it has. Outside a repository there is nothing to lose,
// and a fact that git does not give is an error that wraps ErrUnanswered.
package git

import (
	"cmp"
	"slices"

	"guardctl/engine/internal/effects"
	"guardctl/internal/gitcmd"
	"guardctl/internal/unknown"
)

// Repo is a repository as a command of a call will find it.
type Repo struct {
	// Root is the top of the checkout, or the folder of a bare repository. It is "" outside a repository.
	Root   string
	client *Client
	git    *gitcmd.Repo
	cmd    *effects.Command // may be nil
	call   *effects.Effects // never nil
}

var noCall = &effects.Effects{}

func (c *Client) repo(found *gitcmd.Repo) *Repo {
	return &Repo{Root: cmp.Or(found.WorkTree, found.GitDir), client: c, git: found, call: noCall}
}

// At returns the checkout that holds path.
func (c *Client) At(path string) *Repo {
	if root := c.Disk.RepoRoot(path); root != "" {
		return c.repo(c.find().Open(root))
	}
	return c.repo(&gitcmd.Repo{})
}

// After gives the same repository as a command of the call will find it.
func (r *Repo) After(call *effects.Effects, cmd *effects.Command) *Repo {
	later := *r
	later.call, later.cmd = call, cmd
	return &later
}

// For returns the repository that a command works in.
func (c *Client) For(call *effects.Effects, cmd *effects.Command) *Repo {
	r := c.repo(c.locate(cmd)).After(call, cmd)
	if r.Root == "" && r.git.Dir != "" && slices.ContainsFunc(r.earlier(), is("git init")) {
		return c.repo(c.find().Named(r.git.Dir, "", r.git.Dir)).After(call, cmd)
	}
	return r
}

func (c *Client) locate(cmd *effects.Command) *gitcmd.Repo {
	named := func(flag, variable string) string {
		value, _ := cmd.Env(variable)
		if values := cmd.Select(flag); len(values) > 0 {
			value = values[len(values)-1]
		}
		if value == "" || cmd.Main() != "git" {
			return ""
		}
		return c.Disk.Real(cmd.Abs(value))
	}
	gitDir, workTree := named("--git-dir", "GIT_DIR"), named("--work-tree", "GIT_WORK_TREE")
	if cmd.Where != effects.Local || !c.Disk.IsDir(cmd.Dir) || unknown.In(gitDir+workTree) {
		return &gitcmd.Repo{}
	}
	dir := c.Disk.Real(cmd.Dir)
	found := c.find().Open(dir)
	if gitDir+workTree == "" || gitDir+found.GitDir == "" {
		return found
	}
	workTree = cmp.Or(workTree, dir)
	if !c.Disk.IsDir(workTree) {
		return &gitcmd.Repo{}
	}
	if !cmd.Style.Within(workTree, dir) {
		dir = workTree
	}
	return c.find().Named(dir, cmp.Or(gitDir, found.GitDir), workTree)
}

// is gives a test for commands such as "git push".
func is(patterns ...string) func(*effects.Command) bool {
	return func(cmd *effects.Command) bool { return cmd.IsAny(patterns...) }
}
