package toolset

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"guardctl/internal/gitcmd"
	"guardctl/internal/paths"
)

var errEnough = errors.New("the page is full")

// stream runs git and hands over its records until take has had enough.
func (a area) stream(ctx context.Context, separator byte, args []string, take func(record string) bool) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	err := a.repo.Stream(ctx, nil, slices.Concat(args, a.pathspecs), func(pipe io.Reader) error {
		for reader := bufio.NewReaderSize(pipe, 64<<10); ; {
			record, err := reader.ReadSlice(separator)
			text := string(record)
			for errors.Is(err, bufio.ErrBufferFull) { // the rest of a huge line would be cut anyway
				_, err = reader.ReadSlice(separator)
			}
			if text != "" && !take(strings.TrimSuffix(text, string(separator))) {
				cancel()
				return errEnough
			}
			if err != nil {
				return ctx.Err()
			}
		}
	})
	if err == nil || errors.Is(err, errEnough) || gitcmd.FoundNothing(err) {
		return nil
	}
	return fmt.Errorf("git: %w", err)
}

// area is the part of the repository that a tool looks at.
type area struct {
	dir       string // the checkout to ask: the root, or a submodule that the path leads into
	prefix    string // what its names need to be relative to the root
	pathspecs []string
	repo      *gitcmd.Repo
}

// area narrows git to a path and a glob. A glob with no slash matches in every folder.
func (t *Tools) area(path, glob string) (area, error) {
	rel, err := t.resolve(path)
	if err != nil {
		return area{}, err
	}
	if t.style.Windows { // a backslash separates, except where it escapes a name such as [id]
		glob = strings.NewReplacer(`\[`, `\[`, `\]`, `\]`, `\`, "/").Replace(glob)
	}
	absolute := t.style.Abs(t.root, rel)
	a := area{dir: t.view.Disk.RepoRoot(absolute), pathspecs: []string{"--"}}
	isTracked := func() bool {
		tracked, _ := t.view.Git.At(a.dir).Tracks(absolute)
		return tracked
	}
	switch {
	case a.dir == "":
		return a, errors.New("this tool needs a git repository")
	case !t.view.Disk.Exists(absolute) && !isTracked():
		return a, fmt.Errorf("there is no file or folder %q", path)
	case strings.HasPrefix(glob, "/") || strings.Contains(glob, ".."):
		return a, fmt.Errorf("the glob %q reaches outside the folder", glob)
	case a.dir != t.root:
		if err := t.checkIgnored(a.dir); err != nil {
			return a, err
		}
		a.prefix, _ = t.style.Rel(t.root, a.dir)
		a.prefix += "/"
		rel, _ = t.style.Rel(a.dir, absolute)
	}
	a.repo = gitcmd.Open(t.view.Disk, t.view.Env, a.dir)
	if glob == "" {
		a.pathspecs = append(a.pathspecs, ":(literal)"+rel)
		return a, nil
	}
	for _, choice := range expandBraces(glob) {
		if !strings.Contains(choice, "/") {
			choice = "**/" + choice
		}
		a.pathspecs = append(a.pathspecs, ":(glob)"+gitcmd.EscapeGlob(rel)+"/"+choice)
	}
	return a, nil
}

// finish ends a page, and says what git has left out of it.
func (t *Tools) finish(a area, out *page, ifEmpty, ifFull string) string {
	text := out.finish(ifEmpty, ifFull)
	if t.view.Disk.Exists(paths.Join(a.dir, ".gitmodules")) {
		text = strings.TrimSuffix(text, "\n") + "\n[submodules are left out, unless the path leads into one]\n"
	}
	return text
}

// ListFiles lists the files that git tracks or would track.
func (t *Tools) ListFiles(ctx context.Context, path, glob string) (string, error) {
	a, err := t.area(path, glob)
	if err != nil {
		return "", err
	}
	var out page
	args := []string{"ls-files", "-z", "--cached", "--others", "--exclude-standard", "--deduplicate"}
	err = a.stream(ctx, 0, args, func(name string) bool { return out.add(a.prefix+name, maxLine) })
	return t.finish(a, &out, "No files.", "name a folder or a glob"), err
}

// Grep searches those files with an extended regular expression.
func (t *Tools) Grep(ctx context.Context, pattern, path, glob string, ignoreCase bool) (string, error) {
	a, err := t.area(path, glob)
	if err != nil {
		return "", err
	}
	args := strings.Fields("grep --untracked -z -n -I -E --no-color --no-column --no-textconv --no-recurse-submodules")
	if ignoreCase {
		args = append(args, "-i")
	}
	var out page
	last, shown := "", false
	// A withheld file is not mentioned: saying that it matched would give its content away by guesses.
	err = a.stream(ctx, '\n', append(args, "-e", posixPattern(pattern)), func(record string) bool {
		name, rest, _ := strings.Cut(record, "\x00")
		if name = a.prefix + name; name != last {
			last, shown = name, rest != "" && t.view.Disk.Exists(t.style.Abs(t.root, name)) && t.mayShow(name)
		}
		return !shown || out.add(name+":"+strings.Replace(rest, "\x00", ":", 1), maxLine)
	})
	return t.finish(a, &out, "No matches.", "narrow the pattern, the path or the glob"), err
}

// Diff shows the uncommitted changes, or with staged only those in the index.
func (t *Tools) Diff(ctx context.Context, path string, staged bool) (string, error) {
	a, err := t.area(path, "")
	if err != nil {
		return "", err
	}
	// Unlike git diff, diff-index never rewrites the index.
	diff := strings.Fields("diff-index --no-ext-diff --no-textconv --no-renames --ignore-submodules=all")
	diff = append(diff, "--src-prefix=a/"+a.prefix, "--dst-prefix=b/"+a.prefix)
	if staged {
		diff = append(diff, "--cached")
	}
	base, err := a.repo.Base(ctx)
	if err != nil {
		return "", fmt.Errorf("git: %w", err)
	}
	diff = append(diff, base)
	var out page
	err = a.stream(ctx, 0, append(diff, "--name-only", "-z"), func(name string) bool {
		if t.isSecretByName(a.prefix+name) || !t.mayShow(a.prefix+name) {
			a.pathspecs = append(a.pathspecs, ":(exclude,literal)"+name)
			out.add("[any change to "+a.prefix+name+" is withheld by policy]", maxLine)
		}
		return true
	})
	if err == nil {
		err = a.stream(ctx, '\n', append(diff, "-p"), func(line string) bool { return out.add(line, 4*maxLine) })
	}
	if err == nil && !staged && !out.full {
		err = a.stream(ctx, 0, []string{"ls-files", "-z", "--others", "--exclude-standard"},
			func(name string) bool { return out.add("untracked: "+a.prefix+name, maxLine) })
	}
	return t.finish(a, &out, "No changes.", "name a path"), err
}
