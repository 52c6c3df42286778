package settings

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/jsontree"
	"clayworks-lite-nudge/internal/shell"
)

// StatusLine stands for an event in the Entry of the status line, which is a command like a hook's.
const StatusLine = "statusLine"

// An Entry is a command that Claude Code runs.
type Entry struct {
	Event, Matcher string
	// Command is for the shell. An entry with "args" runs without one, so its words are quoted here.
	Command string
	Address string // as claude doctor gives it: hooks.EVENT.0.hooks.0
	MutedBy string // a key that keeps it from running, or its output from the model
}

// A place is where an entry lies in the tree. The status line has no group.
type place struct{ group, node *jsontree.Node }

// findEntries passes over what is malformed, as Claude Code does.
func (f *File) findEntries() {
	f.places = map[string]place{}
	collect := func(entries *[]Entry, event, address string, at place) {
		if at.node.TextAt("type") == "command" {
			f.places[address] = at
			*entries = append(*entries, Entry{event, at.group.TextAt("matcher"), command(at.node), address, mutedBy(at.node, event)})
		}
	}
	for _, event := range f.Get("hooks").Members() {
		for i, group := range event.Elements() {
			for j, node := range group.Get("hooks").Elements() {
				collect(&f.Entries, event.Key, fmt.Sprintf("hooks.%s.%d.hooks.%d", event.Key, i, j), place{group, node})
			}
		}
	}
	inForce := f.Get(StatusLine)
	collect(&f.Entries, StatusLine, StatusLine, place{node: inForce})
	for i, node := range f.root.Items {
		if node.Key == StatusLine && node != inForce {
			collect(&f.HiddenStatusLines, StatusLine, fmt.Sprint("member ", i), place{node: node})
		}
	}
}

var toolList = regexp.MustCompile(`^[\w|, -]+$`)

// Covers reads e's matcher as Claude Code does: as everything, a list of tools, or a pattern.
func (e Entry) Covers(tools string) bool {
	if tools == "" || e.Matcher == "*" {
		return true
	}
	pattern := e.Matcher
	if toolList.MatchString(pattern) {
		pattern = "^(" + strings.NewReplacer(",", "|", " ", "").Replace(pattern) + ")$"
	}
	return !slices.ContainsFunc(strings.Split(tools, "|"), func(tool string) bool {
		matched, _ := regexp.MatchString(pattern, tool)
		return !matched
	})
}

func command(node *jsontree.Node) string {
	text := node.TextAt("command")
	if args := node.Get("args"); args != nil {
		text = shell.Quote(text)
		for _, arg := range args.Elements() {
			text += " " + shell.Quote(arg.Text)
		}
	}
	return text
}

func mutedBy(node *jsontree.Node, event string) string {
	switch {
	case node.TextAt("async") == "true":
		return "async"
	case node.Get("if") != nil && event == "UserPromptSubmit":
		return "if"
	case node.TextAt("shell") == "powershell":
		return "shell"
	}
	return ""
}

// Add adds a hook in a group of its own, or a status line to settings that have none.
func (f *File) Add(event, matcher, command string) {
	entry := `"type":"command","command":` + jsontree.Quote(command)
	if event == StatusLine {
		value := "{" + entry + `,"refreshInterval":10}`
		f.Edits = append(f.Edits, "set statusLine to "+value)
		f.root.Append(StatusLine, value)
		return
	}
	group := `"hooks":[{` + entry + `,"timeout":5}]`
	if matcher != "" {
		group = `"matcher":` + jsontree.Quote(matcher) + "," + group
	}
	f.add("hooks", event, "{"+group+"}")
}

// SetCommand makes e run command in the shell, unmuted.
func (f *File) SetCommand(e Entry, command string) {
	node := f.places[e.Address].node
	node.Get("command").SetText(command)
	for key := "args"; key != ""; key = mutedBy(node, e.Event) {
		if n := node.Get(key); n != nil {
			n.Remove()
		}
	}
	f.Edits = append(f.Edits, fmt.Sprintf("change %s to %s", e.Address, node.Compact()))
}

// Remove takes e out, with what that leaves empty.
func (f *File) Remove(e Entry) {
	at := f.places[e.Address]
	f.Edits = append(f.Edits, fmt.Sprintf("remove from %s: %s", e.Event, at.node.Compact()))
	at.node.Remove()
	if at.group != nil && len(at.group.Get("hooks").Items) == 0 {
		at.group.Remove()
		f.Get("hooks", e.Event).Prune()
	}
}
