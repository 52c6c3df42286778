package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestVerify(t *testing.T) {
	hooks := func(commands ...string) func(*home) {
		return func(h *home) { h.writeHooks(commands...) }
	}
	afterAnAlert := func(then func(*home)) func(*home) {
		return func(h *home) {
			h.scripts().add(past, "m")
			then(h)
		}
	}
	for name, c := range map[string]struct {
		prepare func(*home)
		status  int
		says    string
	}{
		"no database":    {func(*home) {}, 0, "no alerts yet"},
		"an alert":       {afterAnAlert(func(*home) {}), 0, "is sound, with 1 pending"},
		"empty database": {func(h *home) { write(h.T, h.scripts().db(), "") }, 0, "ok         no alerts yet"},
		"no table":       {func(h *home) { h.scripts().exec(`PRAGMA user_version = 0`) }, 0, "ok         no alerts yet"},
		"a project's env, which may be a stranger's": {afterAnAlert(func(h *home) {
			h.inProject("settings.json", `{"env": {"GOMEMLIMIT": "1G"}}`)
		}), 0, "No check failed"},
		"hot journal":                 {afterAnAlert(func(h *home) { h.scripts().leaveHotJournal() }), 0, "unfinished write"},
		"WAL":                         {afterAnAlert(func(h *home) { h.scripts().exec(`PRAGMA journal_mode = WAL`) }), 0, "is sound"},
		"equal hooks, which run once": {hooks(ourHook, ourHook), 0, "No check failed"},
		"link to the program": {func(h *home) {
			h.sh("ln -s " + ourHook + " ~/check_alerts")
			h.writeHooks("~/check_alerts")
		}, 0, "ok         UserPromptSubmit hook: ~/check_alerts"},
		"command that only running could tell": {hooks(`"$(echo ` + tildeScripts + `)/check_alerts"`), 0, "Not checked: your own"},
		"own command":                          {afterAnAlert(hooks("touch ~/.claude/ran; " + ourHook)), 0, "not run"},

		"program missing":      {func(h *home) { os.Remove(h.skill("scripts/ack_alert")) }, 1, "ack_alert: no such file"},
		"program not runnable": {func(h *home) { os.Chmod(h.skill("scripts/check_alerts"), 0o644) }, 1, "permission denied"},
		"program damaged":      {func(h *home) { h.sh("echo junk >" + ourHook) }, 1, "self-test failed"},
		"program that says more": {func(h *home) {
			writeScript(h.T, h.skill("scripts/ack_alert"), "echo noise; echo Alert 1 acknowledged")
		}, 1, "self-test failed: ack_alert"},
		"no hook":                     {hooks("date"), 1, "no UserPromptSubmit hook"},
		"two hooks":                   {hooks(ourHook, `"$HOME`+ourHook[1:]+`"`), 1, "2 UserPromptSubmit hooks"},
		"Python hook":                 {hooks(pythonHook), 1, "still runs the Python script"},
		"deleted script":              {hooks("date; " + pythonHook), 1, "there is no file"},
		"quoted tilde":                {hooks(`"` + ourHook + `"`), 1, "sh reads that as"},
		"unbalanced quote":            {hooks(`"` + ourHook), 1, "exit status 2"},
		"output thrown away":          {hooks(ourHook + " >/dev/null 2>&1"), 1, "thrown away"},
		"commented out":               {hooks("true # " + ourHook), 1, "no UserPromptSubmit hook"},
		"another tool's check_alerts": {hooks("/opt/monitor/check_alerts"), 1, "no UserPromptSubmit hook"},
		"runtime that cannot start":   {func(h *home) { h.addSettings(`"env": {"GOMEMLIMIT": "1G"}`) }, 1, "GOMEMLIMIT"},
		"invalid settings":            {func(h *home) { write(h.T, h.settings(), "{,}") }, 1, "line 1, column 2"},
		"hooks disabled": {func(h *home) {
			write(h.T, h.settings(), `{"disableAllHooks": true,`+read(h.T, h.settings())[1:])
		}, 1, "disableAllHooks"},
		"hooks disabled in the project": {func(h *home) {
			write(h.T, filepath.Join(h.dir, ".claude/settings.local.json"), `{"disableAllHooks": true}`)
		}, 1, "settings.local.json"},
		"not a database": {func(h *home) { write(h.T, h.scripts().db(), "my notes") }, 1, "not a database"},
		"foreign table":  {func(h *home) { h.scripts().exec(`CREATE TABLE alerts (level)`) }, 1, "schema"},
		"damage that a check does not meet": {afterAnAlert(func(h *home) {
			write(h.T, h.scripts().db(), read(h.T, h.scripts().db())[:8192]+strings.Repeat("\xff", 4096))
		}), 1, "malformed"},
		"link to nowhere": {func(h *home) { os.Symlink(filepath.Join(h.dir, "gone/alerts.db"), h.scripts().db()) }, 1, "gone/alerts.db"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.install()
			c.prepare(h)
			got := h.unchanged("--verify")
			equal(t, "status", got.Status, c.status)
			contains(t, got.Stdout, c.says)

			foreseen := h.unchanged("--dry-run").Stdout
			const troubles = `(?m)^((?:FAILED|warning|stranded|to do) .*)`
			equal(t, "what a dry run foresees", submatches(troubles, foreseen), submatches(troubles, h.try().Stdout))
		})
	}
}
