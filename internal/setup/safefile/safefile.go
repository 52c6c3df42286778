// Package safefile replaces files so that no reader sees half of one.
package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// Write replaces path by rename, which leaves a running program unharmed.
func Write(path string, content []byte, mode fs.FileMode) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, "."+filepath.Base(path)+".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if old, err := os.Stat(path); err == nil {
		// Under sudo, this keeps the file its owner's. Otherwise it may fail harmlessly.
		owner := old.Sys().(*syscall.Stat_t)
		temp.Chown(int(owner.Uid), int(owner.Gid))
	}
	_, err = temp.Write(content)
	if err = errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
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

// Exists reports whether anything is at path, even a dangling link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Resolve returns path with its symbolic links followed, even where the last
// parts do not exist yet. A loop of links is returned unresolved.
func Resolve(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		return resolved
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return path
	}
	dir := Resolve(filepath.Dir(path))
	target, err := os.Readlink(path)
	if err != nil {
		return filepath.Join(dir, filepath.Base(path))
	}
	if !filepath.IsAbs(target) {
		target = dir + "/" + target // Join would resolve .. by text alone.
	}
	return Resolve(target)
}

// Same reports whether both paths lead to one existing file.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
