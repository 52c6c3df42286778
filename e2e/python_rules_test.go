package e2e

import (
	"encoding/json"
	"testing"
)

const pythonRule = "Bash(python3 " + tildeScripts + "/add_alert.py:*)"

// permissions returns a member of the settings that has these lists of rules.
func permissions(lists map[string][]string) string {
	text, _ := json.Marshal(lists)
	return `"permissions": ` + string(text)
}

// rulesFor returns a rule for each spelling of one of our programs.
func (h *home) rulesFor(name, args string) []string {
	return []string{"Bash(" + tildeScripts + "/" + name + args + ")", "Bash('" + h.skill("scripts/"+name) + "'" + args + ")"}
}

func TestPythonsRulesRestrictButNeverGrant(t *testing.T) {
	carried := func(rule, name, args string) setup {
		return func(t *testing.T, h *home) {
			theirs := []string{rule, "Bash(python3 /opt/ack_alert.py *)", "Bash(*add_alert.py*)", "Bash(*clayworks-lite-nudge/scripts/add_alert.py*)"}
			before := "{" + permissions(map[string][]string{"allow": theirs, "ask": theirs, "deny": theirs}) + "}"
			write(t, h.settings(), before)
			contains(t, h.install(), "with --allow")
			got := decodeSettings(t, read(t, h.settings())).Permissions
			equal(t, "allow", got.Allow, theirs)
			equal(t, "ask", got.Ask, append(theirs, h.rulesFor(name, args)...))
			equal(t, "deny", got.Deny, got.Ask)
			equal(t, "a second install", h.unchanged().Status, 0)
			h.install("--uninstall")
			equal(t, "settings", read(t, h.settings()), before)
		}
	}
	trySetups(t, map[string]setup{
		"any call":            carried(pythonRule, "add_alert", " *"),
		"some calls, quoted":  carried(`Bash(python "$HOME/.claude/`+skillPath+`/scripts/ack_alert.py" 1 *)`, "ack_alert", " 1 *"),
		"the script itself":   carried("Bash("+tildeScripts+"/add_alert.py *)", "add_alert", " *"),
		"no call of a script": carried("Bash(chmod +x "+tildeScripts+"/add_alert.py:*)", "add_alert", " *"),
	})
}

func TestPythonsRulesAreTreatedAlikeUnderAnyHook(t *testing.T) {
	under := func(hook string) setup {
		return func(t *testing.T, h *home) {
			theirs := []string{pythonRule}
			h.installPython(hook)
			h.addSettings(permissions(map[string][]string{"allow": theirs, "ask": theirs, "deny": theirs}))
			before := read(t, h.settings())
			h.install("--no-hook")
			equal(t, "settings after --no-hook", read(t, h.settings()), before)
			h.install()
			got := decodeSettings(t, read(t, h.settings())).Permissions
			equal(t, "allow", got.Allow, theirs)
			equal(t, "ask", got.Ask, append(theirs, h.rulesFor("add_alert", " *")...))
			equal(t, "deny", got.Deny, got.Ask)
		}
	}
	trySetups(t, map[string]setup{"Python's": under(pythonHook), "ours": under(ourHook)})
}

func TestAllowRulesThatAnEarlierReleaseCarriedStayUntilAnUninstall(t *testing.T) {
	h := newHome(t)
	// With an argument, its equivalents are none of the rules of --allow, which an uninstall removes anyway.
	theirs := []string{"Bash(python3 " + tildeScripts + "/ack_alert.py 1 *)"}
	before := "{" + permissions(map[string][]string{"allow": theirs}) + "}"
	write(t, h.settings(), before)
	h.installRelease(thirdRelease)
	granted := decodeSettings(t, read(t, h.settings())).Permissions.Allow
	contains(t, read(t, h.settings()), h.rulesFor("ack_alert", " 1 *")...)
	h.install()
	equal(t, "allow", decodeSettings(t, read(t, h.settings())).Permissions.Allow, granted)
	h.install("--uninstall")
	equal(t, "settings", read(t, h.settings()), before)
}

func TestACarriedRuleStaysAwayOnceEverySpellingIsDeleted(t *testing.T) {
	h := newHome(t)
	theirs := []string{"Bash(python3 " + tildeScripts + "/ack_alert.py 1 *)"}
	carried := h.rulesFor("ack_alert", " 1 *")
	afterInstall := func(allow []string) []string {
		write(t, h.settings(), "{"+permissions(map[string][]string{"allow": allow})+"}")
		h.install()
		return decodeSettings(t, read(t, h.settings())).Permissions.Allow
	}
	equal(t, "with one spelling left", afterInstall(append(theirs, carried[0])), append(theirs, carried...))
	equal(t, "with none left", afterInstall(theirs), theirs)
}
