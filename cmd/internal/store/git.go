package store

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"

	"guardctl/internal/disk"
	"guardctl/internal/gitcmd"
	"guardctl/internal/paths"
)

// patience is how long the hook waits for git to give what is staged.
const patience = 2 * time.Second

func (s Store) checkout(root string) (*gitcmd.Repo, error) {
	repo := gitcmd.Open(disk.New(), s.Env, root)
	if repo.WorkTree != root {
		return nil, fmt.Errorf("%s is no longer a git checkout", root)
	}
	return repo, nil
}

// addStaged keeps what the index holds of some paths, where that differs from the last commit.
func (w *writer) addStaged(all []string) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	view, byRoot := disk.New(), map[string]map[string]bool{}
	for _, path := range all {
		root := view.RepoRoot(paths.Dir(path))
		if byRoot[root] == nil {
			byRoot[root] = map[string]bool{}
		}
		byRoot[root][path] = true
	}
	delete(byRoot, "")
	for root, wanted := range byRoot {
		err := w.addStagedIn(ctx, root, wanted)
		if failure, isOurs := errors.AsType[storeError](err); isOurs {
			return failure.error
		} else if err != nil {
			w.entries = append(w.entries, Entry{Kind: Missing, Path: root, Name: "git did not say what is staged"})
		}
	}
	return nil
}

func (w *writer) addStagedIn(ctx context.Context, root string, wanted map[string]bool) error {
	repo, err := w.store.checkout(root)
	if err != nil {
		return err
	}
	base, err := repo.Base(ctx)
	if err != nil {
		return err
	}
	out, err := repo.Output(ctx, "", "diff-index", "--cached", "-z", "--no-renames", "--diff-filter=AMT", base, "--")
	if err != nil {
		return err
	}
	var staged []Entry
	var objects strings.Builder
	for _, v := range gitcmd.Versions(out) {
		path, isSubmodule := paths.Join(root, v.Path), v.Mode == "160000"
		if wanted[path] && !isSubmodule {
			mode, _ := strconv.ParseUint(v.Mode, 8, 32)
			staged = append(staged, Entry{Kind: Staged, Path: path, Mode: fs.FileMode(mode), Name: root, Object: v.Blob})
			objects.WriteString(v.Blob + "\n")
		}
	}
	if len(staged) == 0 {
		return nil
	}
	input := strings.NewReader(objects.String())
	return repo.Stream(ctx, input, []string{"cat-file", "--batch"}, func(out io.Reader) error {
		batch := bufio.NewReader(out)
		for _, e := range staged {
			if e.content, err = w.copyObject(batch); err != nil {
				return err
			}
			w.entries = append(w.entries, e)
		}
		return nil
	})
}

// copyObject keeps the next object that `git cat-file --batch` prints.
func (w *writer) copyObject(batch *bufio.Reader) (content, error) {
	var id string
	var size int64
	if _, err := fmt.Fscanf(batch, "%s blob %d\n", &id, &size); err != nil {
		return content{}, err
	}
	defer func() { _, _ = batch.Discard(len("\n")) }()
	if size <= chunkSize {
		data := make([]byte, size)
		if _, err := io.ReadFull(batch, data); err != nil {
			return content{}, err
		}
		return w.copySmall(data)
	}
	spool, err := os.CreateTemp(w.store.path(temporary), "")
	if err != nil {
		return content{}, storeError{err}
	}
	defer func() { _, _ = spool.Close(), os.Remove(spool.Name()) }()
	if _, err := io.CopyN(spool, batch, size); err != nil {
		return content{}, err
	}
	return w.copyLarge(spool, size)
}

// stage puts entries back in one checkout's index. Their content goes in first, since git may have dropped it.
func (r *restorer) stage(root string, entries []Entry) error {
	repo, err := r.store.checkout(root)
	if err != nil {
		return err
	}
	var index strings.Builder
	for _, e := range entries {
		rel, _ := paths.Style{}.Rel(root, e.Path)
		fmt.Fprintf(&index, "%o %s\t%s\x00", uint32(e.Mode), e.Object, rel)
	}
	blobs, feed := io.Pipe()
	fed := make(chan struct{})
	go func() {
		defer close(fed)
		_ = feed.CloseWithError(r.writeBlobs(feed, entries))
	}()
	ctx := context.Background()
	err = repo.Stream(ctx, blobs, []string{"fast-import", "--quiet", "--done"}, func(io.Reader) error { return nil })
	_ = blobs.Close()
	if <-fed; err == nil {
		_, err = repo.Output(ctx, index.String(), "update-index", "--add", "--replace", "-z", "--index-info")
	}
	return err
}

func (r *restorer) writeBlobs(to io.Writer, entries []Entry) error {
	for _, e := range entries {
		from, err := r.open(e.content)
		if err != nil {
			return err
		}
		fmt.Fprintf(to, "blob\ndata %d\n", e.Size)
		if _, err := io.Copy(to, from); err != nil {
			return err
		}
	}
	_, err := io.WriteString(to, "done\n")
	return err
}

const stash = "refs/stash"

// RefName is what a person calls a ref's entry.
func (e Entry) RefName() string {
	if e.Name == stash {
		return "stash " + e.Object[:min(len(e.Object), 7)]
	}
	return "branch " + strings.TrimPrefix(e.Name, "refs/heads/")
}

// restoreRef puts a stash or a branch back, under the name that it gives. A branch that has moved on stays put.
func (r *restorer) restoreRef(e Entry) (Entry, error) {
	repo, err := r.store.checkout(e.Path)
	if err != nil {
		return e, err
	}
	git := func(args ...string) (string, error) {
		out, err := repo.Output(context.Background(), "", args...)
		return strings.TrimSpace(out), err
	}
	subject, err := git("log", "-1", "--format=%s", "--no-show-signature", e.Object, "--")
	if err != nil {
		return e, fmt.Errorf("git no longer has the commit %s", e.Object)
	}
	if e.Name == stash {
		if stashes, _ := git("rev-list", "--walk-reflogs", stash, "--"); strings.Contains(stashes, e.Object) {
			return e, errUnchanged
		}
		_, err = git("update-ref", "--create-reflog", "-m", cmp.Or(subject, "restored"), stash, e.Object)
		return e, err
	}
	for _, name := range []string{e.Name, e.Name + "-" + r.record.ID} {
		e.Name = name
		if at, _ := git("rev-parse", "-q", "--verify", "--end-of-options", name); at == e.Object {
			return e, errUnchanged
		}
		if _, err = git("update-ref", "-m", "guardctl undo", "--", name, e.Object, ""); err == nil {
			break
		}
	}
	return e, err
}
