package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// Info is what the file system records of one path. A link is not followed.
type Info struct {
	Mode     fs.FileMode // the type and the permissions
	Size     int64
	Modified time.Time
	// Touched is the last change of any kind, a move included. Unlike Modified, it cannot be set back.
	Touched time.Time
	// Born is Modified where the file system does not record births.
	Born time.Time
}

// IsLink reports whether it is a symbolic link.
func (i Info) IsLink() bool { return i.Mode&fs.ModeSymlink != 0 }

// IsSpecial reports whether it is a device, a pipe or a socket.
func (i Info) IsSpecial() bool { return i.Mode.Type()&^(fs.ModeDir|fs.ModeSymlink) != 0 }

func portableStat(path string) (Info, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return Info{}, err
	}
	touched, born := otherTimes(info)
	return Info{info.Mode() & (fs.ModeType | fs.ModePerm), info.Size(), info.ModTime(), touched, born}, nil
}

// IsThere reports whether a path leads to something now.
func IsThere(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsAbsent reports whether an error says only that there is nothing at a path.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
