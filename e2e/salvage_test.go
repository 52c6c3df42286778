//go:build unix

package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"clayworks-lite-nudge/internal/setup/safefile"
)

const pageSize = 4096

func badHeader(db string) string { return "x" + db[1:] }

func salvageCommands(t *testing.T) string { return commandBlock(t, "docs/commands.md", ".damaged-") }

// damageAlerts returns what it leaves in the file, and wants both the hook and verify to call that damaged.
func (h *home) damageAlerts(damage func(string) string) (damaged string) {
	h.Helper()
	damaged = damage(read(h.T, h.scripts().db()))
	write(h.T, h.scripts().db(), damaged)
	failsWith(h.T, h.scripts().run("check_alerts"), h.scripts().db(), "the file is damaged")
	lacks(h.T, h.verifies(1, "the file is damaged", ".dump"), ".recover")
	return damaged
}

// startsAfresh wants these files kept, oldest first and out of git's sight, and a new nudge to fire.
func (h *home) startsAfresh(want ...string) {
	h.Helper()
	contents := readMatching(h.T, h.scripts().db()+".damaged-*")
	equal(h.T, "the old bytes are kept", slices.Equal(contents, want), true)
	h.nudgeFires()
	contains(h.T, h.sh(ourHook), "[1] "+past+": it fires")
	h.verifies(0, "is sound")
	h.gitSpares(".claude", "*.damaged-*")
}

func TestTheSalvageShowsWhatIsLeft(t *testing.T) {
	need(t, "git")
	need(t, "realpath")
	salvages := func(damage func(string) string, prepare ...func(*home)) setup {
		return func(t *testing.T, h *home) {
			for _, step := range prepare {
				step(h)
			}
			h.install()
			f, place := h.scripts(), safefile.Resolve(h.scripts().db())
			f.insertRows(120, `'`+past+`'`, `printf('note %085d', i)`, `i % 2`)
			check(t, os.Chmod(place, 0o600)) // as our programs would have made it
			damaged := h.damageAlerts(damage)

			shown := h.sh("umask 022\n" + salvageCommands(t))
			surviving := submatches(`(`+past+`note \d{85})`, damaged)
			if len(surviving) < 60 {
				t.Fatalf("only %d messages survived the damage", len(surviving))
			}
			contains(t, shown, surviving...)
			h.startsAfresh(damaged)
			equal(t, "where the alerts lie", safefile.Resolve(f.db()), place)
			renamed := f.path(found(t, `(alerts\.db\.damaged-\d+)`, h.sh("ls "+tildeScripts)))
			equal(t, "modes", []string{mode(t, place).String(), mode(t, renamed).String()}, []string{"-rw-------", "-rw-------"})
		}
	}
	trySetups(t, map[string]setup{
		"a bad header":   salvages(badHeader),
		"cut short":      salvages(func(db string) string { return db[:len(db)-pageSize] }),
		"a page is lost": salvages(func(db string) string { return db[:len(db)-pageSize] + strings.Repeat("\x00", pageSize) }),
		"behind a link":  salvages(badHeader, namingDatabase("sync/mine.db")),
		"a row is torn, which only verify sees": func(t *testing.T, h *home) {
			h.install()
			f := h.scripts()
			f.insertRows(120, `'`+past+`'`, `printf('note %085d', i)`, `0`)
			sound := read(t, f.db())
			damaged := sound[:len(sound)-pageSize/4] + strings.Repeat("\x00", pageSize/4)
			write(t, f.db(), damaged)
			h.verifies(1, "malformed", "the file is damaged")
			contains(t, h.sh(salvageCommands(t)), submatches(`(`+past+`note \d{85})`, damaged)...)
			h.startsAfresh(damaged)
		},
	})
}

func TestTheSalvageRunsAsPasted(t *testing.T) {
	need(t, "git")
	need(t, "realpath")
	inEachShell(t, func(t *testing.T, h *home, shell string) {
		h.install()
		h.scripts().add(past, "café - first line\nsecond line")
		h.scripts().add("2099-06-01", "a date alone")
		set := h.scripts().column(`SELECT created_at FROM alerts WHERE id = 2`)[0]
		damaged := h.damageAlerts(badHeader)
		contains(t, h.paste(shell, salvageCommands(t)).Stdout, past+"café - first line\n", "2099-06-01a date alone"+set)
		h.paste(shell, salvageCommands(t))
		h.startsAfresh(damaged)
	})
}

func TestASecondSalvageKeepsBothFiles(t *testing.T) {
	need(t, "git")
	need(t, "realpath")
	salvage := func(h *home, shape, message string) (damaged string) {
		h.scripts().add(past, message)
		damaged = h.damageAlerts(badHeader)
		contains(h.T, h.paste("bash", fmt.Sprintf(shape, salvageCommands(h.T))).Stdout, past+message)
		return damaged
	}
	twice := func(shape string) setup {
		return func(t *testing.T, h *home) {
			h.install()
			first := salvage(h, shape, "first")
			time.Sleep(1100 * time.Millisecond) // The name has the time in seconds.
			h.startsAfresh(first, salvage(h, shape, "second"))
		}
	}
	trySetups(t, map[string]setup{
		"in a terminal":              twice("%s"),
		"where set -e has no effect": twice("(\nset -e\n%s) || true\n"),
		"within one second": func(t *testing.T, h *home) {
			h.install()
			h.withScript("date", "echo 1")
			first, second := salvage(h, "%s", "first"), salvage(h, "%s", "second")
			equal(t, "the first is kept", read(t, h.scripts().db()+".damaged-1") == first, true)
			equal(t, "the second stays in place", read(t, h.scripts().db()) == second, true)
		},
	})
}
