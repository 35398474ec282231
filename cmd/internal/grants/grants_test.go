package grants

import (
	"errors"
	"maps"
	"os"
	"strings"
	"testing"
	"time"

	"guardctl/engine"
	"guardctl/engine/agent"
)

var objection = []engine.Finding{{Guard: "git/discard", Subject: "git reset --hard", Target: "t"}}

func shell(command, description string) agent.Request {
	input := map[string]any{"command": command, "description": description}
	return agent.Request{Session: "s", Cwd: "/app", Calls: []engine.Call{{Tool: "Bash", Input: input, Cwd: "/app"}}}
}

func denied(t *testing.T, store Store, request agent.Request) Denial {
	t.Helper()
	denial, err := store.Find(store.Settle(request, objection, "settings").Code)
	if err != nil {
		t.Fatal(err)
	}
	return denial
}

func TestAGrantServesEachRegistrationOnceBeforeItsDeadline(t *testing.T) {
	store := Store{t.TempDir()}
	denial, retry := denied(t, store, shell("x", "first try")), shell("x", "second try")
	if store.Grant(denial, time.Now().Add(-time.Second), "") != nil ||
		store.Settle(retry, objection, "settings").Granted {
		t.Fatal("a grant outlives its deadline")
	}
	if err := store.Grant(denial, time.Now().Add(Lifetime), ""); err != nil {
		t.Fatal(err)
	}
	for i, step := range []struct {
		request      agent.Request
		registration string
		want         bool
	}{
		{shell("x ", "first try"), "settings", false},
		{retry, "settings", true},
		{retry, "plugin", true},
		{retry, "settings", false},
		{retry, "plugin", false},
	} {
		if store.Settle(step.request, objection, step.registration).Granted != step.want {
			t.Errorf("step %d: want %t", i, step.want)
		}
	}
}

func TestADenialKeepsNoneOfTheCallsText(t *testing.T) {
	store, command := Store{t.TempDir()}, "unlock hunter2 && git reset --hard"
	findings := []engine.Finding{{Guard: "git/discard", Subject: "git reset --hard", Instead: []string{command}}}
	record, err := os.ReadFile(store.path("denials", store.Settle(shell(command, ""), findings, "").Code))
	if err != nil || strings.Contains(string(record), "hunter2") {
		t.Errorf("%s, %v", record, err)
	}
}

func TestASessionsGrantsAddUpAndStayItsOwn(t *testing.T) {
	store, script := Store{t.TempDir()}, "/a \"b\"\n/package.json#reset"
	inScript := Denial{Session: "s", Findings: []engine.Finding{{Guard: "data/prisma", Target: "u", Script: script}}}
	if err := errors.Join(store.GrantSession(denied(t, store, shell("x", "")), false, ""),
		store.GrantSession(inScript, true, "a fresh start")); err != nil {
		t.Fatal(err)
	}
	want := map[engine.Grant]string{
		{Guard: "git/discard", On: "t"}:    "",
		{Guard: "data/prisma", On: script}: "a fresh start",
	}
	if got := store.Session("s"); !maps.Equal(got, want) || len(store.Session("other")) > 0 {
		t.Errorf("got %v", got)
	}
	if store.GrantSession(Denial{Findings: objection}, false, "") == nil {
		t.Error("a call with no session has a grant for one")
	}
}
