package git

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"guardctl/engine/internal/effects"
	"guardctl/internal/gitcmd"
	"guardctl/internal/paths"
	"guardctl/internal/unknown"
)

// This file has the losses that a status of the checkout does not list.

// discardedInSubmodules lists the edits that the command resets in the checkout's submodules.
func (r *Repo) discardedInSubmodules() (files []string, err error) {
	o, cmd := r.overwrite(), r.cmd
	if is("git submodule {update,deinit}")(cmd) && cmd.Has("--force") {
		o.pathspecs = cmd.Select("2..")
	} else if o.destroys == 0 || !cmd.Has("--recurse-submodules") {
		return nil, nil
	}
	dirs, err := r.submodules(cmd.Has("--recursive", "--recurse-submodules"))
	covers := r.covering(cmd, o.pathspecs)
	for _, dir := range dirs {
		if covers(dir) {
			changes, askErr := r.client.At(dir).After(r.call, cmd).changes(gitcmd.WithUntracked, nil)
			files = append(files, filesOf(changes, edited|when(is("git submodule deinit")(cmd), untracked))...)
			err = cmp.Or(err, askErr)
		}
	}
	return files, err
}

// Submodules gives the folders that `git submodule foreach` would run a command in.
func (c *Client) Submodules(cmd *effects.Command) ([]string, error) {
	return c.For(noCall, cmd).submodules(cmd.Has("--recursive"))
}

// submodules gives the folders of the first few that are checked out. Each costs a git process.
func (r *Repo) submodules(recursive bool) (dirs []string, err error) {
	const most = 20
	file := paths.Join(r.Root, ".gitmodules")
	if r.Root == "" || !r.client.Disk.Exists(file) {
		return nil, nil
	}
	out, err := r.ask("", "config", "-z", "--file", file, "--get-regexp", `\.path$`)
	for _, entry := range gitcmd.Split(out, 0) {
		_, name, _ := strings.Cut(entry, "\n")
		dir := r.style().Abs(r.Root, name)
		submodule := r.client.At(dir)
		if len(dirs) >= most || dir == r.Root || submodule.Root != dir || !r.holds(dir) {
			continue
		}
		if dirs = append(dirs, dir); recursive {
			inner, askErr := submodule.submodules(true)
			dirs, err = append(dirs, inner...), cmp.Or(err, askErr)
		}
	}
	return dirs, err
}

// ignoredInTheWay lists the ignored files that the revision switched to tracks. Git overwrites them without a word.
func (r *Repo) ignoredInTheWay() (files []string, err error) {
	o := r.overwrite()
	switches := is("git {checkout,switch}")(r.cmd) && len(o.pathspecs) == 0 || r.cmd.Has("--hard")
	if !switches || slices.Contains([]string{"", "HEAD", "-"}, o.revision) || unknown.In(o.revision) {
		return nil, nil
	}
	ids, err := r.objects([]string{"HEAD", o.revision, "origin/" + o.revision})
	target := cmp.Or(ids[o.revision], ids["origin/"+o.revision])
	if target == "" || ids["HEAD"] == "" || target == ids["HEAD"] {
		return nil, err
	}
	out, err := r.ask("", "diff-tree", "-r", "-z", "--raw", "--no-renames", "--diff-filter=A", ids["HEAD"], target)
	theirs := map[string]string{}
	for _, v := range gitcmd.Versions(out) {
		if file := paths.Join(r.Root, v.Path); r.client.Disk.Exists(file) {
			theirs[file] = v.Blob
		}
	}
	ours, askErr := r.hashes(slices.Sorted(maps.Keys(theirs)))
	for _, file := range slices.Sorted(maps.Keys(ours)) {
		isIgnored, ignoreErr := r.client.At(file).After(r.call, nil).Ignores(file)
		askErr = cmp.Or(askErr, ignoreErr)
		if isIgnored && ours[file] != theirs[file] && !r.call.CopiedBefore(file, r.cmd) {
			files = append(files, file)
		}
	}
	return files, cmp.Or(err, askErr)
}
