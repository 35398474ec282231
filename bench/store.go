package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strings"
)

// store times keeping and undoing beside a plain copy, and then ordinary calls beside a full store.
func (l *lab) store() {
	config := l.home + "/.config/guardctl/config.yaml"
	write(config, "keep: {callSize: 4GB, callFiles: 200000, totalSize: 20GB}\n")
	for _, load := range []struct {
		what                string
		files, size, rounds int
	}{
		{"200 MB", 20, 10 << 20, 5}, {"2 GB", 200, 10 << 20, 1},
		{"10,000 files", 10_000, 2 << 10, 5}, {"100,000 files", 100_000, 2 << 10, 1},
	} {
		l.keepAndUndo(load.what, load.files, load.size, load.rounds)
	}
	check(os.Remove(config))
	l.fullStore()
}

func (l *lab) emptyState() { check(os.RemoveAll(l.home + "/.local/state")) }

func writeRandom(dir string, files, size int) {
	content, random := make([]byte, size), rand.NewChaCha8([32]byte{})
	for i := range files {
		must(random.Read(content))
		write(fmt.Sprintf("%s/d%d/f%d.dat", dir, i/100, i), string(content))
	}
}

func (l *lab) keepAndUndo(what string, files, size, rounds int) {
	dir := l.home + "/records"
	writeRandom(dir+"/data", files, size)
	defer os.RemoveAll(dir)
	noCopy := func() { check(os.RemoveAll(dir + "/copy")) }
	plainCopy := plainJob(dir, "cp -a data copy").prepared(noCopy)
	keep := bashJob(dir, "rm -rf data").prepared(l.emptyState)
	m := l.medians(rounds, keep, plainCopy)
	row("Keeping "+what, "1.5x; flat memory", "%.0f ms, %.2fx `cp -a`, %.0f MB", m[0], m[0]/m[1], l.memory(keep))

	var copies []struct{ ID string }
	_, listed := l.run(plainJob(dir, "guardctl undo --list --json"))
	if check(json.Unmarshal([]byte(listed), &copies)); len(copies) == 0 {
		log.Panicf("no copy of %s was kept", what)
	}
	undo := plainJob(dir, "guardctl undo "+copies[0].ID+" --to copy").prepared(noCopy)
	m = l.medians(rounds, undo, plainCopy)
	row("Undoing "+what, "1.5x; flat memory", "%.0f ms, %.2fx `cp -a`, %.0f MB", m[0], m[0]/m[1], l.memory(undo))
}

// fullStore keeps two state folders, and swaps the one in use.
func (l *lab) fullStore() {
	l.emptyState()
	dir, state := l.repository("busy", 50), l.home+"/.local/state"
	config := l.home + "/.config/guardctl/config.yaml"
	write(config, "keep: {totalSize: 20MB}\n")
	defer os.Remove(config)
	rewrite := func() { write(dir+"/notes.md", strings.Repeat(fmt.Sprintln(rand.Uint64()), 2000)) }
	remove := bashJob(dir, "rm notes.md").prepared(rewrite)
	for range 1000 {
		l.run(remove.inSession(fresh))
	}
	check(os.Rename(state, state+".full"))
	full := remove
	full.before = func() { rewrite(); check(os.Rename(state+".full", state)) }
	full.after = func() { check(os.Rename(state, state+".full")) }
	l.run(remove)
	check(os.Rename(state, state+".empty"))
	empty := remove
	empty.before = func() { rewrite(); check(os.Rename(state+".empty", state)) }
	empty.after = func() { check(os.Rename(state, state+".empty")) }
	const rounds = 200
	times := l.race(rounds, func(int) []job { return []job{full, empty} })
	row("An `rm` with a full store and 1,000 old sessions", "no slower",
		"%.2fx an empty one; the slowest of %d took %.0f ms", times[0][rounds/2]/times[1][rounds/2], rounds,
		times[0][rounds-1])
}
