package journal

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func all(Entry) bool { return true }

func TestParallelWritersLoseNothingWhileTheLogRotates(t *testing.T) {
	j := Journal{t.TempDir()}
	var writers sync.WaitGroup
	for i := range 50 {
		writers.Go(func() {
			for range 50 {
				if err := j.Append([]Entry{{Guard: strconv.Itoa(i), Subject: strings.Repeat("x", 1000)}}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if entries, damaged, err := j.Read(all); len(entries) != 2500 || damaged != 0 || err != nil || len(j.segments()) == 0 {
		t.Errorf("%d entries, %d damaged, %d segments, %v", len(entries), damaged, len(j.segments()), err)
	}
}

func TestTheLogIsBoundedAndKeepsItsNewestLines(t *testing.T) {
	j := Journal{t.TempDir()}
	for i := range 200 {
		if err := j.Append(
			slices.Repeat([]Entry{{Guard: strconv.Itoa(i), Subject: strings.Repeat("x", 900)}}, 100),
		); err != nil {
			t.Fatal(err)
		}
	}
	if entries, _, err := j.Read(all); err != nil || len(entries) > 5500 || entries[len(entries)-1].Guard != "199" {
		t.Errorf("%d entries, %v", len(entries), err)
	}
}

func TestVersionOneStaysReadable(t *testing.T) {
	j := Journal{t.TempDir()}
	const lines = `{"v":1,"time":"2027-01-02T09:17:29Z","event":"deny","guard":"a/b","project":"/app",` +
		`"agent":"claude","tool":"Bash","subject":"ls","code":"43b3b8"}` + "\n{\"v\":1,\n"
	if err := os.WriteFile(j.Path(), []byte(lines), 0o600); err != nil {
		t.Fatal(err)
	}
	entries, damaged, err := j.Read(all)
	if err != nil || damaged != 1 || len(entries) != 1 || entries[0].Code != "43b3b8" || entries[0].Time.Year() != 2027 {
		t.Errorf("%+v, %d damaged, %v", entries, damaged, err)
	}
}

func TestAHalfWrittenLineCostsOnlyItself(t *testing.T) {
	j := Journal{t.TempDir()}
	if err := errors.Join(os.WriteFile(j.Path(), []byte(`{"v":1,"ti`), 0o600),
		j.Append([]Entry{{Guard: "a/b"}})); err != nil {
		t.Fatal(err)
	}
	if entries, damaged, err := j.Read(all); err != nil || damaged != 1 || len(entries) != 1 {
		t.Errorf("%+v, %d damaged, %v", entries, damaged, err)
	}
}
