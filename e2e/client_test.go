package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"clayworks-lite-nudge/internal/shell"
)

// withRealClient puts on the PATH the Claude Code that was installed for the tests.
func (h *home) withRealClient() {
	client := os.Getenv("NUDGE_TEST_CLAUDE")
	if client == "" {
		skip(h.T, "needs NUDGE_TEST_CLAUDE, the path of a copy of Claude Code")
	}
	if exists("/etc/claude-code") || exists("/Library/Application Support/ClaudeCode") {
		h.Skip("the real client would read this machine's managed settings")
	}
	h.withClaude("exec " + shell.Quote(client) + ` "$@"`)
	h.inProject()
}

// prompt runs the client against a model on loopback, which has it run each
// command in turn. It returns the last request that the model was sent.
func (h *home) prompt(commands ...string) (sent string) {
	var mutex sync.Mutex
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mutex.Lock()
		defer mutex.Unlock()
		body, _ := io.ReadAll(r.Body)
		var request struct{ Tools []json.RawMessage }
		json.Unmarshal(body, &request)
		command := ""
		if len(request.Tools) > 0 { // Others are not part of the conversation.
			if sent = string(body); len(commands) > 0 {
				command, commands = commands[0], commands[1:]
			}
		}
		reply(w, len(commands), command)
	}))
	defer model.Close()
	cmd := h.command("/bin/sh", "-c", "claude --print --permission-mode acceptEdits hello")
	cmd.Env = append(cmd.Env, "ANTHROPIC_BASE_URL="+model.URL, "ANTHROPIC_API_KEY=for-the-mock", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	succeed(h.T, cmd)
	mutex.Lock()
	defer mutex.Unlock()
	contains(h.T, sent, "hello")
	return sent
}

// reply streams one message of the Messages API: a Bash call, or the end of the turn if command is "".
func reply(w http.ResponseWriter, id int, command string) {
	block, delta, stop := `"type":"text","text":""`, `"type":"text_delta","text":"done"`, "end_turn"
	if command != "" {
		block, stop = fmt.Sprintf(`"type":"tool_use","id":"toolu_%d","name":"Bash","input":{}`, id), "tool_use"
		delta = fmt.Sprintf(`"type":"input_json_delta","partial_json":%q`, fmt.Sprintf(`{"command":%q}`, command))
	}
	w.Header().Set("Content-Type", "text/event-stream")
	event := func(kind, members string) { fmt.Fprintf(w, "event: %s\ndata: {\"type\":%[1]q%s}\n\n", kind, members) }
	const usage = `"usage":{"input_tokens":1,"output_tokens":1}`
	event("message_start", fmt.Sprintf(`,"message":{"id":"msg_%s%d","role":"assistant","model":"mock","content":[],%s}`, stop, id, usage))
	event("content_block_start", `,"index":0,"content_block":{`+block+`}`)
	event("content_block_delta", `,"index":0,"delta":{`+delta+`}`)
	event("content_block_stop", `,"index":0`)
	event("message_delta", `,"delta":{"stop_reason":"`+stop+`"},`+usage)
	event("message_stop", "")
}

func TestNudgeThroughTheRealClient(t *testing.T) {
	need(t, "sqlite3")
	h := newHome(t)
	h.withRealClient()
	contains(t, h.install("--allow", "--status-line", "--with-ringer"), "the settings (by claude doctor)", "Installed")
	contains(t, h.prompt(tildeScripts+"/add_alert +0m 'tea - say so'"), "acknowledge it only in a turn that a person sent", "Alert 1 set for")
	dismiss := found(t, `Dismiss with: (.*) <id>`, h.sh(ourHook))
	contains(t, h.prompt(dismiss+" 1"), ": tea - say so", "Alert 1 acknowledged")

	_, dismissed, bringBack := manualsQueries(t) // --allow covers neither.
	h.scripts().exec(`UPDATE alerts SET id = ` + found(t, `id = (\d+)`, bringBack))
	lacks(t, h.prompt(dismissed, bringBack), "tea - say so")
	lacks(t, h.prompt(), "tea - say so")
	contains(t, h.sh(dismissed), "tea - say so") // Had they run, it would have shown.
	contains(t, h.sh(bringBack+" && "+ourHook), "tea - say so")

	h.scripts().add(past, "not for scripts")
	h.writeHooks(found(t, `(?m)^(\[ "\$CLAUDE_CODE_ENTRYPOINT".*)`, read(t, "../docs/install.md")))
	lacks(t, h.prompt(), "not for scripts")
}

// In print mode, a command that would ask is refused, so one that ran did not ask.
func TestAllowLetsTheRealClientWorkUnasked(t *testing.T) {
	need(t, "sqlite3")
	for _, dir := range []string{".claude", "it's $odd"} {
		t.Run(dir, func(t *testing.T) {
			h := newHome(t)
			h.withRealClient()
			h.claudeDir = filepath.Join(h.dir, dir)
			h.env = append(h.env, "CLAUDE_CONFIG_DIR="+h.claudeDir)
			h.install()
			h.scripts().add(past, "due now")
			commands := commandBlocks(t, h.skill("SKILL.md"))
			add, cancel, view, dismissed := commands[0], strings.TrimSuffix(commands[1], "1")+"2", commands[2], commands[3]
			dismiss := found(t, `Dismiss with: (.*) <id>`, h.sh(h.hooks("UserPromptSubmit")[0])) + " 1"
			session := []string{"date '+year=%C'", add, view, cancel, dismiss}
			results := []string{"Alert 2 set for", "|Build window closes", "Alert 2 acknowledged", "Alert 1 acknowledged"}

			lacks(t, h.prompt(session...), results...)
			h.install("--allow")
			contains(t, h.prompt(session...), append(results, "year=20")...)
			lacks(t, h.prompt(h.skillsVerify()), "Checked: ")
			lacks(t, h.prompt(dismissed), "|due now")
			contains(t, h.sh(dismissed), "|due now") // Had it run, that would have shown.
			const wipe = "DELETE FROM alerts"
			h.prompt(view+" '"+wipe+"'", strings.TrimSuffix(view, `"`)+"; "+wipe+`"`, strings.Split(view, `"SELECT`)[0]+`"`+wipe+`"`)
			equal(t, "rows after other SQL", h.scripts().column(`SELECT id FROM alerts`), []string{"1", "2"})
		})
	}
}

func TestTheRealDoctorStaysOfflineAndOutOfTheHome(t *testing.T) {
	h := newHome(t)
	h.install()
	h.withRealClient()
	h.addSettings(`"env": {"ANTHROPIC_API_KEY": "not-a-key", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}`)
	if h.command("unshare", "-rn", "true").Run() != nil {
		t.Skip("needs a network namespace, so that a failure reaches no one")
	}
	before := h.sh(`find "$HOME" -type f`)
	trace := h.traced("connect,execve", "unshare", "-rn", h.installer, "--verify")
	contains(t, trace, `"doctor"`)
	lacks(t, trace, "AF_INET")
	equal(t, "files in the home", h.sh(`find "$HOME" -type f`), before)
}

func TestVerifyAgreesWithTheRealClient(t *testing.T) {
	agree := func(fires bool, says string, change func(*home)) setup {
		return func(t *testing.T, h *home) {
			h.install()
			h.scripts().add(past, "it fires")
			h.withRealClient()
			change(h)
			h.verifies(map[bool]int{true: 0, false: 1}[fires], says)
			equal(t, "the nudge reached the model", strings.Contains(h.prompt(), ": it fires"), fires)
		}
	}
	with := func(members string) func(*home) { return func(h *home) { h.addSettings(members) } }
	swap := func(old, new string) func(*home) {
		return func(h *home) { write(h.T, h.settings(), strings.Replace(read(h.T, h.settings()), old, new, 1)) }
	}
	const flat = `[{"matcher": "Edit", "command": "true"}], "UserPromptSubmit"`
	trySetups(t, map[string]setup{
		"sound":                 agree(true, "Claude Code accepts", with(`"unknownKey": 1`)),
		"a number in quotes":    agree(false, "cleanupPeriodDays: Expected number", with(`"cleanupPeriodDays": "30"`)),
		"a null":                agree(false, "model: Expected string", with(`"model": null`)),
		"a string for an array": agree(false, "permissions.deny", with(`"permissions": {"deny": "Bash"}`)),
		"malformed rules":       agree(true, "was skipped", with(`"permissions": {"allow": ["Bash(", 3]}`)),
		"an unknown event":      agree(true, "was ignored", swap(`"UserPromptSubmit"`, `"Typo": [], "UserPromptSubmit"`)),
		"flat PostToolUse":      agree(true, "ignored", swap(`"UserPromptSubmit"`, `"PostToolUse": `+flat)),
		"flat PreToolUse":       agree(false, "hooks.PreToolUse", swap(`"UserPromptSubmit"`, `"PreToolUse": `+flat)),
		"our entry is ignored":  agree(false, "timeout", swap(`"timeout": 5`, `"timeout": "5"`)),
		"our entry is async":    agree(false, "async", swap(`"timeout": 5`, `"async": true`)),
		"our entry has an if":   agree(false, `"if"`, swap(`"timeout": 5`, `"if": "Bash(ls)"`)),
		"simple mode":           agree(false, "CLAUDE_CODE_SIMPLE", with(`"env": {"CLAUDE_CODE_SIMPLE": " Yes"}`)),
		"simple mode is off":    agree(true, "not disabled", with(`"env": {"CLAUDE_CODE_SIMPLE": "0"}`)),
		"safe mode":             agree(false, "CLAUDE_CODE_SAFE_MODE", func(h *home) { h.env = append(h.env, "CLAUDE_CODE_SAFE_MODE=1") }),
		"a project asks for safe mode": agree(true, "not disabled", func(h *home) {
			h.inProject("settings.json", `{"env": {"CLAUDE_CODE_SAFE_MODE": "1"}}`)
		}),
		"python before the program": agree(false, "interpreter", swap(ourHook, "python3 "+ourHook)),
		"disabled, then enabled": agree(true, "not disabled", func(h *home) {
			h.inProject("settings.json", disable, "settings.local.json", enable)
		}),
	})
}
