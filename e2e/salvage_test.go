package e2e

import (
	"strings"
	"testing"

	"clayworks-lite-nudge/internal/setup/safefile"
)

func TestADamagedFileIsSalvagedAsTheManualSays(t *testing.T) {
	need(t, "sqlite3")
	need(t, "realpath")
	commands := "umask 022\n" + found(t, "(?s)```sh\n(\\(\n.*?)```", read(t, "../docs/commands.md"))
	const page = 4096
	lastPageZeroed := func(db string) string { return db[:len(db)-page] + strings.Repeat("\x00", page) }
	salvages := func(damage func(string) string, prepare ...func(*home)) setup {
		return func(t *testing.T, h *home) {
			for _, step := range prepare {
				step(h)
			}
			h.install()
			f, place := h.scripts(), safefile.Resolve(h.scripts().db())
			f.insertRows(120, `'`+past+`'`, `printf('%090d', i)`, `0`)
			damaged := damage(read(t, place))
			write(t, place, damaged)
			h.verifies(1, "malformed", ".recover", ".dump")

			h.sh(commands)
			contains(t, h.sh(ourHook), "[1] "+past)
			equal(t, "where the alerts lie", safefile.Resolve(f.db()), place)
			equal(t, "modes", []string{mode(t, place).String(), mode(t, f.path("damaged.db")).String()}, []string{"-rw-------", "-rw-------"})
			h.verifies(0, "is sound")

			equal(t, "a second run succeeds", run(t, h.command("sh", "-c", commands)).Status == 0, false)
			equal(t, "the damaged file is kept", read(t, f.path("damaged.db")) == damaged, true)
		}
	}
	trySetups(t, map[string]setup{
		"a page is lost": salvages(lastPageZeroed),
		"a row is torn":  salvages(func(db string) string { return db[:len(db)-page/4] + strings.Repeat("\x00", page/4) }),
		"behind a link":  salvages(lastPageZeroed, namingDatabase("sync/mine.db")),
	})
}
