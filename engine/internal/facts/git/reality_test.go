package git_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"guardctl/engine/internal/analyze"
	"guardctl/engine/internal/effects"
	"guardctl/engine/internal/facts/git"
	"guardctl/engine/internal/programs"
	"guardctl/internal/disk"
	"guardctl/internal/display"
	"guardctl/packs"
)

// sandbox is a temp folder in which real git commands are run.
type sandbox struct {
	*testing.T
	root, dir string
}

func newSandbox(t *testing.T) *sandbox {
	if runtime.GOOS == "windows" {
		t.Skip("the set-up needs a POSIX shell")
	}
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s := &sandbox{t, root, root}
	s.write(".gitconfig", "[user]\nname = dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n"+
		"[protocol \"file\"]\nallow = always\n")
	s.sh("git init -q app")
	s.dir = filepath.Join(root, "app")
	return s
}

func (s *sandbox) env() []string {
	return []string{"HOME=" + s.root, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1",
		"GIT_CEILING_DIRECTORIES=" + s.root}
}

func (s *sandbox) try(script string) (string, error) {
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = s.dir, s.env()
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (s *sandbox) sh(script string) string {
	s.Helper()
	out, err := s.try(script)
	if err != nil {
		s.Fatalf("%s: %v\n%s", script, err, out)
	}
	return out
}

func (s *sandbox) write(name, text string) {
	path := filepath.Join(s.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		s.Fatal(err)
	}
}

var described = sync.OnceValues(func() (map[string]*programs.Program, error) { return programs.Load(packs.Programs()) })

// repo gives the checkout as the last command of a script would find it.
func (s *sandbox) repo(script string) *git.Repo {
	all, err := described()
	if err != nil {
		s.Fatal(err)
	}
	d := disk.New()
	call, err := analyze.Analyze(effects.Call{Tool: "Bash", Input: map[string]any{"command": script}, Cwd: s.dir},
		&analyze.Host{Disk: d, Home: s.root, Describe: func(name string) *programs.Program { return all[name] }})
	if err != nil {
		s.Fatal(err)
	}
	return (&git.Client{Disk: d, Env: s.env(), Budget: time.Minute}).For(call, call.Commands[len(call.Commands)-1])
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// files lists what the command would destroy or stage.
func (s *sandbox) files(repo *git.Repo) []string {
	contents := func(path string) ([]string, error) {
		isFolder := func(path string) bool { return strings.HasSuffix(path, "/") || disk.New().IsDir(path) }
		return slices.DeleteFunc(append(disk.New().Walk(path, nil), path), isFolder), nil
	}
	files := slices.Concat(must(repo.WouldDiscard()), must(repo.WouldClean(nil)), must(repo.WouldCleanIgnored(contents)))
	for _, file := range must(repo.WouldStage()) {
		files = append(files, file.Real)
	}
	return files
}

// predict lists the files, commits and branches that a script's last command puts at stake.
func (s *sandbox) predict(script string) []string {
	repo := s.repo(script)
	all := s.files(repo)
	for _, loss := range append(must(repo.WouldDropStashes()), must(repo.WouldOrphan())...) {
		all = append(all, loss.Commits...)
	}
	for _, push := range must(repo.WouldPush()) {
		all = append(all, push.Branch)
	}
	return all
}

var shapes = map[string]string{
	"plain":      "true",
	"detached":   "git checkout -q --detach",
	"worktree":   "git worktree add -q ../wt",
	"no commits": "",
	"rebasing": "git checkout -qb topic; echo ours > clash; git add clash; git commit -qm ours; git checkout -q main; " +
		"echo theirs > clash; git add clash; git commit -qm theirs; git rebase topic || true",
	"submodule": "git init -q ../lib; git -C ../lib commit -q --allow-empty -m lib; " +
		"git submodule -q add ../lib lib; git commit -qm lib; echo scratch > lib/scratch",
}

// generate makes a random state, and gives each piece of uncommitted work by the file that holds it.
func (s *sandbox) generate(random *rand.Rand, shape string) map[string]string {
	tracked := []string{"top.txt", "src/a b.txt", "src/café.txt", "docs/[x].md"}
	for _, name := range tracked {
		s.write(name, "committed\n")
	}
	s.write(".gitignore", "*.secret\n")
	if shape != "no commits" {
		s.sh("git add -A; git commit -qm start; " + shapes[shape])
	}
	if shape == "worktree" {
		s.dir = filepath.Join(s.root, "wt")
	}
	work := map[string]string{}
	for _, name := range append(tracked, "new.txt", "src/né w.txt", "notes/plan.md", "src/key.secret") {
		state := random.IntN(4)
		if state == 0 && (shape != "no commits" || !slices.Contains(tracked, name)) {
			continue
		}
		work[name] = "work in " + name + "."
		if s.write(name, work[name]); state == 1 && !strings.HasSuffix(name, ".secret") {
			s.sh("git add -- " + display.Quote(":(literal)"+name))
		}
	}
	return work
}

// lost lists the work that is now in no file, in no index and in no commit or stash.
func (s *sandbox) lost(work map[string]string) []string {
	kept := s.sh(`git grep --cached -h work || true; git log --all -p -m --no-ext-diff 2>/dev/null || true`)
	var lost []string
	for name, text := range work {
		if onDisk, _ := os.ReadFile(filepath.Join(s.dir, name)); !strings.Contains(kept+string(onDisk), text) {
			lost = append(lost, filepath.Join(s.dir, name))
		}
	}
	return lost
}

func TestPredictionsMatchRealGit(t *testing.T) {
	scripts := []string{
		"git reset --hard", "git checkout -- .", "git checkout -f", "git checkout HEAD -- src",
		"git restore src", "git restore -SW .",
		"git rm -rf src", "git clean -fd", "git clean -f", "git clean -fdx", "git clean -fdX",
		"cd src && git clean -fdx -e '*.secret'",
		"git stash; git reset --hard", "git stash -u; git clean -fdx", "git add src; git checkout -- .",
		"git add -A; git reset --hard",
		"git reset; git checkout -- .", "git add -A", "cd src && git add .", "git add -f src",
	}
	for shape := range shapes {
		for i, script := range scripts {
			t.Run(shape+"/"+script, func(t *testing.T) {
				t.Parallel()
				s := newSandbox(t)
				work := s.generate(rand.New(rand.NewPCG(uint64(i), uint64(len(shape)))), shape)
				repo := s.repo(script)
				predicted := s.files(repo)
				index := s.sh("git ls-files -z")
				_, err := s.try(script)
				actual := s.lost(work)
				if last := script[strings.LastIndex(script, "git "):]; strings.HasPrefix(last, "git add") {
					for name := range strings.SplitSeq(s.sh("git ls-files -z"), "\x00") {
						if !slices.Contains(strings.Split(index, "\x00"), name) {
							actual = append(actual, filepath.Join(s.dir, name))
						}
					}
				}
				if err != nil && len(actual) == 0 {
					return // git refused, so denying or passing is all one
				}
				// The ignore file is untracked, yet none of the generated work, before the first commit.
				isIgnoreFile := cmpopts.IgnoreSliceElements(
					func(path string) bool { return filepath.Base(path) == ".gitignore" },
				)
				diff := cmp.Diff(actual, predicted, cmpopts.SortSlices(strings.Compare), cmpopts.EquateEmpty(), isIgnoreFile)
				if diff != "" {
					t.Errorf("(-real +predicted)\n%s", diff)
				}
			})
		}
	}
}

func TestAddAfterInitIsPredictedWithNoRepository(t *testing.T) {
	s := newSandbox(t)
	s.sh("rm -rf .git; echo x > .env; echo y > out.log; echo '*.log' > .gitignore")
	want := []string{s.dir + "/.env", s.dir + "/.gitignore"}
	if diff := cmp.Diff(want, s.files(s.repo("git init && git add ."))); diff != "" {
		t.Error(diff)
	}
}

func TestASquashedBranchLosesNothing(t *testing.T) {
	s := newSandbox(t)
	s.sh(`git commit -q --allow-empty -m start; git checkout -qb topic
		for f in a b; do echo $f > $f; git add $f; git commit -qm $f; done; git checkout -q main`)
	if lost := s.predict("git branch -D topic"); len(lost) != 2 {
		t.Errorf("before the merge: %v", lost)
	}
	s.sh("git merge -q --squash topic; git commit -qm squashed")
	if lost := s.predict("git branch -D topic"); len(lost) != 0 {
		t.Errorf("after it: %v", lost)
	}
}

func (s *sandbox) snapshot() (state []string) {
	err := filepath.WalkDir(s.root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			// A lock that came and went shows in its folder's time.
			state = append(state, fmt.Sprint(path, info.Size(), info.ModTime()))
		}
		return err
	})
	if err != nil {
		s.Fatal(err)
	}
	return state
}

func TestQuestionsChangeNothingAndRunNothing(t *testing.T) {
	s := newSandbox(t)
	s.sh(`echo one > a.txt; echo one > b.md; git add -A; git commit -qm start
		git checkout -qb topic; echo x > c; git add c; git commit -qm c
		git checkout -q main; echo stashed > b.md; git stash -q; echo two > a.txt; echo two > b.md; echo new > new
		printf '#!/bin/sh\ntouch "$HOME/ran"\n' > ../spy; chmod +x ../spy; echo '*.txt filter=spy diff=spy' > .gitattributes
		for key in core.fsmonitor core.pager core.sshCommand filter.spy.clean filter.spy.smudge filter.spy.process \
			diff.external diff.spy.textconv gpg.program; do
			git config $key "$HOME/spy"
		done
		git config filter.spy.required true; git config log.showSignature true; cp ../spy .git/hooks/post-index-change`)
	before := s.snapshot()
	if diff := cmp.Diff([]string{s.dir + "/b.md"}, s.predict("git reset --hard topic")); diff != "" {
		t.Errorf("a filtered file's state is unknown, and the rest is known:\n%s", diff)
	}
	scripts := []string{"git clean -fdx", "git add -A", "git stash drop", "git branch -D topic", "git push --mirror"}
	for _, script := range scripts {
		if len(s.predict(script)) == 0 {
			t.Errorf("%s: git was not asked", script)
		}
		repo := s.repo(script)
		must(repo.Uncommitted())
		must(repo.Unpushed())
		must(repo.PicksUp(s.dir + "/new"))
	}
	if diff := cmp.Diff(before, s.snapshot()); diff != "" {
		t.Error(diff)
	}
}

func TestAReftableRepositoryIsRead(t *testing.T) {
	s := newSandbox(t)
	if _, err := s.try("rm -rf .git; git init -q --ref-format=reftable"); err != nil {
		t.Skip("this git has no reftables")
	}
	s.sh(`echo one > a; git add a; git commit -qm start; git switch -qc topic; echo two > a; git commit -qam two
		git switch -q main; echo parked > a; git stash -q`)
	for _, config := range []string{"true", "git config include.path ../shared"} {
		s.sh(config)
		for _, script := range []string{"git stash drop", "git branch -D topic", "git push -f"} {
			if lost := s.predict(script); len(lost) != 1 {
				t.Errorf("after %s, %s: %v", config, script, lost)
			}
		}
	}
}

func TestFactsAboutOneFile(t *testing.T) {
	s := newSandbox(t)
	s.sh(`for f in clean edited staged hidden; do echo one > $f; done; printf 'out/\n' > .gitignore; git add -A
		git commit -qm start; git update-ref refs/remotes/origin/main HEAD; echo new > local; git add local; git commit -qm local
		git update-index --assume-unchanged hidden; for f in staged hidden new; do echo two > $f; done; git add staged
		printf 'two\r\n' > edited; mkdir -p sub/out; echo built > sub/out/a`)
	for _, script := range []string{"rm -r .", "rm clean edited staged hidden new local sub/out/a", "true"} {
		repo, got := s.repo(script), map[string][]string{}
		for _, name := range strings.Fields("clean edited staged hidden new local sub/out/a") {
			for fact, holds := range map[string]func(string) (bool, error){
				"restores": repo.CanRestore, "tracks": repo.Tracks, "ignores": repo.Ignores, "pushed": repo.IsPushed,
			} {
				if must(holds(s.dir + "/" + name)) {
					got[fact] = append(got[fact], name)
				}
			}
		}
		want := map[string][]string{
			"restores": {"clean", "local"}, "tracks": {"clean", "edited", "staged", "hidden", "local"},
			"ignores": {"sub/out/a"}, "pushed": {"clean", "edited", "staged", "hidden"},
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", script, diff)
		}
	}
	for name, want := range map[string]string{"clean": "one\n", "edited": "one\r\n", "new": "", "sub": ""} {
		if got := must(s.repo("true").TextAt("HEAD", s.dir+"/"+name)); got != want {
			t.Errorf("%s was %q, want %q", name, got, want)
		}
	}
}

func TestAnAddSeesWhatEarlierStepsWriteMoveAndIgnore(t *testing.T) {
	s := newSandbox(t)
	s.sh("mkdir src; echo x > old")
	for script, want := range map[string]string{
		"echo new > a && git add .":                          "old:x\n a:new\n",
		"echo new > old && git add -A":                       "old:new\n",
		"echo new > a && git add src":                        "",
		"mv old ../old && git add .":                         "",
		"echo old >> .git/info/exclude && git add .":         "",
		"echo old >> .git/info/exclude && git add --force .": "old:x\n",
	} {
		var got []string
		for _, file := range must(s.repo(script).WouldStage()) {
			got = append(got, filepath.Base(file.Real)+":"+file.OldText.OrEmpty())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s stages %q, want %q", script, got, want)
		}
	}
}
