package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A setup is a row in a table of machines that people have. It starts from an empty home.
type setup func(t *testing.T, h *home)

func trySetups(t *testing.T, setups map[string]setup) {
	for name, try := range setups {
		t.Run(name, func(t *testing.T) { try(t, newHome(t)) })
	}
}

// verifies wants --verify to change nothing, end in a status, and say these parts.
func (h *home) verifies(status int, parts ...string) (stdout string) {
	h.Helper()
	got := h.unchanged("--verify")
	equal(h.T, "status after\n"+got.Stdout+got.Stderr, got.Status, status)
	contains(h.T, got.Stdout, parts...)
	return got.Stdout
}

// withManagedSettings writes an administrator's files, under the root that the tests give the installer.
func (h *home) withManagedSettings(namesAndContents ...string) {
	for i := 0; i < len(namesAndContents); i += 2 {
		write(h.T, filepath.Join(h.dir, "etc/claude-code", namesAndContents[i]), namesAndContents[i+1])
	}
}

// underPolicy wants verify to end in a status under these managed settings, and a dry run to say the same.
func underPolicy(policy string, status int, says string) setup {
	return func(t *testing.T, h *home) {
		h.withManagedSettings("managed-settings.json", policy)
		contains(t, h.unchanged("--allow", "--dry-run").Stdout, says)
		h.install("--allow")
		h.verifies(status, says)
	}
}

// repairs wants verify to fail on an entry for a cause, and an install to cure that.
func repairs(entry, cause string) setup {
	return func(t *testing.T, h *home) {
		h.install()
		write(t, h.settings(), hookSettings("UserPromptSubmit", "", entry))
		h.verifies(1, cause)
		h.install()
		h.verifies(0)
		contains(t, read(t, h.settings()), `"command":"`+ourHook+`"`)
	}
}

func notAsked(claude string) setup {
	return func(t *testing.T, h *home) {
		h.install()
		h.addSettings(`"cleanupPeriodDays": "30"`)
		if claude != "" {
			h.withClaude(claude)
		}
		contains(t, found(t, `(?m)^Not checked: (.*)`, h.verifies(0, "to try")), "Claude Code was not asked")
	}
}

const disable, enable = `{"disableAllHooks": true}`, `{"disableAllHooks": false}`

// The rows in which the real client has its say are in client_test.go.
func TestSuccessIsClaimedOnlyWhenKnown(t *testing.T) {
	trySetups(t, map[string]setup{
		"no client":        notAsked(""),
		"failing client":   notAsked("echo 'Raw mode is not supported' >&2; exit 1"),
		"old client":       notAsked("echo Usage: claude"),
		"a hanging client": notAsked("sleep 600"),
		"the client gets the real home, a scratch folder and no credential": func(t *testing.T, h *home) {
			h.install()
			h.addSettings(`"env": {"ANTHROPIC_AUTH_TOKEN": "secret", "OTHER": "secret"}`)
			h.env = append(h.env, "ANTHROPIC_API_KEY=secret", "CLAUDE_CODE_OAUTH_TOKEN=secret", "SHIM_VERSION=1.2")
			write(t, filepath.Join(h.dir, ".tool-versions"), "from-home")
			h.withClaude(`touch "$CLAUDE_CONFIG_DIR/mess"; copy=$CLAUDE_CONFIG_DIR/settings.json; echo "Invalid settings"
				echo "- $copy › $1: $(cat ~/.tool-versions) $SHIM_VERSION offline=$CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC" \
					"hooks=$(grep -c check_alerts "$copy") secrets=$(env | cat - "$copy" | grep -c secret)"`)
			h.verifies(1, h.settings()+" › doctor: from-home 1.2 offline=1 hooks=1 secrets=0\n")
			lacks(t, h.install(), "Installed")

			write(t, h.settings(), `{"env": {"OTHER": "secret"},}`)
			h.verifies(1, "Claude Code was not asked")
		},
		"only plugins may customise":   underPolicy(`{"strictPluginOnlyCustomization": true}`, 1, "strictPluginOnlyCustomization"),
		"only plugins may add hooks":   underPolicy(`{"strictPluginOnlyCustomization": ["mcp", "hooks"]}`, 1, "strictPluginOnlyCustomization"),
		"only plugins may add servers": underPolicy(`{"strictPluginOnlyCustomization": ["mcp"]}`, 0, "not disabled by a known switch"),
		"only managed rules count":     underPolicy(`{"allowManagedPermissionRulesOnly": true}`, 0, "rules of --allow are void"),
		"safe mode in the managed env": underPolicy(`{"env": {"CLAUDE_CODE_SAFE_MODE": "1"}}`, 1, "CLAUDE_CODE_SAFE_MODE"),
		"safe mode in the environment": func(t *testing.T, h *home) {
			h.install()
			h.env = append(h.env, "CLAUDE_CODE_SAFE_MODE=true")
			h.verifies(1, "CLAUDE_CODE_SAFE_MODE is on in the environment")
		},
		"another tool's flat entry": func(t *testing.T, h *home) {
			const theirs = `{"hooks":{"PostToolUse":[{"matcher":"Edit","command":"true"}]}}`
			write(t, h.settings(), theirs)
			h.install("--with-ringer")
			h.verifies(0)
			h.install("--uninstall")
			equal(t, "settings", read(t, h.settings()), theirs)
		},
		"args and a tilde": repairs(`"command":"`+ourHook+`","args":[]`, "sh reads that as ~/"),
		"async":            repairs(`"command":"`+ourHook+`","async":true`, `"async"`),
		"no command type":  repairs(`"command":"`+ourHook+`","type":"prompt"`, "no UserPromptSubmit hook"),
		"args and an absolute path": func(t *testing.T, h *home) {
			h.install()
			write(t, h.settings(), hookSettings("UserPromptSubmit", "", `"command":"`+h.skill("scripts/check_alerts")+`","args":[]`))
			equal(t, "install", h.unchanged().Status, 0)
			h.verifies(0)
		},
		"a ringer hook under another matcher": func(t *testing.T, h *home) {
			h.install("--with-ringer")
			sound := read(t, h.settings())
			for matcher, status := range map[string]int{"Read": 1, "Bas": 1, "(": 1, "Read|Bash": 0, "B.*": 0, "*": 0, "": 0} {
				write(t, h.settings(), strings.Replace(sound, `"Bash"`, `"`+matcher+`"`, 1))
				h.verifies(status)
			}
		},
		"Ringer's Python entry under a narrower matcher": func(t *testing.T, h *home) {
			write(t, h.settings(), hookSettings("PostToolUse", "Edit|Write",
				`"command":"python3 /opt/ringer_nudge.py post-edit"},{"type":"command","command":"theirs"`))
			h.install("--with-ringer")
			h.verifies(0)
			contains(t, read(t, h.settings()), `{"matcher":"Edit|Write","hooks":[{"type":"command","command":"theirs"}]}`,
				`{"matcher":"Edit|Write|NotebookEdit","hooks":[{"type":"command","command":"`+tildeScripts+`/ringer_nudge post-edit"`)
		},
		"our hook in the project too": func(t *testing.T, h *home) {
			h.install()
			inProject := func(command string) {
				h.inProject("settings.json", hookSettings("UserPromptSubmit", "", `"command":"`+command+`"`))
			}
			inProject(`\"$HOME\"` + ourHook[1:])
			h.verifies(0, "project/.claude/settings.json", "twice")
			inProject(ourHook)
			lacks(t, h.verifies(0), "twice")
			inProject(pythonHook)
			h.verifies(1, "deleted script")
		},
		"disabled in a project but not in its local file": func(t *testing.T, h *home) {
			h.install()
			h.inProject("settings.json", disable)
			h.verifies(1, "disableAllHooks")
			h.inProject("settings.local.json", enable)
			h.verifies(0)
		},
		"disabled in a managed drop-in": func(t *testing.T, h *home) {
			h.install()
			h.inProject("settings.local.json", enable)
			h.withManagedSettings("managed-settings.json", enable, "managed-settings.d/10.json", disable)
			h.verifies(1, "managed-settings.d/10.json")
			h.withManagedSettings("managed-settings.d/20.json", enable)
			h.verifies(0)
		},
		"allowManagedHooksOnly": func(t *testing.T, h *home) {
			h.install()
			h.addSettings(`"allowManagedHooksOnly": true`)
			h.verifies(0)
			h.withManagedSettings("managed-settings.json", `{"allowManagedHooksOnly": true}`)
			h.verifies(1, "allowManagedHooksOnly")
			h.withManagedSettings("managed-settings.d/nudge.json", read(t, h.settings()))
			write(t, h.settings(), "{}")
			h.verifies(0)
		},
		"a table rebuilt by .import": func(t *testing.T, h *home) {
			h.install()
			h.scripts().add(past, "old")
			h.scripts().reimport()
			out := h.verifies(1, "lost its key")
			lacks(t, out, "sound")
			h.runListed(out, "sqlite3")
			h.verifies(0, "is sound, with 1 pending")
			h.nudgeFires()
		},
		"rows that no check can see": func(t *testing.T, h *home) {
			h.install()
			h.scripts().exec(schema + `; INSERT INTO alerts (due_at, message, acknowledged) VALUES
				('` + past + `', 'a', NULL), ('` + past + `', 'b', ''), (CAST('` + past + `' AS BLOB), 'c', 0), (x'00', 'done', 1)`)
			check(t, os.Chmod(h.scripts().db(), 0o600)) // Else the hook would, when verify runs it.
			out := h.verifies(0, "[1]", "[2]", "[3]", "re-adding: 3")
			lacks(t, out, "sound")
			h.runListed(out, tildeScripts)
			contains(t, h.sh(ourHook), ": a\n", ": b\n", ": c\n")
			h.verifies(0, "is sound, with 3 pending")
		},
		"a database that can only be read": func(t *testing.T, h *home) {
			h.install()
			h.scripts().add(past, "m")
			h.withMounts(`mount --bind -o ro "$HOME/.claude" "$HOME/.claude"`)
			h.verifies(0, "cannot be set or dismissed")
		},
		"no sqlite3": func(t *testing.T, h *home) {
			h.env = append(h.env, pathWithout(t, "sqlite3"))
			equal(t, "warnings", len(submatches(`(?m)^warning.*(sqlite3.*package)`, h.install())), 1)
		},
		"the sandbox with no exemption": func(t *testing.T, h *home) {
			h.install()
			h.inProject("settings.json", `{"sandbox": {"enabled": true}}`)
			cure := submatches(`(?m)^warning.*excludedCommands: (.*)`, h.verifies(0))
			equal(t, "warnings", len(cure), 1)
			h.install("--allow")
			equal(t, "spellings", submatches(`"([^"]+ \*)"`, cure[0]), submatches(`"Bash\((.+ \*)\)"`, read(t, h.settings())))
			for _, excluded := range []string{cure[0], `"*/scripts/add_alert*", "*/ack_alert*"`} {
				h.inProject("settings.local.json", `{"sandbox": {"excludedCommands": [`+excluded+`]}}`)
				lacks(t, h.verifies(0), "sandbox")
			}
		},
		"a folder that the client does not use": func(t *testing.T, h *home) {
			for _, out := range []string{h.install("--claude-dir", "other"), h.install("--claude-dir", "other", "--verify")} {
				contains(t, found(t, `(?m)^note +(Claude Code uses .*)`, out), "CLAUDE_CONFIG_DIR=~/other")
			}
		},
		"no hook was asked for": func(t *testing.T, h *home) {
			contains(t, h.install("--no-hook"), "no hook shows nudges")
			h.verifies(1)
		},
		"invalid settings that an install leaves alone": func(t *testing.T, h *home) {
			write(t, h.settings(), "{,}")
			foreseen := h.unchanged("--no-hook", "--dry-run").Stdout
			contains(t, foreseen, "Checks that would fail: 1.", found(t, `(?m)^(FAILED .*line 1, column 2.*)`, h.install("--no-hook")))
		},
		"SKILL.md is gone": func(t *testing.T, h *home) {
			h.install()
			check(t, os.Remove(h.skill("SKILL.md")))
			h.verifies(0, "SKILL.md is missing")
		},
	})
}

// runListed runs each command that a report lists on a line of its own, if it starts with prefix.
func (h *home) runListed(report, prefix string) {
	h.Helper()
	for _, command := range strings.Split(asPrinted(report), "\n") {
		if strings.HasPrefix(strings.TrimSpace(command), prefix) {
			h.sh(command)
		}
	}
}

// asPrinted returns the commands that a report lists, indented as a person would copy them.
func asPrinted(report string) string {
	return strings.Join(submatches(`(?m)^( {11}.*\n)`, report), "")
}
