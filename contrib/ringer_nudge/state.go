//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	lockWait    = 3 * time.Second // within the hook's five
	maxStateAge = 30 * 24 * time.Hour
)

// A stateDir is the nudge-state folder, locked against other hooks.
type stateDir struct{ dir *os.File }

// lockState locks the folder itself. There is no lock file to be left behind,
// and the kernel releases the lock of a process that is killed.
func lockState(home string) (stateDir, error) {
	path := filepath.Join(home, "nudge-state")
	if err := os.MkdirAll(path, 0o700); err != nil {
		return stateDir{}, err
	}
	dir, err := os.Open(path)
	if err != nil {
		return stateDir{}, err
	}
	locked := make(chan error, 1)
	go func() { locked <- syscall.Flock(int(dir.Fd()), syscall.LOCK_EX) }()
	select {
	case err = <-locked:
	case <-time.After(lockWait):
		err = os.ErrDeadlineExceeded
	}
	return stateDir{dir}, err
}

func (s stateDir) unlock() { s.dir.Close() }

func (s stateDir) path(name string) string { return filepath.Join(s.dir.Name(), name) }

// read returns nothing for a file that cannot be read, so its state starts afresh.
func (s stateDir) read(name string) []byte {
	content, _ := os.ReadFile(s.path(name))
	return content
}

func (s stateDir) write(name string, content []byte) error {
	// Files pile up only when one is added, which is at most twice a session.
	if _, err := os.Lstat(s.path(name)); err != nil {
		s.sweep()
	}
	// Under the lock one name will do, and a killed hook's leftover gets reused.
	pending := s.path(".pending")
	if err := os.WriteFile(pending, content, 0o600); err != nil {
		return err
	}
	return os.Rename(pending, s.path(name))
}

func (s stateDir) sweep() {
	entries, _ := s.dir.ReadDir(0)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) >= maxStateAge && s.owns(entry.Name()) {
			os.Remove(s.path(entry.Name()))
		}
	}
}

// owns goes by the name, but spares a JSON file that plainly holds something else.
func (s stateDir) owns(name string) bool {
	if strings.HasSuffix(name, markerSuffix) {
		return true
	}
	if name != tallyName(strings.TrimSuffix(name, ".json")) {
		return false
	}
	content := s.read(name)
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	return !json.Valid(content) || decoder.Decode(new(tally)) == nil
}
