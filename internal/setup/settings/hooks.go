package settings

import (
	"fmt"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/jsontree"
)

// A Hook is one of our programs, and when Claude Code is to run it.
type Hook struct {
	Program string
	Arg     string
	Event   string
	Matcher string
	// Standalone means that the Python original lives outside the skill's folder.
	Standalone bool
}

// An Entry is a hook in the file that involves one of our programs or its Python original.
type Entry struct {
	Command string
	Form    Form
	// Path is the shell word that names the program or script, if there is one.
	Path string

	group, node *jsontree.Node
}

// Command returns the command that runs h, given its program as a shell word.
func (h Hook) Command(program string) string {
	return strings.TrimSuffix(program+" "+h.Arg, " ")
}

// Entries returns the entries for h under its event, in order.
func (f *File) Entries(h Hook) []Entry {
	return h.entriesIn(f.root.Get("hooks", h.Event))
}

// Mentions returns the entries for h under any event.
func (f *File) Mentions(h Hook) (entries []Entry) {
	for _, groups := range f.root.Get("hooks").List() {
		entries = append(entries, h.entriesIn(groups)...)
	}
	return entries
}

func (h Hook) entriesIn(groups *jsontree.Node) (entries []Entry) {
	for _, group := range groups.List() {
		for _, node := range group.Get("hooks").List() {
			command, args := node.TextAt("command"), node.Get("args")
			for _, arg := range args.List() {
				command += " " + arg.Text
			}
			if node.TextAt("type") != "command" || !h.isNamedIn(command) {
				continue
			}
			form, path := h.classify(command)
			if args != nil { // Not a shell command, so ours cannot be swapped in.
				form = Custom
			}
			entries = append(entries, Entry{command, form, path, group, node})
		}
	}
	return entries
}

// Wire makes command the one entry for h, in the place of the first that it
// supersedes. Custom entries are left alone, and none is added beside one.
func (f *File) Wire(h Hook, command string) {
	entries := f.Entries(h)
	if len(entries) == 0 {
		group := fmt.Sprintf(`"hooks":[{"type":"command","command":%s,"timeout":5}]`, jsontree.Quote(command))
		if h.Matcher != "" {
			group = `"matcher":` + jsontree.Quote(h.Matcher) + "," + group
		}
		f.root.Ensure("hooks", "{}").Ensure(h.Event, "[]").Append("", "{"+group+"}")
	}
	for i, entry := range slices.DeleteFunc(entries, func(e Entry) bool { return e.Form == Custom }) {
		if i > 0 {
			f.remove(h, entry)
		} else if entry.Command != command {
			entry.node.Get("command").SetText(command)
		}
	}
}

// Unwire removes and returns the entries that run just h's program.
func (f *File) Unwire(h Hook) (removed []Entry) {
	for _, entry := range f.Entries(h) {
		if entry.Form == Binary {
			f.remove(h, entry)
			removed = append(removed, entry)
		}
	}
	return removed
}

func (f *File) remove(h Hook, entry Entry) {
	entry.node.Remove()
	if len(entry.group.Get("hooks").Items) == 0 {
		entry.group.Remove()
		f.root.Get("hooks", h.Event).Prune()
	}
}
