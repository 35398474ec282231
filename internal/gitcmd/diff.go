package gitcmd

import (
	"context"
	"slices"
	"strings"
)

// Base gives what uncommitted work is compared with: HEAD, or before the first commit the empty tree.
func (r *Repo) Base(ctx context.Context) (string, error) {
	id, err := r.Output(ctx, "", "rev-parse", "-q", "--verify", "HEAD")
	if FoundNothing(err) {
		id, err = r.Output(ctx, "", "hash-object", "-t", "tree", "--stdin")
	}
	return strings.TrimSpace(id), err
}

// Version is a file as the new side of a diff has it.
type Version struct{ Path, Mode, Blob string }

// Versions reads the output of a diff with --raw -z --no-renames.
func Versions(out string) (all []Version) {
	for pair := range slices.Chunk(Split(out, 0), 2) {
		if fields := strings.Fields(pair[0]); len(fields) == 5 { // :mode mode id id status
			all = append(all, Version{pair[len(pair)-1], fields[1], fields[3]})
		}
	}
	return all
}
