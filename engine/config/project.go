package config

import (
	"cmp"
	"iter"
	"path/filepath"
	"slices"

	"guardctl/internal/disk"
	"guardctl/internal/paths"
)

// Location says where a project's files are.
type Location struct {
	Root     string // the current repository or worktree, or else the folder that was asked about
	Dir      string // the .guardctl folder whose config applies, whether or not it is there
	Identity string // the same for all of a repository's worktrees
	GitDir   string // the git folder that they share, or "" with no repository
	// Folders are those whose guards load: the nearest .guardctl, and each further one up to the first with a config.
	Folders []string
}

// Locate finds the project for a folder. A worktree with no config uses the main checkout's, and a
// repository inside another uses the outer one's, so that a team's rules do not vanish there.
func Locate(dir string) Location { return LocateOn(disk.New(), paths.Native(dir)) }

// LocateOn is Locate on a view of the disk that the caller already has.
func LocateOn(d *disk.Disk, dir string) Location {
	dir = d.Real(dir)
	found := Location{Root: d.RepoRoot(dir)}
	chosen := ""
	for holder := range holders(d, dir) {
		folder := paths.Join(holder, ProjectFolder)
		if !d.IsDir(folder) || slices.Contains(found.Folders, folder) {
			continue
		}
		found.Folders, chosen = append(found.Folders, folder), cmp.Or(chosen, holder)
		if d.Exists(paths.Join(folder, fileName)) || d.Exists(paths.Join(folder, shortFileName)) {
			chosen = holder
			break
		}
	}
	chosen = cmp.Or(chosen, found.Root, dir)
	found.Root, found.Dir, found.Identity = cmp.Or(found.Root, chosen), paths.Join(chosen, ProjectFolder), chosen
	if d.Exists(paths.Join(chosen, ".git")) {
		_, common := d.GitDirs(chosen)
		found.GitDir = d.Real(common)
		found.Identity = found.GitDir
	}
	return found
}

// IsProject reports whether there is a repository or a policy here. A home folder under git is not a project.
func (l Location) IsProject(home string) bool {
	return len(l.Folders) > 0 || l.GitDir != "" && l.Root != paths.Native(home)
}

// LocalPath gives the file of the local layer. A worktree with none uses the main checkout's.
func (l Location) LocalPath() string {
	own := filepath.Join(l.Dir, LocalFile)
	main := filepath.Join(filepath.Dir(l.GitDir), ProjectFolder, LocalFile)
	if filepath.Base(l.GitDir) != ".git" || main == own || disk.IsThere(own) {
		return own
	}
	return main
}

// holders lists the folders whose .guardctl could apply to dir, nearest first.
// Outside a repository, any above it could.
func holders(d *disk.Disk, dir string) iter.Seq[string] {
	inRepository := d.RepoRoot(dir) != ""
	return func(yield func(string) bool) {
		for ; ; dir = paths.Dir(dir) {
			isRoot := d.RepoRoot(dir) == dir
			if (isRoot || !inRepository && dir != paths.Dir(dir)) && !yield(dir) {
				return
			}
			if isRoot {
				if own, common := d.GitDirs(dir); own != common && !yield(paths.Dir(common)) {
					return
				}
			}
			if dir == paths.Dir(dir) {
				return
			}
		}
	}
}
