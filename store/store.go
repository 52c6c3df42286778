// Package store keeps alerts in alerts.db, a SQLite file that it shares with
// the Python scripts and the sqlite3 shell. Every error names that file.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "github.com/mattn/go-sqlite3"
)

// The text is stored in the file, so even its white space is part of the format.
const schema = `CREATE TABLE IF NOT EXISTS alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    due_at TEXT NOT NULL,
    message TEXT NOT NULL,
    created_at TEXT DEFAULT CURRENT_TIMESTAMP,
    acknowledged INTEGER DEFAULT 0
)`

// An Alert is one reminder. DueAt is local wall-clock text, normally
// YYYY-MM-DD HH:MM, though other writers may have put anything there.
type Alert struct {
	ID      int64
	DueAt   string
	Message string
}

// A Store is an open alerts.db.
type Store struct {
	db   *sql.DB
	path string
}

// Path returns the place of alerts.db for the programs in dir.
func Path(dir string) string {
	return filepath.Join(dir, "alerts.db")
}

// Open opens the alerts.db beside the running executable, creating it if there is none,
// and makes it private. Each operation waits up to lockWait for other processes' locks.
func Open(lockWait time.Duration) (*Store, error) {
	executable, err := os.Executable()
	if err == nil {
		executable, err = filepath.EvalSymlinks(executable)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot locate alerts.db: %w", err)
	}
	return openOrCreate(Path(filepath.Dir(executable)), lockWait)
}

func openOrCreate(path string, lockWait time.Duration) (*Store, error) {
	if err := makePrivate(path); err != nil {
		return nil, explain(path, err)
	}
	// Even a reader needs rw, to roll back the journal of a killed writer.
	// SQLite drops to read-only by itself where it must.
	s, err := connect(path, "rw", lockWait)
	if err != nil {
		return nil, explain(path, err)
	}
	if _, err := s.db.Exec(schema); err != nil {
		s.Close()
		return nil, explain(path, err)
	}
	return s, nil
}

// makePrivate creates the file, or takes other users' rights off it. SQLite
// would let everyone read a new one, and its shell may have been here first.
func makePrivate(path string) error {
	const groupAndOthers = 0o077
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() && info.Mode()&groupAndOthers != 0 {
		os.Chmod(path, info.Mode()&^groupAndOthers) // Where this fails, as on another user's file, nudges must still fire.
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func connect(path, mode string, lockWait time.Duration) (*Store, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	rooted := "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/") // A drive letter needs the slash too.
	// As a plain path, the driver would cut the name at a question mark.
	uri := url.URL{Scheme: "file", Path: rooted, RawQuery: "mode=" + mode +
		"&_sync=EXTRA" + // Unless the journal's removal is synced too, a power cut can undo a commit.
		"&_cache_size=16" + // A scan reads each page once; a larger cache only costs page faults.
		"&_busy_timeout=" + fmt.Sprint(lockWait.Milliseconds())}
	db, err := sql.Open("sqlite3", uri.String())
	if err != nil {
		return nil, err
	}
	return &Store{db: db, path: path}, nil
}

// Dir returns the folder of the programs that share s.
func (s *Store) Dir() string {
	return filepath.Dir(s.path)
}

// Close releases the file. Every write is committed before its method returns.
func (s *Store) Close() error {
	return explain(s.path, s.db.Close())
}
