package store

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"guardctl/internal/digest"
	"guardctl/internal/disk"
	"guardctl/internal/paths"
)

// Order says what to keep.
type Order struct {
	Cause   Cause
	Project string
	Call    string
	Paths   []string // files, links and empty folders, the most wanted first
	Refs    []Entry
	Staged  bool // also keep what git's index holds of the paths
	// Deadline, if set, is when to settle for the paths so far.
	Deadline time.Time
}

// Keep makes a copy. The same order on the same files gives the same id, so a call that is hooked twice is kept once.
// With nothing to keep, the record has no id.
func (s Store) Keep(order Order) (Record, error) {
	if err := s.prepare(); err != nil {
		return Record{}, err
	}
	w := &writer{store: s, project: order.Project, room: room(s.path())}
	w.packed, w.temps = map[string]content{}, map[string]string{}
	defer w.discard()
	if order.Cause == Start || len(order.Paths) > 100 {
		w.recall()
	}
	for _, path := range order.Paths {
		if !order.Deadline.IsZero() && time.Now().After(order.Deadline) {
			break
		}
		if err := w.add(path); err != nil {
			return Record{}, err
		}
	}
	if order.Staged {
		if err := w.addStaged(order.Paths); err != nil {
			return Record{}, err
		}
	}
	if len(w.entries)+len(order.Refs) == 0 {
		return Record{}, nil
	}
	w.addParents()
	record := Record{Cause: order.Cause, Project: order.Project, Call: order.Call}
	record.Entries = append(w.entries, order.Refs...)
	return w.commit(record)
}

// writer makes one copy.
type writer struct {
	store   Store
	project string
	entries []Entry
	earlier map[string]Entry  // by path: files that need not be read again if they are unchanged
	temps   map[string]string // by blob: the temporary file that will become it
	room    int64             // what the disk can still spare
	written int64

	pack     *os.File // the blob of the small files
	packing  *bufio.Writer
	packed   map[string]content // by sum
	packSums []byte
	packSize int64
}

// A storeError is the store's own failure, as opposed to that of a file to be kept.
type storeError struct{ error }

func (w *writer) discard() {
	if w.pack != nil {
		_ = w.pack.Close()
		_ = os.Remove(w.pack.Name())
	}
	for _, temp := range w.temps {
		_ = os.Remove(temp)
	}
}

// recall takes the project's last Start as known, as far as its blobs are still there.
func (w *writer) recall() {
	id, _ := os.ReadFile(w.store.path(starts, digest.Of(w.project)))
	last, _ := w.store.read(paths.Base(string(id)))
	w.earlier = map[string]Entry{}
	sizes := map[string]int64{}
	for _, e := range last.Entries {
		if _, seen := sizes[e.blob]; !seen && e.Kind == File {
			// Blobs are stamped before their record, so a later time means that something has written to it.
			blob, err := disk.Stat(w.store.path(blobs, e.blob))
			if sizes[e.blob] = blob.Size; err != nil || blob.Modified.After(last.Time) {
				sizes[e.blob] = -1
			}
		}
		// File times are coarse: a second write in the tick of the copy would not show.
		isSettled := e.Touched != 0 && e.Touched < last.Time.Add(-settling).UnixNano()
		if e.Kind == File && isSettled && e.offset+e.Size <= sizes[e.blob] {
			w.earlier[e.Path] = e
		}
	}
}

const settling = 20 * time.Millisecond

// add keeps one path. A file that cannot be read is recorded as missing.
func (w *writer) add(path string) error {
	entry, err := w.read(path)
	for try := 1; try < 3 && (!entry.IsSteady() && err == nil || errors.Is(err, io.EOF)); try++ {
		entry, err = w.read(path)
	}
	if failure, isOurs := errors.AsType[storeError](err); isOurs {
		return failure.error
	}
	switch {
	case errors.Is(err, io.EOF):
		w.entries = append(w.entries, Entry{Kind: Missing, Path: path, Name: "it kept shrinking while it was read"})
	case errors.Is(err, fs.ErrPermission):
		w.entries = append(w.entries, Entry{Kind: Missing, Path: path, Name: "it could not be read"})
	case err == nil && entry.Kind != "":
		w.entries = append(w.entries, entry)
	case err != nil && !disk.IsAbsent(err):
		w.entries = append(w.entries, Entry{Kind: Missing, Path: path, Name: err.Error()})
	}
	return nil
}

func (w *writer) read(path string) (Entry, error) {
	info, err := disk.Stat(path)
	entry := Entry{Path: path, Mode: info.Mode.Perm(), Modified: info.Modified.UnixNano()}
	switch {
	case err != nil:
	case info.Mode.IsDir():
		entry.Kind = Folder
	case info.IsLink():
		entry.Kind = Link
		entry.Name, err = os.Readlink(path)
	case info.Mode.IsRegular():
		entry.Kind, entry.Touched = File, info.Touched.UnixNano()
		if w.earlier == nil && info.Size > chunkSize {
			w.recall()
		}
		known := w.earlier[path]
		if known.Touched == entry.Touched && known.Modified == entry.Modified && known.Size == info.Size {
			entry.content = known.content
			break
		}
		entry.content, err = w.copyFile(path, info.Size)
		if after, _ := disk.Stat(path); after != info {
			entry.Touched = 0
		}
	}
	return entry, err
}

// addParents records the modes of the folders above the entries, which a delete may take too.
func (w *writer) addParents() {
	seen := map[string]bool{}
	for _, e := range w.entries {
		for dir := paths.Dir(e.Path); !seen[dir] && dir != paths.Dir(dir); dir = paths.Dir(dir) {
			seen[dir] = true
			if info, err := disk.Stat(dir); err == nil {
				w.entries = append(w.entries, Entry{Kind: Parent, Path: dir, Mode: info.Mode.Perm()})
			}
		}
	}
}

// commit puts the blobs in place, and then the record that names them.
func (w *writer) commit(record Record) (Record, error) {
	pack := sumOf(w.packSums)
	if w.pack != nil {
		if err := cmp.Or(w.packing.Flush(), w.pack.Close()); err != nil {
			return Record{}, err
		}
		w.temps[pack], w.pack = w.pack.Name(), nil
	}
	placed := map[string]bool{"": true}
	for i := range record.Entries {
		e := &record.Entries[i]
		if e.sum != "" && e.blob == "" {
			e.blob = pack
		}
		if !placed[e.blob] {
			if err := w.place(e.blob); err != nil {
				return Record{}, err
			}
			placed[e.blob] = true
		}
	}
	slices.SortStableFunc(record.Entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	body := record.body()
	record.ID, record.Time = digest.Of(string(record.Cause), record.Project, record.Call, sumOf(body))[:12], time.Now()
	if err := w.store.publish(w.store.path(records, record.ID), append(record.heading(), body...)); err != nil {
		return Record{}, fmt.Errorf("writing the record: %w", err)
	}
	if record.Cause == Start { // without this, the next one only takes longer
		_ = w.store.publish(w.store.path(starts, digest.Of(record.Project)), []byte(record.ID))
	}
	w.store.raiseGauge(w.written + int64(len(body)))
	return record, nil
}
