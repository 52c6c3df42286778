package safefile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// CanWrite knows only of a file's read-only attribute.
func CanWrite(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() && info.Mode()&0o200 == 0 {
		return fs.ErrPermission
	}
	return err
}

// CanRun returns an error if path is missing.
func CanRun(path string) error {
	_, err := os.Stat(path)
	return err
}

// Remove removes a file. A running program can only be renamed, so it is left for a later Sweep.
func Remove(path string) error {
	err := os.Remove(path)
	if err != nil && filepath.Ext(path) == ".exe" {
		suffix := fmt.Sprintf("%d-%s", os.Getpid(), filepath.Base(path))
		if os.Rename(path, filepath.Join(os.TempDir(), ScratchPrefix+suffix)) != nil {
			return os.Rename(path, filepath.Join(filepath.Dir(path), tempPrefix(path)+suffix))
		}
		return nil
	}
	return err
}

// IsUsers is false, because it decides whether Claude Code reads the settings at a repository's root, and here it never does.
func IsUsers(string) bool { return false }

// IsRoots is false, and adoptOwner has nothing to do, because files here inherit their folder's rights.
func IsRoots(string) bool { return false }

func adoptOwner(path, model string) {}

func rename(temp, path string, _ []byte) error {
	os.Chmod(path, 0o644) // Here a read-only file cannot be renamed over.
	err := os.Rename(temp, path)
	if err != nil && filepath.Ext(path) == ".exe" && Remove(path) == nil {
		return os.Rename(temp, path)
	}
	return err
}

func isRunning(pid int) bool {
	process, err := os.FindProcess(pid)
	if err == nil {
		process.Release()
	}
	return err == nil
}
