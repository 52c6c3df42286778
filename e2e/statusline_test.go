package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const statusScript = tildeScripts + "/status_line"

func bright(line string) string { return "\x1b[1;33m" + line + "\x1b[0m\n" }

func (h *home) statusLine() string {
	return decodeSettings(h.T, read(h.T, h.settings())).StatusLine.Command
}

// farFromMidnight returns a TZ in which the date cannot change during a test, and that date.
func farFromMidnight(t *testing.T) (zone, today string) {
	zone = "UTC"
	if hour := time.Now().UTC().Hour(); hour < 6 || hour >= 18 {
		zone = "FAR-12"
	}
	return zone, wallClock(t, zone).Format(time.DateOnly)
}

func TestStatusLineShowsTheLatestOnOneLine(t *testing.T) {
	for _, tools := range []struct{ awk, shell string }{
		{"awk", "sh"}, {"mawk", "sh"}, {"gawk", "bash"}, {"original-awk", "bash"}, {"busybox", "busybox sh"},
	} {
		t.Run(tools.awk, func(t *testing.T) {
			need(t, tools.awk)
			need(t, strings.Fields(tools.shell)[0])
			h := newHome(t)
			path, _ := exec.LookPath(tools.awk)
			check(t, os.Symlink(path, filepath.Join(h.dir, "awk")))
			h.install()
			zone, today := farFromMidnight(t)
			h.env = append(h.env, safePath(t), "LANG=C.UTF-8", "TZ="+zone)
			shows := func(when, want string) {
				t.Helper()
				equal(t, when, run(t, h.command("/bin/sh", "-c", `PATH=$HOME:$PATH; `+tools.shell+" "+statusScript)), result{Stdout: want})
			}
			f := h.scripts()

			f.add("2099-01-01 09:00", "later")
			shows("with none due", "")
			f.add(past, "\n$(id) %s \\n\r\x1b[2J\u009b\u202e\u2066é会🎉\nsecond\tline\a!\n  [7] step: one\n  [8] two\x7f")
			shows("with one", bright("$(id) %s \\n [2J é会🎉 second line ! [7] step: one [8] two (nudge due "+past+")"))
			f.add(today, "all day")
			shows("with a date alone", bright("2 due: all day (nudge due today)"))
			f.add(today+" 00:05", "Tea: green - say so")
			f.add("2021-01-01 09:00", "added last, but due earlier")
			shows("with four", bright("4 due: Tea: green - say so (nudge due 00:05)"))
			h.env = append(h.env, "NO_COLOR=1")
			shows("without colour", "4 due: Tea: green - say so (nudge due 00:05)\n")
			f.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 997)
				INSERT INTO alerts (due_at, message) SELECT '2022-01-01 09:00', 'm' FROM n`)
			shows("with more than the hook prints", "1001 due: m (nudge due 2022-01-01 09:00)\n")

			f.exec(`DELETE FROM alerts; INSERT INTO alerts (due_at, message) VALUES ('11pm', 'as Python stored it')`)
			shows("with a time that is no date", "as Python stored it (nudge due 11pm)\n")
			f.add(past, "Review\n  [1] #123: fix parser\n  [2] 10:30: call\n  [3] 2019: plan\n  [4] 2099-01-01: ship")
			shows("with lines like alerts", "2 due: Review [1] #123: fix parser [2] 10:30: call [3] 2019: plan [4] 2099-01-01: ship (nudge due "+past+")\n")

			write(t, f.db(), "my notes")
			shows("with a damaged database", "Nudges cannot be read\n")
			check(t, os.Remove(f.path("check_alerts")))
			shows("without the program", "Nudges cannot be read\n")
		})
	}
}

func TestStatusLineIsTheSameInEveryLocale(t *testing.T) {
	realDate, err := exec.LookPath("date")
	check(t, err)
	for locale, itsDate := range map[string]string{"LANG=fa_IR.UTF-8": "1405-10-10", "LC_ALL=th_TH.UTF-8": "2569-12-31"} {
		t.Run(locale, func(t *testing.T) {
			h := newHome(t)
			h.install()
			zone, today := farFromMidnight(t)
			h.env = append(h.env, locale, "TZ="+zone)
			// GNU date 9.11 follows the locale's calendar, but few machines have it and these locales.
			h.withScript("date", `[ "$LC_ALL" != C ] || exec '`+realDate+`' "$@"; echo `+itsDate)
			h.scripts().add(past, "Stretch")
			h.scripts().add(today+" 00:05", "Standup")
			h.scripts().add(today+" 00:10", "Rent")
			equal(t, "the line", h.sh(statusScript), bright("3 due: Rent (nudge due 00:10)"))
		})
	}
}

func TestStatusLineFindsItsAlertsHoweverItIsRun(t *testing.T) {
	h := newHome(t)
	h.install()
	h.nudgeFires()
	h.sh("mkdir bin && ln -s " + statusScript + " bin/first && ln -s first bin/second")
	for _, command := range []string{"cd " + tildeScripts + " && sh status_line", "bin/first", "PATH=~/bin:$PATH; second", "cd bin && sh second"} {
		equal(t, command, h.sh(command), bright("it fires (nudge due "+past+")"))
	}

	h.addSettings(`"statusLine": {"type": "command", "command": "sh ` + statusScript + `", "refreshInterval": 10}`)
	equal(t, "an install, where sh runs it", h.unchanged().Status, 0)
	h.verifies(0, "ok         status line")
}

func TestStatusLineWorksUnderAnyPath(t *testing.T) {
	under := func(path string) setup {
		return func(t *testing.T, h *home) {
			write(t, h.settings(), `{"env": {"PATH": "`+path+`"}}`)
			contains(t, h.install("--allow", "--status-line"), "Installed")
			h.sh("ln -s " + statusScript + " linked")
			for _, tool := range []string{"awk", "date", "readlink"} {
				writeScript(t, filepath.Join(h.workingDir, tool), "echo from the working folder")
			}
			shows := func(want string) {
				t.Helper()
				for _, command := range []string{statusScript, "./linked"} {
					equal(t, command, h.sh("PATH='"+path+"' "+command), want)
				}
			}

			shows("")
			h.nudgeFires()
			shows(bright("it fires (nudge due " + past + ")"))
			h.verifies(0, "ok         status line")
			write(t, h.scripts().db(), "my notes")
			shows(bright("Nudges cannot be read"))
		}
	}
	trySetups(t, map[string]setup{
		"with variables":    under("${HOME}/shims:${PATH}"),
		"without the tools": under("/no/such/folder"),
		"empty":             under(""),
	})
}

func TestStatusLineIsVerifiedRepairedAndRemoved(t *testing.T) {
	h := newHome(t)
	h.install("--status-line")
	installed := read(t, h.settings())
	equal(t, "command", h.statusLine(), statusScript)
	equal(t, "it is rerun while idle", decodeSettings(t, installed).StatusLine.RefreshInterval > 0, true)
	h.verifies(0, "ok         status line")
	equal(t, "second install", h.unchanged("--status-line").Status, 0)

	for _, damage := range []string{
		"rm " + statusScript, "chmod a-x " + statusScript, "echo '#!/bin/sh' >" + statusScript,
		`sed 's|"\(~.*/status_line\)"|"\\"\1\\""|' .claude/settings.json >quoted && mv quoted .claude/settings.json`,
	} {
		h.sh(damage)
		h.verifies(1, "status_line")
		h.install()
		equal(t, "settings after "+damage, read(t, h.settings()), installed)
		h.verifies(0)
	}

	h.inProject("settings.json", `{"statusLine": {"type": "command", "command": "date"}}`)
	h.verifies(0, "takes the place of the one that shows nudges")
	h.withScript("awk", "exit 2") // It comes before the system's.
	equal(t, "with an awk that fails", h.sh(statusScript), "Nudges cannot be read\n")
	h.verifies(1, "status_line")
	h.install("--uninstall")
	equal(t, "settings", read(t, h.settings()), "{}\n")
	equal(t, "the script is left", exists(h.skill("scripts/status_line")), false)
}

// advised wants the user's status line left alone, and the advice on it to work. Theirs prints its stdin.
func advised(theirs, members string) setup {
	return func(t *testing.T, h *home) {
		h.install()
		h.nudgeFires()
		write(t, filepath.Join(h.dir, "bin/status_line"), "cat\n")
		h.addSettings(`"statusLine": {"type": "command", "command": "` + theirs + `"` + members + `}`)
		for _, unasked := range []string{h.unchanged().Stdout, h.verifies(0)} {
			contains(t, found(t, `(?m)^note +(the status line .*)`, unasked), "shows no nudges")
			contains(t, unasked, "status_line")
			lacks(t, unasked, "to do")
		}
		out := h.unchanged("--status-line").Stdout
		equal(t, "refreshInterval is mentioned", strings.Contains(out, "refreshInterval"), members == "")
		contains(t, out, `end it with "; true"`)
		prefix := strings.TrimLeft(lastLine(out), " ")

		write(t, h.settings(), strings.Replace(read(t, h.settings()), `"`+theirs, `"`+prefix+theirs, 1))
		shown := func() string { return h.sh("echo mine | { " + h.statusLine() + "; }") }
		equal(t, "both lines", shown(), bright("it fires (nudge due "+past+")")+"mine\n")
		lacks(t, h.unchanged("--status-line").Stdout, "to do")
		h.verifies(0, "ok         status line")
		contains(t, lastLine(h.install("--uninstall")), "take status_line out")
		equal(t, "after an uninstall", shown(), "mine\n")
	}
}

func TestOwnStatusLineIsKept(t *testing.T) {
	trySetups(t, map[string]setup{
		"plain":                advised("cat", ""),
		"refreshed, and piped": advised("cat | cut -c1-80", `, "refreshInterval": 5`),
		"named like ours":      advised("sh ~/bin/status_line", ""),
		"check_alerts by itself": func(t *testing.T, h *home) {
			write(t, h.settings(), `{"statusLine": {"type": "command", "command": "`+ourHook+`"}}`)
			h.install("--status-line")
			equal(t, "command", h.statusLine(), ourHook)
		},
		"in a folder whose name needs escaping": func(t *testing.T, h *home) {
			h.claudeDir = filepath.Join(h.dir, `it's "mine"`)
			h.env = append(h.env, "CLAUDE_CONFIG_DIR="+h.claudeDir)
			advised("cat", "")(t, h)
		},
		"ending in the awk of the second release": func(t *testing.T, h *home) {
			h.installRelease(secondRelease)
			write(t, h.settings(), strings.Replace(read(t, h.settings()), ourHook+" |", "echo mine; "+ourHook+" |", 1))
			theirs := h.statusLine()
			contains(t, h.install("--status-line"), "take check_alerts, and any awk", statusScript+"; ")
			h.install("--uninstall")
			equal(t, "command", h.statusLine(), theirs)
		},
	})
}

func TestStatusLineIsNotLostInSilence(t *testing.T) {
	const interval, failure = `warning    give the status line "refreshInterval": 10`, `end it with "; true"`
	const prefixed, often = statusScript + "; git branch --show-current", `, "refreshInterval": 60`
	says := func(command, members string, want ...string) setup {
		return func(t *testing.T, h *home) {
			h.install()
			h.addSettings(`"statusLine": {"type": "command", "command": "` + command + `"` + members + `}`)
			for _, out := range []string{h.unchanged().Stdout, h.unchanged("--dry-run").Stdout, h.unchanged("--status-line").Stdout, h.verifies(0)} {
				for _, advice := range []string{interval, failure} {
					equal(t, advice+" in\n"+out, strings.Contains(out, advice), slices.Contains(want, advice))
				}
				lacks(t, out, "shows no nudges")
			}
		}
	}
	trySetups(t, map[string]setup{
		"no interval":                 says(prefixed+"; true", "", interval),
		"an interval in milliseconds": says(prefixed+"; true", `, "refreshInterval": 1000`, interval),
		"an interval of 0":            says(prefixed+"; true", `, "refreshInterval": 0`, interval),
		"ours, with no interval":      says(statusScript, "", interval),
		"a command that can fail":     says(prefixed, often, failure),
		"one that ends in && true":    says(prefixed+" && true", often, failure),
		"one that ends in the word":   says(prefixed+" --color=true", often, failure),
		"one that cannot":             says(prefixed+"; true", often),
		"one that ends in || true":    says(prefixed+" || true; ", often),
	})
}

// sharingAlerts returns a second Claude folder with the first's settings and database.
func (h *home) sharingAlerts() *home {
	namingDatabase("sync/alerts.db")(h)
	return h.sharingSettings()
}

func TestThereIsOnlyOneStatusLine(t *testing.T) {
	keys := func(h *home) int { return strings.Count(read(h.T, h.settings()), `"statusLine"`) }
	repeatedByTheThirdRelease := func(t *testing.T, h *home) (work *home) {
		work = h.sharingAlerts()
		for _, folder := range []*home{h, work, h, work} {
			folder.installRelease(thirdRelease)
		}
		equal(t, "keys that it left", keys(h), 4)
		return work
	}
	trySetups(t, map[string]setup{
		"another install's stays": func(t *testing.T, h *home) {
			work := h.sharingAlerts()
			h.install("--status-line")
			contains(t, work.install(), "it shows the same alerts")
			work.install("--status-line")
			work.install("--uninstall")
			equal(t, "keys", keys(h), 1)
			equal(t, "command", h.statusLine(), statusScript)
		},
		"upgrades take out repeated keys": func(t *testing.T, h *home) {
			repeatedByTheThirdRelease(t, h).install()
			h.install()
			equal(t, "keys", keys(h), 1)
			equal(t, "command", h.statusLine(), inWork(statusScript))
		},
		"so do uninstalls": func(t *testing.T, h *home) {
			work := repeatedByTheThirdRelease(t, h)
			h.install("--uninstall")
			work.install("--uninstall")
			equal(t, "settings", read(t, h.settings()), "{}\n")
		},
		"a hidden one of the user's stays": func(t *testing.T, h *home) {
			h.install("--status-line")
			h.addSettings(`"statusLine": {"type": "command", "command": "` + statusScript + `; date"}`)
			h.install("--uninstall")
			equal(t, "command", h.statusLine(), statusScript+"; date")
		},
	})
}

func TestAwkStatusLineIsUpgraded(t *testing.T) {
	h := newHome(t)
	h.installRelease(secondRelease)
	h.nudgeFires()
	h.verifies(0, "ok         status line")
	write(t, h.settings(), strings.Replace(read(t, h.settings()), `"refreshInterval": 10`, `"refreshInterval": 3`, 1))
	h.install()
	equal(t, "command", h.statusLine(), statusScript)
	equal(t, "the user's interval", decodeSettings(t, read(t, h.settings())).StatusLine.RefreshInterval, 3)
	contains(t, h.sh(statusScript), "it fires")
}
