package analyze

import (
	"slices"

	"guardctl/engine/internal/effects"
	"guardctl/internal/paths"
)

// backUp records that the command keeps a copy of the file that it is about to change, as sed -i.bak does.
func (a *analysis) backUp(f *access) { a.addBackup(&effects.Backup{Of: &f.File}) }

// noteBackups records the files that a write copies whole.
func (a *analysis) noteBackups(to *access, reads []*access) {
	for _, read := range reads {
		isSkippedFolder := a.Disk.IsDir(read.Real) && !read.Recursive && to.How != effects.Move
		isWhole := !read.Filtered() && !read.selected && !isSkippedFolder
		if isWhole && read.Real != to.Real && read.Where == effects.Local && to.Cmd != nil {
			a.addBackup(&effects.Backup{Of: &read.File, To: &to.File})
		}
	}
}

// noteOutput records the commands whose output a write takes, and that nothing further down the pipe cuts short.
func (a *analysis) noteOutput(to *access, printers []*effects.Command) {
	if to.Cmd == nil {
		return
	}
	isCut := map[*effects.Command]bool{}
	for _, printer := range slices.Backward(printers) {
		if isSearch(printer) || goesByPlace(printer) {
			for _, input := range printer.Inputs {
				isCut[input] = true
			}
		}
		if !isCut[printer] && printer.Saved == nil {
			printer.Saved = &effects.Backup{To: &to.File}
		}
	}
}

func (a *analysis) addBackup(backup *effects.Backup) {
	if earlier := a.Backups[backup.Of.Real]; len(earlier) < maxRewrites {
		put(&a.Backups, backup.Of.Real, append(earlier, backup))
	}
}

// endBackups finds the copies that the call goes on to remove or to overwrite.
func (a *analysis) endBackups() {
	for _, cmd := range a.Commands {
		if cmd.Saved != nil {
			cmd.Saved.Until = a.destroyer(cmd.Saved.To)
		}
	}
	for _, backups := range a.Backups {
		for _, backup := range backups {
			if backup.To != nil {
				backup.Until = a.destroyer(backup.To)
			}
		}
	}
}

func (a *analysis) destroyer(file *effects.File) *effects.Command {
	for path := file.Real; path != paths.Dir(path); path = paths.Dir(path) {
		last := a.written[string(file.Where)+path]
		if last == nil || last.Cmd == nil || last.Cmd.Index <= file.Cmd.Index {
			continue
		}
		isOverwritten := path == file.Real && last.Action == effects.Writes && !last.Rewrites
		if last.How == effects.Remove || isOverwritten && !a.Disk.IsDir(file.From) { // folders merge
			return last.Cmd
		}
	}
	return nil
}
