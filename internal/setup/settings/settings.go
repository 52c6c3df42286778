// Package settings adds this skill's entries to Claude Code's settings.json and
// removes them again, leaving all else as the user wrote it.
package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"clayworks-lite-nudge/internal/setup/jsontree"
	"clayworks-lite-nudge/internal/setup/safefile"
)

// A File is a settings.json held in memory. Edits reach the disk only by Save.
type File struct {
	path     string
	onDisk   string
	unedited string // differs from onDisk for a blank file
	root     *jsontree.Node
}

// Load reads path, where a missing file counts as empty. It refuses invalid
// JSON and wrong shapes, giving the place and the cause.
func Load(path string) (*File, error) {
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	f, err := parse(string(content))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.path = path
	return f, nil
}

func parse(text string) (*File, error) {
	root, err := jsontree.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%w (it must be UTF-8 JSON, without comments or trailing commas)", err)
	}
	return &File{onDisk: text, unedited: root.String(), root: root}, checkShape(root)
}

// Edited reports whether there is anything to save.
func (f *File) Edited() bool {
	return f.root.String() != f.unedited
}

// Save copies the old file, if any, to backup and then replaces it atomically,
// keeping its mode and any symbolic link to it.
func (f *File) Save(backup string) error {
	mode := fs.FileMode(0o600) // Settings may come to hold keys.
	if info, err := os.Stat(f.path); err == nil {
		mode = info.Mode().Perm()
		if err := safefile.Write(backup, []byte(f.onDisk), mode); err != nil {
			return err
		}
	}
	if current, _ := os.ReadFile(f.path); string(current) != f.onDisk {
		return fmt.Errorf("%s: another program changed it meanwhile; run this again", f.path)
	}
	return safefile.Write(safefile.Resolve(f.path), []byte(f.root.String()), mode)
}

// IsTrue reports whether the top-level key is set to true.
func (f *File) IsTrue(key string) bool {
	return f.root.TextAt(key) == "true"
}

// Allows reports whether rule is in permissions.allow.
func (f *File) Allows(rule string) bool {
	return slices.ContainsFunc(f.allowed().List(), func(n *jsontree.Node) bool { return n.Text == rule })
}

// Allow adds rule to permissions.allow, unless it is there, and reports whether it did.
func (f *File) Allow(rule string) (added bool) {
	if f.Allows(rule) {
		return false
	}
	f.root.Ensure("permissions", "{}").Ensure("allow", "[]").Append("", jsontree.Quote(rule))
	return true
}

// Disallow takes rule out of permissions.allow and reports whether it was there.
func (f *File) Disallow(rule string) (removed bool) {
	rules := f.allowed()
	for _, n := range rules.List() {
		if n.Text == rule {
			n.Remove()
			removed = true
		}
	}
	if removed {
		rules.Prune()
	}
	return removed
}

func (f *File) allowed() *jsontree.Node {
	return f.root.Get("permissions", "allow")
}
