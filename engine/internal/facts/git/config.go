package git

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"guardctl/engine/internal/effects"
	"guardctl/internal/gitcmd"
	"guardctl/internal/paths"
)

func (r *Repo) stored() (gitcmd.Settings, error) {
	return query(r, "", []string{"config", "--list"}, r.git.Settings)
}

// settings is the config as the command will see it, with what an earlier `git config` and its own -c set.
func (r *Repo) settings() (gitcmd.Settings, error) {
	settings, err := r.stored()
	if r.cmd == nil || r.cmd.Main() != "git" {
		return settings, err
	}
	settings = slices.Clip(settings)
	for _, step := range r.earlier() {
		if words := step.Operands; step.Name == "git config" && len(words) >= 2 {
			settings = append(settings, gitcmd.Setting{Key: words[len(words)-2], Value: words[len(words)-1]})
		}
	}
	own := r.cmd.LeadingValues("-c")
	if r.cmd.Name == "git" {
		own = r.cmd.Values("-c")
	}
	for _, pair := range own {
		key, value, _ := strings.Cut(pair, "=")
		settings = append(settings, gitcmd.Setting{Key: key, Value: value})
	}
	return settings, err
}

// Config gives a setting, or "".
func (r *Repo) Config(key string) (string, error) {
	settings, err := r.settings()
	return settings.Get(key), err
}

// Following gives a command's repository while the call is still being read, when only the earlier steps are known.
func (c *Client) Following(earlier []*effects.Command, cmd *effects.Command) *Repo {
	return c.For(&effects.Effects{Commands: earlier}, cmd)
}

// pointsAt gives the name below prefix that a symbolic ref stands for, or "".
func (r *Repo) pointsAt(ref, prefix string) (string, error) {
	target, err := r.ask("", "symbolic-ref", "-q", ref)
	return strings.TrimPrefix(strings.TrimSpace(target), prefix), err
}

// DefaultBranch is the branch that a remote's HEAD names, or "".
func (r *Repo) DefaultBranch(remote string) (string, error) {
	if strings.ContainsAny(remote, `/\:~ [*?^`) || strings.HasPrefix(remote, ".") {
		return "", nil
	}
	prefix := remotes + remote + "/"
	return r.pointsAt(prefix+"HEAD", prefix)
}

// Hooks names the hooks that the repository has, whatever the command does to get round them.
func (r *Repo) Hooks(home string) ([]string, error) {
	if r.git.GitDir == "" {
		return nil, nil
	}
	settings, err := r.stored()
	dir := cmp.Or(settings.Get("core.hooksPath"), paths.Join(r.git.CommonDir, "hooks"))
	if rest, ok := strings.CutPrefix(dir, "~/"); ok {
		dir = paths.Join(home, rest)
	}
	dir, d := r.style().Abs(r.Root, dir), r.client.Disk
	hooks := slices.DeleteFunc(d.Names(dir), func(name string) bool {
		// Husky installs a stub for every hook; only those with a script beside the stubs do anything.
		isStub := paths.Base(dir) == "_" && !d.Exists(paths.Join(paths.Dir(dir), name))
		isExecutable := runtime.GOOS == "windows" || d.Mode(paths.Join(dir, name))&0o111 != 0
		return isStub || !isExecutable || strings.Contains(name, ".")
	})
	for _, setting := range settings {
		hook, isEvent := strings.CutSuffix(setting.Key, ".event")
		isOn := isEvent && strings.HasPrefix(hook, "hook.") && settings.Get(hook+".enabled") != "false"
		if isOn && setting.Value != "" && !slices.Contains(hooks, setting.Value) {
			hooks = append(hooks, setting.Value)
		}
	}
	return hooks, err
}

func (r *Repo) style() paths.Style { return paths.StyleOf(r.Root) }
