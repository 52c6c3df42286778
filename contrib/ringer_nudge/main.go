//go:build unix

// Ringer_nudge is a Claude Code hook that notices work being done inline that
// could be handed to Ringer. It never blocks: on any failure it says nothing.
package main

import (
	"cmp"
	"encoding/json"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
)

const (
	maxPayloadBytes = 64 << 20

	defaultText = "This looks like work to route through Ringer, which hands it to another agent and verifies the result. " +
		"Load the ringer skill and submit the work as a manifest, even if it is a single task. " +
		"If the user asked for it to be done inline, go on."
)

type payload struct {
	SessionID lenientString `json:"session_id"`
	ToolInput *struct {
		Command      lenientString `json:"command"`
		FilePath     lenientString `json:"file_path"`
		NotebookPath lenientString `json:"notebook_path"`
	} `json:"tool_input"`
}

// A lenientString reads any other JSON value as "", so the call still counts.
type lenientString string

func (s *lenientString) UnmarshalJSON(data []byte) error {
	json.Unmarshal(data, (*string)(s))
	return nil
}

// A mode is one of the hook's arguments.
type mode struct {
	event       string
	shouldNudge func(payload) bool
}

var modes = map[string]mode{"pre-bash": {"PreToolUse", preBash}, "post-edit": {"PostToolUse", postEdit}}

func main() {
	// Status 2 would block the tool call, and is what a Go crash exits with.
	debug.SetTraceback("crash")
	defer func() { recover() }()
	signal.Ignore(syscall.SIGPIPE)

	if len(os.Args) != 2 {
		return
	}
	if m, known := modes[os.Args[1]]; known {
		if p, ok := readPayload(); ok && m.shouldNudge(p) {
			nudge(m.event)
		}
	}
}

func readPayload() (p payload, ok bool) {
	data, err := io.ReadAll(io.LimitReader(os.Stdin, maxPayloadBytes+1))
	ok = err == nil && len(data) <= maxPayloadBytes && json.Unmarshal(data, &p) == nil && p.ToolInput != nil
	return p, ok
}

func nudge(event string) {
	var reply struct {
		Output struct {
			Event string `json:"hookEventName"`
			Text  string `json:"additionalContext"`
		} `json:"hookSpecificOutput"`
	}
	reply.Output.Event = event
	reply.Output.Text = cmp.Or(os.Getenv("RINGER_NUDGE_TEXT"), defaultText)
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.Encode(reply)
}
