package settings

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clayworks-lite-nudge/internal/setup/jsontree"
)

const (
	scripts = "~/.claude/skills/clayworks-lite-nudge/scripts"
	ours    = scripts + "/check_alerts"
	python  = "python3 " + ours + ".py"
	rule    = "Bash(" + scripts + "/ack_alert *)"
)

var (
	prompt  = Hook{Program: "check_alerts", Event: "UserPromptSubmit"}
	preBash = Hook{Program: "ringer_nudge", Arg: "pre-bash", Event: "PreToolUse", Matcher: "Bash", Standalone: true}
)

func mustParse(t *testing.T, text string) *File {
	t.Helper()
	f, err := parse(text)
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return f
}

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

func TestForms(t *testing.T) {
	const foreign = Form(-1)
	home := `"$HOME/.claude/skills/clayworks-lite-nudge/scripts`
	for hook, forms := range map[Hook]map[Form][]string{
		prompt: {
			Binary: {ours, " " + ours + "\n", `"` + ours + `"`, home + `/check_alerts"`,
				`'/o'"'"'a $(b); c=d/skills/clayworks-lite-nudge/scripts/check_alerts'`},
			Python: {python, ours + ".py", "python " + ours + ".py", "/usr/bin/env python3.12 -u " + ours + ".py",
				"bash " + home + `/run-python.sh" ` + home + `/check_alerts.py"`, scripts + "/run-python.sh check_alerts.py",
				`python3 "${CLAUDE_CONFIG_DIR:-$HOME/.claude}/skills/clayworks-lite-nudge/scripts/check_alerts.py"`,
				`python3 /a\ b/skills/clayworks-lite-nudge/scripts/check_alerts.py`},
			Custom: {python + " 2>/dev/null", "date && " + python, python + "\ndate", python + " | tee log", "TZ=UTC " + ours,
				"timeout 3 " + python, "cd " + scripts + " && python3 check_alerts.py", "bash -c '" + python + "'",
				`echo "$(` + python + `)"`, `python3 "` + ours + ".py", ours + " # mine", "PY=/bin/python3 " + ours + ".py"},
			foreign: {"date", "python3 /opt/monitor/check_alerts.py", ours + "_v2.py", ours + ".sh", scripts + "/ack_alert 1",
				"~/.claude/skills/clayworks-lite-nudge-fork/scripts/check_alerts"},
		},
		preBash: {
			Binary:  {scripts + "/ringer_nudge pre-bash"},
			Python:  {"python3 /opt/ringer/hooks/ringer_nudge.py pre-bash"},
			Custom:  {"/opt/ringer_nudge pre-bash", "RINGER_HOME=/r python3 ringer_nudge.py pre-bash"},
			foreign: {"python3 ringer.py status"},
		},
	} {
		for want, commands := range forms {
			for _, command := range commands {
				got := foreign
				for _, entry := range mustParse(t, withGroups(hook.Event, []string{command})).Entries(hook) {
					got = entry.Form
				}
				if got != want {
					t.Errorf("%q has form %d, want %d", command, got, want)
				}
			}
		}
	}
}

func TestWire(t *testing.T) {
	type groups = [][]string
	custom := "date; " + python
	for name, c := range map[string]struct{ before, wired, unwired groups }{
		"beside others": {groups{{"a"}}, groups{{"a"}, {ours}}, groups{{"a"}}},
		"in place":      {groups{{"a", python, "b"}}, groups{{"a", ours, "b"}}, groups{{"a", "b"}}},
		"duplicates":    {groups{{python}, {"a", ours}, {python, ours}}, groups{{ours}, {"a"}}, groups{{"a"}}},
		"custom":        {groups{{custom}}, groups{{custom}}, groups{{custom}}},
	} {
		f := mustParse(t, withGroups(prompt.Event, c.before...))
		f.Wire(prompt, ours)
		if diff := cmp.Diff(withGroups(prompt.Event, c.wired...), f.root.String()); diff != "" {
			t.Errorf("%s, wired (-want +got):\n%s", name, diff)
		}
		f.Unwire(prompt)
		if diff := cmp.Diff(withGroups(prompt.Event, c.unwired...), f.root.String()); diff != "" {
			t.Errorf("%s, unwired (-want +got):\n%s", name, diff)
		}
	}
}

func TestEntryWithArgsIsLeftAlone(t *testing.T) {
	f := mustParse(t, `{"hooks":{"UserPromptSubmit":[{"hooks":[{"type":"command","command":"python3","args":["`+ours+`.py"]}]}]}}`)
	if f.Wire(prompt, ours); f.Edited() {
		t.Errorf("it became %s", f.root)
	}
}

func TestWrongShapes(t *testing.T) {
	for text, want := range map[string]string{
		`[]`:                                       "line 1, column 1: the top level must be an object, not an array",
		"\uFEFF{\n  \"hooks\": null}":              "line 2, column 12: hooks must be an object, not null",
		`{"hooks":{"UserPromptSubmit":{}}}`:        "line 1, column 30: hooks.UserPromptSubmit must be an array, not an object",
		`{"hooks":{"UserPromptSubmit":["x"]}}`:     "line 1, column 31: hooks.UserPromptSubmit[0] must be an object, not a string",
		`{"hooks":{"PreToolUse":[{"type":1}]}}`:    `line 1, column 25: hooks.PreToolUse[0] lacks its "hooks" array`,
		`{"hooks":{"PreToolUse":[{"hooks":{}}]}}`:  "line 1, column 34: hooks.PreToolUse[0].hooks must be an array, not an object",
		`{"hooks":{"PreToolUse":[{"hooks":[7]}]}}`: "line 1, column 35: hooks.PreToolUse[0].hooks[0] must be an object, not 7",
		`{"permissions":{"allow":"x"}}`:            "line 1, column 25: permissions.allow must be an array, not a string",
	} {
		if _, err := parse(text); fmt.Sprint(err) != want {
			t.Errorf("%s gave %v, want %s", text, err, want)
		}
	}
}

func TestSaveYieldsToAnotherWriter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.json")
	f, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	f.Allow(rule)
	const theirs = `{"model":"opus"}`
	if err := os.WriteFile(path, []byte(theirs), 0o600); err != nil {
		t.Fatal(err)
	}
	err = f.Save(path + ".bak")
	if got, _ := os.ReadFile(path); err == nil || string(got) != theirs {
		t.Errorf("Save gave %v and left %s", err, got)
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
	for outer, inner := range map[string][]string{"hooks": {prompt.Event, preBash.Event}, "permissions": {"allow"}} {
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

// An install only inserts, a second one changes nothing, and an uninstall keeps all foreign content.
func FuzzInstallThenUninstall(f *testing.F) {
	for _, seed := range []string{
		"", "\uFEFF", "{}", "{ \n}\n", `{"hooks":{}}`, `{"a":1,}`, `{"hooks":{"UserPromptSubmit":[{"hooks":[]}]}}`,
		`{"n":12345678901234567890123,"s":"a && <é> \ud800","permissions":{"deny":[],"allow":["Read"]}}`,
		"\uFEFF{\r\n\t\"hooks\" : {\r\n\t\t\"Stop\": [] ,\"PreToolUse\": [ ]\r\n\t}\r\n}\r\n",
		`{"hooks":{"Stop":[1]},"ho\u006fks":{}}`, withGroups(prompt.Event, []string{"a", "b"}, []string{"c"}),
	} {
		f.Add(seed)
	}
	install := func(file *File) string {
		file.Wire(prompt, ours)
		file.Wire(preBash, scripts+"/ringer_nudge pre-bash")
		file.Allow(rule)
		return file.root.String()
	}
	f.Fuzz(func(t *testing.T, before string) {
		file, err := parse(before)
		if err != nil || len(file.Entries(prompt))+len(file.Entries(preBash)) > 0 || file.Allows(rule) {
			return
		}
		if strings.Trim(before, "\uFEFF \t\r\n") != "" && file.root.String() != before {
			t.Fatalf("unedited, it reads back as %q", file.root)
		}
		installed := install(file)
		rest := installed
		for _, char := range []byte(strings.Join(strings.Fields(before), "")) {
			var found bool
			if _, rest, found = strings.Cut(rest, string([]byte{char})); !found {
				t.Fatalf("text was dropped or moved: %q", installed)
			}
		}
		file = mustParse(t, installed)
		if len(file.Entries(prompt)) != 1 || install(file) != installed {
			t.Fatalf("a second install turned %q into %q", installed, file.root)
		}
		file.Unwire(prompt)
		file.Unwire(preBash)
		file.Disallow(rule)
		if diff := cmp.Diff(meaning(t, before), meaning(t, file.root.String())); diff != "" {
			t.Fatalf("after uninstall (-before +after):\n%s", diff)
		}
	})
}
