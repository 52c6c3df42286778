package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clayworks-lite-nudge/internal/setup/jsontree"
	"clayworks-lite-nudge/internal/setup/safefile"
)

const (
	ours    = "~/.claude/skills/clayworks-lite-nudge/scripts/check_alerts"
	rule    = "Bash(~/.claude/skills/clayworks-lite-nudge/scripts/ack_alert *)"
	prompt  = "UserPromptSubmit"
	preTool = "PreToolUse"
)

// withGroups returns settings that have a group of entries for each list of commands.
func withGroups(event string, groups ...[]string) string {
	var texts []string
	for _, commands := range groups {
		var entries []string
		for _, command := range commands {
			entries = append(entries, `{"type":"command","command":`+jsontree.Quote(command)+`,"timeout":5}`)
		}
		texts = append(texts, `{"hooks":[`+strings.Join(entries, ",")+`]}`)
	}
	return fmt.Sprintf(`{"hooks":{%q:[%s]}}`, event, strings.Join(texts, ","))
}

func TestEntriesAreThoseThatTheClientRuns(t *testing.T) {
	f := Parse("f", `{"hooks": {
		"Stop": [{"hooks": [{"type": "command", "command": "hidden by the later key"}]}],
		"Notification": {"not an array": {"hooks": [{"type": "command", "command": "x"}]}},
		"Stop": ["junk", {"command": "flat"}, {"matcher": "m", "hooks": [7, {"command": "no type"}, {"type": "prompt", "command": "x"},
			{"type": "command", "command": "~/a b", "args": ["c d"], "async": true}]}]},
		"statusLine": {"type": "command", "command": "date"}}`)
	want := []Entry{
		{Event: "Stop", Matcher: "m", Command: "'~/a b' 'c d'", Address: "hooks.Stop.2.hooks.3", MutedBy: "async"},
		{Event: StatusLine, Command: "date", Address: StatusLine},
	}
	if diff := cmp.Diff(want, f.Entries); diff != "" || f.Err != nil {
		t.Errorf("%v (-want +got):\n%s", f.Err, diff)
	}
}

func TestOnlyWhatCannotBeEditedIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`[]`:                                   "f: line 1, column 1: the top level must be an object, not an array",
		"\uFEFF{\n  \"hooks\": null}":          "f: line 2, column 12: hooks must be an object, not null",
		`{"hooks":{"UserPromptSubmit":{}}}`:    "f: line 1, column 30: hooks.UserPromptSubmit must be an array, not an object",
		`{"permissions":{"allow":"x"}}`:        "f: line 1, column 25: permissions.allow must be an array, not a string",
		`{"hooks":{"UserPromptSubmit":["x"]}}`: "<nil>",

		`{"hooks":{"PreToolUse":7},"permissions":{"deny":"x"}}`: "<nil>",
	} {
		f := Parse("f", text)
		f.Add(prompt, "", ours)
		if f.AddRule(Rule{"allow", rule}); fmt.Sprint(f.Err) != want {
			t.Errorf("%s gave %v, want %s", text, f.Err, want)
		}
	}
}

func TestSaveYieldsToAnotherWriter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.json")
	f := Load(path)
	f.AddRule(Rule{"allow", rule})
	const theirs = `{"model":"opus"}`
	if err := os.WriteFile(path, []byte(theirs), 0o600); err != nil {
		t.Fatal(err)
	}
	err := f.Save(path + ".bak")
	if got, _ := os.ReadFile(path); !errors.Is(err, safefile.ErrChanged) || string(got) != theirs {
		t.Errorf("Save gave %v and left %s", err, got)
	}
	if safefile.Exists(path + ".bak") {
		t.Error("a backup was left of a file that was not changed")
	}
}

func TestBlankEnv(t *testing.T) {
	f := Parse("f", `{"env":{"A":"hidden"},"model":"opus","env":{"A":"one","OMIT":"1","A":"two","N":7}}`)
	f.BlankEnv("OMIT")
	if want := `{"env":{"A":""},"model":"opus","env":{"A":"","A":"","N":7}}`; f.String() != want {
		t.Errorf("got %s, want %s", f, want)
	}
}

// meaning decodes text without jsontree, and drops the empty containers that
// an uninstall cannot tell from those an install made.
func meaning(t *testing.T, text string) map[string]any {
	top := map[string]any{}
	text = strings.TrimPrefix(text, "\uFEFF")
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&top); err != nil && strings.TrimSpace(text) != "" {
		t.Fatalf("%v in %q", err, text)
	}
	for outer, inner := range map[string][]string{"hooks": {prompt, preTool}, "permissions": {"allow"}} {
		object, _ := top[outer].(map[string]any)
		for _, key := range inner {
			if list, _ := object[key].([]any); len(list) == 0 {
				delete(object, key)
			}
		}
		if len(object) == 0 {
			delete(top, outer)
		}
	}
	return top
}

// An install only inserts, and an uninstall keeps all foreign content.
func FuzzInstallThenUninstall(f *testing.F) {
	for _, seed := range []string{
		"", "\uFEFF", "{}", "{ \n}\n", `{"hooks":{}}`, `{"a":1,}`, `{"hooks":{"UserPromptSubmit":[{"hooks":[]}]}}`,
		`{"n":12345678901234567890123,"s":"a && <é> \ud800","permissions":{"deny":[],"allow":["Read"]}}`,
		"\uFEFF{\r\n\t\"hooks\" : {\r\n\t\t\"Stop\": [] ,\"PreToolUse\": [ ]\r\n\t}\r\n}\r\n",
		`{"hooks":{"Stop":[1]},"ho\u006fks":{}}`, withGroups(prompt, []string{"a", "b"}, []string{"c"}),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, before string) {
		file := Parse("f", before)
		if file.Err == nil && strings.Trim(before, "\uFEFF \t\r\n") != "" && file.String() != before {
			t.Fatalf("unedited, it reads back as %q", file.root)
		}
		theirs := len(file.Entries)
		file.Add(prompt, "", ours)
		file.Add(preTool, "Bash", ours)
		if !file.AddRule(Rule{"allow", rule}) || file.Err != nil || strings.Contains(before, "check_alerts") {
			return
		}
		installed := file.String()
		rest := installed
		for _, char := range []byte(strings.Join(strings.Fields(before), "")) {
			var found bool
			if _, rest, found = strings.Cut(rest, string([]byte{char})); !found {
				t.Fatalf("text was dropped or moved: %q", installed)
			}
		}
		if file = Parse("f", installed); file.Err != nil || len(file.Entries) != theirs+2 {
			t.Fatalf("%v in %q", file.Err, installed)
		}
		for _, entry := range file.Entries {
			if entry.Command == ours {
				file.Remove(entry)
			}
		}
		file.RemoveRule(Rule{"allow", rule})
		if diff := cmp.Diff(meaning(t, before), meaning(t, file.String())); diff != "" {
			t.Fatalf("after uninstall (-before +after):\n%s", diff)
		}
	})
}
