package store

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

const unwritable = "the file or its folder is probably read-only: another user may own it, as root does after a sudo, " +
	"or Claude Code's Bash sandbox may be on, without this command in sandbox.excludedCommands"

const askVerify = "the installer's --verify gives the cure"

var errWouldNotFire = errors.New("nothing was stored, because it could not have fired and been dismissed " +
	"(the alerts table has probably lost its key to .import or CREATE TABLE AS; " + askVerify + ")")

// errMalformed is for damage that SQLite shows in a result, and not as an error.
var errMalformed = sqlite3.Error{Code: sqlite3.ErrCorrupt}

// The driver has no name for SQLITE_CORRUPT_INDEX.
var errCorruptIndex = sqlite3.ErrCorrupt.Extend(3)

// IsDamage reports whether err means that the file is damaged.
func IsDamage(err error) bool {
	var sqliteErr sqlite3.Error
	return errors.As(err, &sqliteErr) && (sqliteErr.Code == sqlite3.ErrCorrupt || sqliteErr.Code == sqlite3.ErrNotADB)
}

// explain adds to err the file's name and, where it can be told, the likely cause.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	if cause := likelyCause(err); cause != "" {
		return fmt.Errorf("%s: %w (%s)", path, err, cause)
	}
	return fmt.Errorf("%s: %w", path, err)
}

func likelyCause(err error) string {
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		return unwritable
	}
	var sqliteErr sqlite3.Error
	if !errors.As(err, &sqliteErr) {
		return ""
	}
	if sqliteErr.ExtendedCode == errCorruptIndex { // Verify does not judge an index's keys, so it has no cure.
		return "an index that was added to its alerts table is out of step; drop that index in the sqlite3 shell"
	}
	if IsDamage(err) {
		return "the file is damaged, and was left as it is; " + askVerify
	}
	switch sqliteErr.Code {
	case sqlite3.ErrReadonly, sqlite3.ErrCantOpen:
		return unwritable
	case sqlite3.ErrBusy:
		return "another program, such as a sqlite3 shell, has a transaction open; end it and try again"
	case sqlite3.ErrFull, sqlite3.ErrIoErr:
		return "check the disk's free space and any file size limit"
	case sqlite3.ErrError, sqlite3.ErrConstraint:
		return "its alerts table does not have this skill's schema"
	}
	return ""
}
