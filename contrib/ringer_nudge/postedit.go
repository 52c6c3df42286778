//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

const (
	editsPerNudge = 8
	minFiles      = 3
)

// A tally is the content of a session's state file.
type tally struct {
	Count           int      `json:"count"`
	FilePaths       []string `json:"file_paths"`
	LastNudgedCount int      `json:"last_nudged_count"`
}

// postEdit counts an edit and reports whether to nudge after it.
func postEdit(p payload) bool {
	home, err := ringerHome()
	if err != nil {
		return false
	}
	state, err := lockState(home)
	if err != nil {
		return false
	}
	defer state.unlock()

	name := tallyName(string(p.SessionID))
	var t tally
	if json.Unmarshal(state.read(name), &t) != nil || t.LastNudgedCount < 0 || t.LastNudgedCount > t.Count {
		t = tally{}
	}
	t.count(string(cmp.Or(p.ToolInput.FilePath, p.ToolInput.NotebookPath)))
	due := len(t.FilePaths) >= minFiles && t.Count-t.LastNudgedCount >= editsPerNudge && !runIsLive(home)
	if due {
		t.LastNudgedCount = t.Count
	}
	content, err := json.Marshal(t)
	return err == nil && state.write(name, append(content, '\n')) == nil && due
}

func (t *tally) count(path string) {
	t.Count++
	// Adding to the list even a path that is "" keeps it from being written as null.
	paths := slices.DeleteFunc(append(t.FilePaths, path), func(path string) bool { return path == "" })
	slices.Sort(paths)
	t.FilePaths = slices.Compact(paths)
}

func tallyName(sessionID string) string {
	safeRuns := strings.FieldsFunc(sessionID, func(r rune) bool {
		return !('a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' || r == '.' || r == '-')
	})
	return cmp.Or(strings.Trim(strings.Join(safeRuns, "_"), "._"), "unknown-session") + ".json"
}
