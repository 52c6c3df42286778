package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Exists reports whether anything is at path, even a dangling link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsDir reports whether path leads to a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsLink reports whether path is a symbolic link.
func IsLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// Resolve returns path with its symbolic links followed, even where the last
// parts do not exist yet. A loop of links is returned unresolved.
func Resolve(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		return resolved
	}
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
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

// Same reports whether both paths lead to one file, which need not exist yet.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil {
		return Resolve(a) == Resolve(b)
	}
	return os.SameFile(infoA, infoB)
}

// Nearest returns path, or the closest folder above it that exists.
func Nearest(path string) string {
	for !Exists(path) && filepath.Dir(path) != path {
		path = filepath.Dir(path)
	}
	return path
}
