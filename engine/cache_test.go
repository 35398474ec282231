package engine_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"guardctl/engine"
)

type cachedProject struct {
	*testing.T
	options engine.Options
	guard   string
}

func newCachedProject(t *testing.T) cachedProject {
	user := t.TempDir()
	p := cachedProject{t, engine.Options{UserDir: user, CacheDir: t.TempDir()}, filepath.Join(user, "guards", "g.yaml")}
	p.forbid("aaa")
	return p
}

// forbid rewrites the guard at the same size, and puts its time back, as a quick second edit would leave it.
func (p cachedProject) forbid(program string) {
	text := "prevents: x\ncommands: " + program + "\nmatch: true\nreason: x\nexamples: {blocked: x, allowed: x}\n"
	long := time.Unix(1e9, 0)
	err := errors.Join(os.MkdirAll(filepath.Dir(p.guard), 0o700), os.WriteFile(p.guard, []byte(text), 0o600),
		os.Chtimes(p.guard, long, long))
	if err != nil {
		p.Fatal(err)
	}
}

func (p cachedProject) expect(denied, passed string) {
	p.Helper()
	policy := engine.Load(p.options)
	for command, want := range map[string]engine.Outcome{
		denied: engine.Deny, passed: engine.Pass, "sudo git push -f origin main": engine.Deny, "cat .env": engine.Deny,
	} {
		decision := policy.Decide(bash(command, "/no/such/folder"))
		if decision.Outcome() != want || len(decision.Failures) > 0 {
			p.Errorf("%s: %s %v, want %s", command, decision.Outcome(), decision.Failures, want)
		}
	}
}

func TestTheCacheFollowsQuickEdits(t *testing.T) {
	p := newCachedProject(t)
	for range 5 {
		p.forbid("aaa")
		p.expect("aaa", "bbb")
		p.forbid("bbb")
		p.expect("bbb", "aaa")
	}
	if err := os.Remove(p.guard); err != nil {
		t.Fatal(err)
	}
	p.expect("rm -rf /", "bbb")
}

func TestACorruptCacheChangesNoAnswer(t *testing.T) {
	p, random := newCachedProject(t), rand.New(rand.NewPCG(3, 4))
	p.expect("aaa", "bbb")
	files, _ := filepath.Glob(filepath.Join(p.options.CacheDir, "*"))
	if len(files) < 2 {
		t.Fatalf("the cache holds %v", files)
	}
	for round := range 12 {
		for _, file := range files {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if round%4 == 0 {
				data = data[:random.IntN(len(data))]
			}
			for i := 0; i < round*round && len(data) > 0; i++ {
				data[random.IntN(len(data))] ^= 1 << random.IntN(8)
			}
			if err := os.WriteFile(file, data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		p.expect("aaa", "bbb")
	}
}

func TestARacedOrUnwritableCacheChangesNoAnswer(t *testing.T) {
	p := newCachedProject(t)
	var starts sync.WaitGroup
	for range 6 {
		starts.Go(func() { p.expect("aaa", "bbb") })
	}
	starts.Wait()
	p.expect("aaa", "bbb")
	p.options.CacheDir = filepath.Join(p.guard, "under-a-file")
	p.expect("aaa", "bbb")
}
