// Package settings reads and edits a settings file of Claude Code, leaving all
// that an edit does not concern as the user wrote it.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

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
	// Entries are the commands in it as it was read, in order.
	Entries []Entry
	// HiddenStatusLines are left out of Entries, because a later key of the same name overrides them.
	HiddenStatusLines []Entry

	root   *jsontree.Node
	places map[string]place // of the entries, by their address as it was read
}

// Load reads path. A file that is missing or has an Err is read as empty.
func Load(path string) *File {
	content, err := os.ReadFile(path)
	f := Parse(path, string(content))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.Err = err
	}
	return f
}

// Parse reads text as the content of path.
func Parse(path, text string) *File {
	f := &File{Path: path, Text: text}
	var err error
	if f.root, err = jsontree.Parse(text); err != nil {
		f.Err = fmt.Errorf("%s: %w (it must be UTF-8 JSON, without comments or trailing commas)", path, err)
	}
	if err != nil || !f.expect(f.root, "the top level", jsontree.Object) {
		f.root, _ = jsontree.Parse("")
	}
	f.findEntries()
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

// String returns the text of f with its edits.
func (f *File) String() string { return f.root.String() }

// BlankEnv empties each string in env, where people keep credentials. It takes out
// the variable named omit instead, so that the environment's value of it holds.
func (f *File) BlankEnv(omit string) {
	for _, env := range f.root.Items { // Unlike Get, this meets both of two equal keys.
		if env.Key != "env" {
			continue
		}
		for _, variable := range env.Items {
			if variable.Key == omit {
				variable.Remove()
			} else if variable.Kind == jsontree.String {
				variable.SetText("")
			}
		}
	}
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

// Save copies the old file, if any, to backup and then replaces it, keeping its mode
// and any symbolic link to it. After a failure, a backup is left only if it is needed.
func (f *File) Save(backup string) error {
	mode := fs.FileMode(0o600) // Settings may come to hold keys.
	if info, err := os.Stat(f.Path); err == nil {
		mode = info.Mode().Perm()
		if err := safefile.Replace(backup, nil, []byte(f.Text), safefile.BackupMode); err != nil {
			return err
		}
	}
	err := safefile.Replace(safefile.Resolve(f.Path), []byte(f.Text), []byte(f.String()), mode)
	if errors.Is(err, safefile.ErrHalfWritten) {
		return fmt.Errorf("%w; its old text is in %s", err, backup)
	} else if err != nil {
		os.Remove(backup)
	}
	return err
}
