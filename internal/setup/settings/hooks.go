package settings

import (
	"fmt"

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

	group, node *jsontree.Node
}

// Entries returns the commands in f, in order. It passes over what is malformed, as Claude Code does.
func (f *File) Entries() (entries []Entry) {
	collect := func(e Entry) {
		if e.node.TextAt("type") == "command" {
			e.Command, e.MutedBy = command(e.node), mutedBy(e.node, e.Event)
			entries = append(entries, e)
		}
	}
	for _, event := range f.Get("hooks").Members() {
		for i, group := range event.Elements() {
			for j, node := range group.Get("hooks").Elements() {
				collect(Entry{Event: event.Key, Matcher: group.TextAt("matcher"),
					Address: fmt.Sprintf("hooks.%s.%d.hooks.%d", event.Key, i, j), group: group, node: node})
			}
		}
	}
	collect(Entry{Event: StatusLine, Address: StatusLine, node: f.Get(StatusLine)})
	return entries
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

// Add adds an entry in a group of its own. The status line takes the place of any other.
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
	e.node.Get("command").SetText(command)
	for key := "args"; key != ""; key = mutedBy(e.node, e.Event) {
		if n := e.node.Get(key); n != nil {
			n.Remove()
		}
	}
	f.Edits = append(f.Edits, fmt.Sprintf("change %s to %s", e.Address, e.node.Compact()))
}

// Remove takes e out, with what that leaves empty.
func (f *File) Remove(e Entry) {
	f.Edits = append(f.Edits, fmt.Sprintf("remove from %s: %s", e.Event, e.node.Compact()))
	e.node.Remove()
	if e.group != nil && len(e.group.Get("hooks").Items) == 0 {
		e.group.Remove()
		f.Get("hooks", e.Event).Prune()
	}
}
