package e2e

import "testing"

// beside wants our hook to stay, or to be added, next to a command that is not ours and outlasts it.
func beside(theirs string) setup {
	return func(t *testing.T, h *home) {
		h.install()
		for _, commands := range [][]string{{theirs, ourHook}, {ourHook, theirs}} {
			h.writeHooks(commands...)
			contains(t, h.unchanged().Stdout, "Installed")
			h.verifies(0, theirs)
		}
		h.install("--uninstall")
		equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{theirs})
	}
}

// joins wants our hook added where the only command there is cannot bring Claude a nudge.
func joins(theirs string) setup {
	return func(t *testing.T, h *home) {
		h.install()
		h.writeHooks(theirs)
		h.verifies(1, theirs)
		contains(t, h.install(), "Installed")
		equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{theirs, ourHook})
		beside(theirs)(t, h)
	}
}

// leavesInDoubt wants no guess at whether the user's only command passes nudges on.
func leavesInDoubt(theirs string) setup {
	return func(t *testing.T, h *home) {
		h.install()
		h.writeHooks(theirs)
		out := h.unchanged().Stdout
		lacks(t, out, "Installed")
		contains(t, out, "add one beside it that runs: "+ourHook)
		h.verifies(0, "Not checked: your own")
		beside(theirs)(t, h)
	}
}

// sharingSettings returns a second Claude folder whose settings.json is a link to the first's.
func (h *home) sharingSettings() *home {
	h.sh("mkdir -p .claude .claude-work && ln -s ../.claude/settings.json .claude-work")
	return h.inSecondFolder()
}

func TestOnlyOurOwnEntriesChange(t *testing.T) {
	trySetups(t, map[string]setup{
		"a command that logs":              joins(ourHook + " >> ~/nudges.log"),
		"a command that prints to nowhere": joins("date; " + ourHook + " >/dev/null 2>&1"),
		"python in a longer command":       joins("date; python3 " + ourHook),
		"an install that is not here":      joins("/home/gone/.claude/" + skillPath + "/scripts/check_alerts"),
		"a command that notifies":          leavesInDoubt(ourHook + " | xargs notify-send"),
		"a command that tees":              leavesInDoubt(ourHook + " | tee -a ~/nudges.log"),
		"a substitution":                   leavesInDoubt(`notify-send "$(` + ourHook + `)"`),
		"a group that is logged":           leavesInDoubt("{ date; " + ourHook + "; } >>log"),
		"python before the program":        repairs(`"command":"python3 `+ourHook+`"`, "interpreter"),
		"run-python.sh before the program": repairs(`"command":"bash `+tildeScripts+`/run-python.sh `+ourHook+`"`, "interpreter"),
		"a quoted tilde":                   repairs(`"command":"\"`+ourHook+`\""`, "sh reads that as ~/"),
		"an unquoted HOME with a space": func(t *testing.T, h *home) {
			h.needSpaceInHome()
			repairs(`"command":"$HOME`+ourHook[1:]+`"`, "there is no file")(t, h)
		},
		"a command that doubles ours": func(t *testing.T, h *home) {
			h.install()
			h.writeHooks("date; "+ourHook, ourHook)
			contains(t, h.unchanged().Stdout, "keep one of")
		},
		"a broken entry ahead of a working one": func(t *testing.T, h *home) {
			working := `"$HOME` + ourHook[1:] + `"`
			h.writeHooks("python3 "+ourHook, working)
			h.install()
			equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{working})
		},
		"the Python hook beside a command that logs": func(t *testing.T, h *home) {
			h.installPython(pythonHook+" >>log", pythonHook)
			h.install()
			equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{pythonHook + " >>log", ourHook})
		},
		"a second copy with its own database": func(t *testing.T, h *home) {
			h.install()
			h.sh("mkdir src && cp -R ~/.claude/" + skillPath + " src")
			joins("~/src/clayworks-lite-nudge/scripts/check_alerts 2>/dev/null")(t, h)
		},
		"a link of the user's to our program": func(t *testing.T, h *home) {
			h.install()
			h.sh("ln -s " + ourHook + " ~/check_alerts")
			h.writeHooks("~/check_alerts")
			contains(t, h.install("--uninstall"), "take check_alerts out")
			equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{"~/check_alerts"})
		},
		"our hook in a project": func(t *testing.T, h *home) {
			h.install()
			h.writeHooks("date")
			h.inProject("settings.json", hookSettings("UserPromptSubmit", "", `"command":"`+ourHook+`"`))
			contains(t, h.install("--uninstall"), "take check_alerts out", "project/.claude/settings.json")
			equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{"date"})
		},
		"two Claude folders share their settings": func(t *testing.T, h *home) {
			work, options := h.sharingSettings(), []string{"--allow", "--status-line", "--with-ringer"}
			h.install(options...)
			h.scripts().add(past, "the first folder's")
			first := read(t, h.settings())
			out := work.install(options...)
			contains(t, out, "another install's", "Installed")
			lacks(t, out, "will not fire")
			equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{ourHook, inWork(ourHook)})
			equal(t, "ringer hooks", len(h.hooks("PreToolUse")), 2)
			for _, folder := range []*home{h, work} {
				equal(t, "a second install", folder.unchanged(options...).Status, 0)
				folder.verifies(0)
			}
			equal(t, "status line", h.statusLine(), statusScript)
			lacks(t, work.install("--uninstall"), "to do")
			equal(t, "settings", read(t, h.settings()), first)
		},
		"the other folder still runs Python": func(t *testing.T, h *home) {
			work := h.sharingSettings()
			h.installPython(pythonHook)
			work.install()
			equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{pythonHook, inWork(ourHook)})
		},
		"a rule of any list gets our other spellings, and no more": func(t *testing.T, h *home) {
			absolute := func(name, args string) string { return "Bash('" + h.skill("scripts/"+name) + "'" + args + ")" }
			write(t, h.settings(), `{"permissions": {"allow": ["`+absolute("ack_alert", " 1 *")+`"], "deny": ["`+absolute("add_alert", " *")+`"]}}`)
			h.install()
			rules := decodeSettings(t, read(t, h.settings())).Permissions
			equal(t, "allow", rules.Allow[1:], []string{"Bash(" + tildeScripts + "/ack_alert 1 *)"})
			equal(t, "deny", rules.Deny[1:], []string{"Bash(" + tildeScripts + "/add_alert *)"})
		},
	})
}
