// Package settings reads and edits a settings file of Claude Code, leaving all
// that an edit does not concern as the user wrote it.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"clayworks-lite-nudge/internal/setup/jsontree"
	"clayworks-lite-nudge/internal/setup/safefile"
)

// A File is a settings file held in memory. Edits reach the disk only by Save.
type File struct {
	Path string
	Text string // as it was read
	// Edits says how to make each edit so far by hand.
	Edits []string
	// Err is why the file cannot be read, or cannot take an edit safely. Whether
	// its other values are valid is for Claude Code to say.
	Err error

	root *jsontree.Node
}

// Load reads path. A file that is missing or has an Err is read as empty.
func Load(path string) *File {
	content, err := os.ReadFile(path)
	f := parse(path, string(content))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.Err = err
	}
	return f
}

func parse(path, text string) *File {
	f := &File{Path: path, Text: text}
	var err error
	if f.root, err = jsontree.Parse(text); err != nil {
		f.Err = fmt.Errorf("%s: %w (it must be UTF-8 JSON, without comments or trailing commas)", path, err)
	}
	if err != nil || !f.expect(f.root, "the top level", jsontree.Object) {
		f.root, _ = jsontree.Parse("")
	}
	return f
}

func (f *File) expect(n *jsontree.Node, name string, want jsontree.Kind) bool {
	if n.Kind != want {
		found := string(n.Kind)
		if n.Kind == jsontree.Scalar {
			found = n.Text
		}
		f.Err = cmp.Or(f.Err, fmt.Errorf("%s: %s: %s must be %s, not %s", f.Path, n.Place(), name, want, found))
	}
	return n.Kind == want
}

// Get returns the value under keys, or nil.
func (f *File) Get(keys ...string) *jsontree.Node {
	return f.root.Get(keys...)
}

// Strings returns the items of the array under keys.
func (f *File) Strings(keys ...string) (texts []string) {
	for _, item := range f.Get(keys...).Elements() {
		texts = append(texts, item.Text)
	}
	return texts
}

// add appends value to the array at outer.inner, making what is missing.
func (f *File) add(outer, inner, value string) {
	f.Edits = append(f.Edits, fmt.Sprintf("add to the array %s.%s: %s", outer, inner, value))
	if object := f.root.Ensure(outer, "{}"); f.expect(object, outer, jsontree.Object) {
		if array := object.Ensure(inner, "[]"); f.expect(array, outer+"."+inner, jsontree.Array) {
			array.Append("", value)
		}
	}
}

// AddRule puts rule in a list of permissions, such as "allow", and reports whether it was not there.
func (f *File) AddRule(list, rule string) (added bool) {
	if added = !slices.Contains(f.Strings("permissions", list), rule); added {
		f.add("permissions", list, jsontree.Quote(rule))
	}
	return added
}

// RemoveRule takes rule out of a list of permissions, and reports whether it was there.
func (f *File) RemoveRule(list, rule string) (removed bool) {
	rules := f.Get("permissions", list)
	for _, n := range rules.Elements() {
		if n.Text == rule {
			n.Remove()
			removed = true
		}
	}
	if removed {
		rules.Prune()
		f.Edits = append(f.Edits, fmt.Sprintf("remove from permissions.%s: %s", list, jsontree.Quote(rule)))
	}
	return removed
}

// Save copies the old file, if any, to backup and then replaces it, keeping
// its mode and any symbolic link to it. If that fails, no backup is left.
func (f *File) Save(backup string) error {
	if current, _ := os.ReadFile(f.Path); string(current) != f.Text {
		return fmt.Errorf("%s: another program changed it meanwhile; run this again", f.Path)
	}
	mode := fs.FileMode(0o600) // Settings may come to hold keys.
	if info, err := os.Stat(f.Path); err == nil {
		mode = info.Mode().Perm()
		if err := safefile.Write(backup, []byte(f.Text), mode); err != nil {
			return err
		}
	}
	err := safefile.Write(safefile.Resolve(f.Path), []byte(f.root.String()), mode)
	if current, _ := os.ReadFile(f.Path); err != nil && string(current) == f.Text {
		os.Remove(backup)
	}
	return err
}
