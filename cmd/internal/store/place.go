package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"guardctl/internal/disk"
	"guardctl/internal/paths"
)

// inspect compares an entry with what is at its path now.
func (r *restorer) inspect(e Entry) (isTaken bool, err error) {
	if err := r.reach(paths.Dir(e.Path), false); disk.IsAbsent(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	info, err := disk.Stat(e.Path)
	switch {
	case disk.IsAbsent(err):
		return false, nil
	case err != nil:
		return false, err
	case e.IsInPlace():
		return true, errUnchanged
	case info.Mode.IsDir():
		if inside, _ := os.ReadDir(e.Path); len(inside) > 0 {
			return true, errors.New("a folder is in its place; move that aside, or use --to")
		}
	case info.IsSpecial():
		return true, errors.New("a special file is in its place")
	}
	return true, nil
}

// IsInPlace reports whether a file, a link or a folder is now as the entry has it.
func (e Entry) IsInPlace() bool {
	info, err := disk.Stat(e.Path)
	switch e.Kind {
	case Folder:
		return info.Mode.IsDir()
	case Link:
		target, err := os.Readlink(e.Path)
		return err == nil && target == e.Name
	}
	return err == nil && info.Mode == e.Mode && info.Size == e.Size && hasSum(e)
}

func hasSum(e Entry) bool {
	file, err := os.Open(e.Path)
	if err != nil {
		return false
	}
	defer file.Close()
	sum, err := transfer(nil, file, e.Size)
	return err == nil && sum == e.sum
}

// reach checks that a folder and all above it are real folders, since a link would lead a file out of its place.
func (r *restorer) reach(folder string, create bool) error {
	err, known := r.folders[folder]
	isToBeMade := create && disk.IsAbsent(err)
	if folder == paths.Dir(folder) || known && !isToBeMade {
		return err
	}
	if err = r.reach(paths.Dir(folder), create); err == nil {
		var info disk.Info
		switch info, err = disk.Stat(folder); {
		case create && disk.IsAbsent(err):
			err = os.Mkdir(folder, cmp.Or(r.modes[folder], 0o777)|0o700)
			r.made = append(r.made, folder)
		case err == nil && !info.Mode.IsDir():
			err = fmt.Errorf("%s is now a link or a file, not a folder; move that aside, or use --to", folder)
		}
	}
	r.folders[folder] = err
	return err
}

// write makes a file, a link or an empty folder. What is in its place goes only once the new one is whole.
func (r *restorer) write(e Entry) error {
	if err := r.reach(paths.Dir(e.Path), true); err != nil {
		return err
	}
	err := r.create(e, e.Path, true)
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	temp := paths.Join(paths.Dir(e.Path), ".guardctl-"+rand.Text())
	if err := r.create(e, temp, false); err != nil {
		return err
	}
	if info, _ := disk.Stat(e.Path); info.Mode.IsDir() || e.Kind == Folder {
		_ = os.Remove(e.Path) // rename cannot swap a file and a folder
	} else {
		copyOwner(e.Path, temp)
	}
	if err = os.Rename(temp, e.Path); err != nil {
		_ = os.Remove(temp)
	}
	return err
}

// create never opens what is there already. Only a file that replaces nothing gets its old time back:
// a build must see that a replaced one has changed.
func (r *restorer) create(e Entry, path string, withTime bool) error {
	switch e.Kind {
	case Link:
		return os.Symlink(e.Name, path)
	case Folder:
		if err := os.Mkdir(path, 0o700); err != nil {
			return err
		}
		return os.Chmod(path, e.Mode)
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if err = cmp.Or(r.writeTo(file, e.content), file.Chmod(e.Mode), file.Close()); err != nil {
		_ = os.Remove(path)
	} else if withTime && e.Modified != 0 {
		_ = os.Chtimes(path, time.Time{}, time.Unix(0, e.Modified))
	}
	return err
}
