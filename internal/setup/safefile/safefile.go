// Package safefile changes files so that no reader sees half of one, and so that
// what root makes in a user's folder is that user's.
package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Write replaces path by rename, which leaves a running program unharmed.
func Write(path string, content []byte, mode fs.FileMode) error {
	if err := MakeDir(filepath.Dir(path)); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), TempPattern(tempPrefix(path)))
	if err != nil {
		return naming(path, err)
	}
	defer os.Remove(temp.Name())
	adoptOwner(temp.Name(), Nearest(path))
	_, err = temp.Write(content)
	if err = cmp.Or(err, temp.Chmod(mode), temp.Sync(), temp.Close()); err != nil {
		return naming(path, err)
	}
	return naming(path, replace(temp.Name(), path, content))
}

// Link makes path a symbolic link to target. A file already at path moves to
// target first, and at no moment is there nothing at path.
func Link(path, target string) error {
	if err := cmp.Or(MakeDir(filepath.Dir(path)), MakeDir(filepath.Dir(target))); err != nil {
		return err
	}
	temp := filepath.Join(filepath.Dir(path), fmt.Sprintf("%s%d-link", tempPrefix(path), os.Getpid()))
	defer os.Remove(temp)
	if err := os.Symlink(target, temp); err != nil {
		return naming(path, err)
	}
	// Wine reports success without making one.
	if _, err := os.Readlink(temp); err != nil {
		return naming(path, errors.New("this system makes no symbolic links"))
	}
	adoptOwner(temp, filepath.Dir(path))
	if Exists(path) {
		if err := os.Link(path, target); err != nil {
			return naming(target, err)
		}
	}
	return naming(path, os.Rename(temp, path))
}

// MakeDir makes dir and its missing parents.
func MakeDir(dir string) error {
	existing := Nearest(dir)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for ; dir != existing; dir = filepath.Dir(dir) {
		adoptOwner(dir, existing)
	}
	return nil
}

// CanReplace returns why path cannot be written or removed, as far as can be told without trying.
func CanReplace(path string) error {
	return naming(path, cmp.Or(CanWrite(Nearest(filepath.Dir(path))), mountedReadOnly(path)))
}

// naming words err for path, since the system's own words would name a temporary file.
func naming(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot change %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}

// BackupName returns an unused name beside path, with the time in it.
func BackupName(path string) string {
	stem := path + time.Now().Format(".bak-20060102-150405")
	name := stem
	for n := 2; Exists(name); n++ {
		name = fmt.Sprintf("%s.%d", stem, n)
	}
	return name
}
