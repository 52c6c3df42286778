// Package safefile changes files so that no reader sees half of one, bar a mount point,
// and so that what root makes in a user's folder is that user's.
package safefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

var (
	// ErrChanged means that a file was left alone, since it is no longer as it was read.
	ErrChanged = errors.New("another program changed it meanwhile")
	// ErrHalfWritten means that a write in place failed.
	ErrHalfWritten = errors.New("it may be half written")
)

// Replace puts content at path, if that still holds old. Wherever it can, it goes by rename, which leaves a running program unharmed.
func Replace(path string, old, content []byte, mode fs.FileMode) error {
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
	// This comes after all that is slow, to leave another writer the least time to slip in.
	// No lock is shared with Claude Code, so a write between this and the rename is still lost.
	if current, _ := os.ReadFile(path); !bytes.Equal(current, old) {
		return naming(path, ErrChanged)
	}
	return naming(path, rename(temp.Name(), path, content))
}

// Link makes path a symbolic link with this text. It replaces nothing but a link whose text is old.
func Link(path, old, text string) error {
	if err := MakeDir(filepath.Dir(path)); err != nil {
		return err
	}
	made := path
	if current, err := os.Readlink(path); err == nil && current == old {
		// With nothing at path even for a moment, a hook would create a database there.
		made = filepath.Join(filepath.Dir(path), fmt.Sprintf("%s%d-link", tempPrefix(path), os.Getpid()))
		defer os.Remove(made)
	}
	if err := os.Symlink(text, made); err != nil {
		return naming(path, err)
	}
	if !IsLink(made) { // Wine reports success without making one.
		return naming(path, errors.New("this system makes no symbolic links"))
	}
	adoptOwner(made, filepath.Dir(path))
	if made == path {
		return nil
	}
	return naming(path, os.Rename(made, path))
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

// CanReplace returns why path cannot be replaced or removed, as far as can be told without trying.
func CanReplace(path string) error {
	switch err := CanWrite(path); {
	case IsLink(path): // Only the link would go, whatever it leads to.
	case errors.Is(err, syscall.EROFS): // A file can be a mount of its own.
		return naming(path, err)
	case errors.Is(err, syscall.EPERM): // A mode, which a rename gets round, gives EACCES.
		return naming(path, fmt.Errorf("%v, so it may be locked", err))
	}
	return naming(path, CanWrite(Nearest(filepath.Dir(path))))
}

// CanEdit is CanReplace for a file of the user's. It also honours the file's mode, which a rename would get round.
func CanEdit(path string) error {
	if err := CanReplace(path); err != nil || !Exists(path) {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Mode()&0o200 == 0 { // The system would let root write it.
		return naming(path, errors.New("it is read-only"))
	}
	return naming(path, CanWrite(path))
}

// naming words err for path, since the system's own words would name a temporary file.
func naming(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot change %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}

// BackupMode is private whatever the original's is, since that may rely on its folder or group to keep others out.
const BackupMode = 0o600

// BackupName returns an unused name beside path, with the time in it.
func BackupName(path string) string {
	return UnusedName(path + time.Now().Format(".bak-20060102-150405"))
}

// UnusedName returns stem, with a number after it if that name is taken.
func UnusedName(stem string) string {
	name := stem
	for n := 2; Exists(name); n++ {
		name = fmt.Sprintf("%s.%d", stem, n)
	}
	return name
}
