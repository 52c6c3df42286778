//go:build unix

package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"syscall"
)

// CanWrite returns why this user may not write path.
func CanWrite(path string) error { return syscall.Access(path, 2) }

// CanRun returns why this user may not run path.
func CanRun(path string) error { return syscall.Access(path, 1) }

// Remove removes a file.
func Remove(path string) error { return os.Remove(path) }

// IsRoots reports whether root owns what path leads to.
func IsRoots(path string) bool { return isOwnedBy(0, Resolve(path)) }

// IsUsers reports whether this user owns path itself, even if that is a link.
func IsUsers(path string) bool { return isOwnedBy(os.Getuid(), path) }

func isOwnedBy(uid int, path string) bool {
	info, err := os.Lstat(path)
	return err == nil && int(info.Sys().(*syscall.Stat_t).Uid) == uid
}

// adoptOwner fails harmlessly for all but root.
func adoptOwner(path, model string) {
	if info, err := os.Stat(model); err == nil {
		owner := info.Sys().(*syscall.Stat_t)
		os.Lchown(path, int(owner.Uid), int(owner.Gid))
	}
}

func rename(temp, path string, content []byte) error {
	if err := os.Rename(temp, path); !errors.Is(err, syscall.EBUSY) {
		return err
	}
	// A file that is a mount point, as in a container, can only be written in place.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = cmp.Or(err, file.Truncate(int64(len(content))), file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("%w, so %w", errors.Unwrap(err), ErrHalfWritten)
	}
	return nil
}

func isRunning(pid int) bool { return syscall.Kill(pid, 0) != syscall.ESRCH }
