package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestStatusLineShowsTheOldestOnOneLine(t *testing.T) {
	for _, awk := range []string{"awk", "mawk", "gawk", "original-awk", "busybox"} {
		t.Run(awk, func(t *testing.T) {
			need(t, awk)
			h := newHome(t)
			path, _ := exec.LookPath(awk)
			check(t, os.Symlink(path, filepath.Join(h.dir, "awk")))
			h.install("--status-line")
			line := decodeSettings(t, read(t, h.settings())).StatusLine
			equal(t, "it is rerun while idle", line.RefreshInterval > 0, true)
			h.env = append(h.env, "PATH="+h.dir, "LANG=C.UTF-8")
			f := h.scripts()

			f.add("2099-01-01 09:00", "later")
			equal(t, "with none due", h.sh(line.Command), "")
			f.add(past, "\n$(id) %s \\n\r\x1b[2J\u009b\u202eé会🎉\nsecond\tline\a!")
			const oldest = ": [2] " + past + ": $(id) %s \\n [2J é会🎉 second line !\n"
			equal(t, "with one", h.sh(line.Command), "Nudge due"+oldest)
			f.add("2021-01-01 09:00", "two\nlines")
			equal(t, "with two", h.sh(line.Command), "Nudge due (+1 more)"+oldest)
			f.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 999)
				INSERT INTO alerts (due_at, message) SELECT '2022-01-01 09:00', 'm' FROM n`)
			equal(t, "with more than the hook prints", h.sh(line.Command), "Nudge due (+1000 more)"+oldest)
		})
	}
}

func TestStatusLineIsVerifiedRepairedAndRemoved(t *testing.T) {
	h := newHome(t)
	h.install("--status-line")
	h.nudgeFires()
	installed := read(t, h.settings())
	h.verifies(0, "ok         status line")
	equal(t, "second install", h.unchanged("--status-line").Status, 0)

	write(t, h.settings(), strings.Replace(installed, ourHook, "python3 "+ourHook, 2))
	h.verifies(1, "FAILED     status line")
	h.install()
	equal(t, "repaired", read(t, h.settings()), installed)

	h.inProject("settings.json", `{"statusLine": {"type": "command", "command": "date"}}`)
	h.verifies(0, "takes the place of the one that shows nudges")
	h.install("--uninstall")
	equal(t, "settings", read(t, h.settings()), "{}\n")
}

func TestOwnStatusLineIsKept(t *testing.T) {
	h := newHome(t)
	h.install()
	h.nudgeFires()
	h.addSettings(`"statusLine": {"type": "command", "command": "echo mine"}`)
	out := h.unchanged("--status-line").Stdout
	contains(t, out, "your own status line", "refreshInterval")
	addition := found(t, `(?m)^ {11}(.*awk.*)`, out)
	equal(t, "with the addition", h.sh("echo mine; "+addition), "mine\nNudge due: [1] "+past+": it fires\n")

	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(addition)
	write(t, h.settings(), strings.Replace(read(t, h.settings()), "echo mine", "echo mine; "+quoted, 1))
	lacks(t, h.unchanged("--status-line").Stdout, "to do")
	h.verifies(0, "status line: echo mine")
	contains(t, h.install("--uninstall"), "take check_alerts out")
	contains(t, read(t, h.settings()), "echo mine; "+quoted)
}
