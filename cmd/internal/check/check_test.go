//go:build unix

package check

import (
	"context"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"guardctl/engine/config"
)

func run(t *testing.T, ctx context.Context, script string, timeout time.Duration) Result {
	t.Helper()
	result, err := Run(ctx,
		config.Check{Key: "k", Run: []string{"sh", "-c", script}, Timeout: timeout, Output: config.DefaultOutput},
		t.TempDir(), strings.Clone)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func assertEnded(t *testing.T, output string) {
	t.Helper()
	if _, err := exec.LookPath("ps"); err != nil {
		t.Skip("ps is not installed")
	}
	pids := strings.Fields(output)
	if len(pids) == 0 {
		t.Fatal("the check started no grandchild")
	}
	for _, pid := range pids {
		for tries := 0; ; tries++ {
			state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
			if len(state) == 0 || strings.Contains(string(state), "Z") {
				break
			}
			if time.Sleep(50 * time.Millisecond); tries == 200 {
				t.Fatalf("process %s is still running", pid)
			}
		}
	}
}

func TestATimeoutEndsHungGrandchildren(t *testing.T) {
	// The second one ignores SIGTERM and, by job control, leaves the process group.
	result := run(t, t.Context(),
		`(sleep 600 & echo $!; wait) & bash -c 'set -m; trap "" TERM; sleep 600 & echo $!; wait' 2>/dev/null`,
		2*time.Second)
	if result.Status != TimedOut {
		t.Errorf("status %q", result.Status)
	}
	assertEnded(t, result.Output)
}

func TestACancellationEndsTheTree(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	result := run(t, ctx, `sleep 600 & echo $!; wait`, time.Hour)
	if result.Status != Cancelled {
		t.Errorf("status %q", result.Status)
	}
	assertEnded(t, result.Output)
}

func TestAProcessLeftBehindDoesNotHoldUpTheResult(t *testing.T) {
	result := run(t, t.Context(), `sleep 600 & echo $!`, time.Hour)
	if result.Status != Passed {
		t.Errorf("status %q", result.Status)
	}
	assertEnded(t, result.Output)
}

func TestAGigabyteOfOutputTakesLittleMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	result := run(t, t.Context(), `echo START; yes 'héllo wörld' | head -c 1000000006; echo; echo END; exit 2`,
		10*time.Minute)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 16<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
	if result.Status != Failed || result.ExitCode != 2 || !result.Truncated ||
		!strings.HasPrefix(result.Output, "START\n") ||
		!strings.HasSuffix(result.Output, "END\n") {
		t.Errorf("got %s, %.40q", result.Summary(), result.Output)
	}
	if count := utf8.RuneCountInString(result.Output); count != config.DefaultOutput {
		t.Errorf("kept %d characters", count)
	}
}

func TestBudgetCutsBetweenCharacters(t *testing.T) {
	for _, count := range []int{0, 200, 201, 500, 5000} {
		text, budget := strings.Repeat("語", count), NewBudget(200)
		for i := range len(text) {
			_, _ = budget.Write([]byte{text[i]})
		}
		got, cut := budget.Text(strings.Clone)
		if cut != (count > 200) || !cut && got != text || strings.ContainsRune(got, utf8.RuneError) ||
			utf8.RuneCountInString(got) > 200 {
			t.Errorf("%d characters gave cut=%t %q", count, cut, got)
		}
	}
}

func TestTheCutLeavesNoPartOfASecret(t *testing.T) {
	const secret = "QJXZVQJXZVQJXZVQJXZVQJXZV"
	for count := range 200 {
		budget := NewBudget(200)
		_, _ = budget.Write([]byte(strings.Repeat("key="+secret+"\n", count)))
		if got, _ := budget.Text(strings.NewReplacer(secret, "*").Replace); strings.ContainsAny(got, secret) {
			t.Fatalf("%d lines gave %q", count, got)
		}
	}
}
