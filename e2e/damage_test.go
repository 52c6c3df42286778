package e2e

import (
	"strings"
	"testing"
)

const pageSize, sectorSize = 4096, 512

func zeroed(db string, offset, size int) string {
	return db[:offset] + strings.Repeat("\x00", size) + db[offset+size:]
}

func TestADamagedFileTakesNoAlert(t *testing.T) {
	f := newFolder(t, "scripts")
	f.insertRows(200, `'`+past+`'`, `printf('note %055d', i)`, `1`)
	damaged := zeroed(read(t, f.db()), 4*pageSize, pageSize) // An insert reads only the last page of rows.
	write(t, f.db(), damaged)
	for _, argv := range [][]string{{"check_alerts"}, {"add_alert", past, "m"}} {
		failsWith(t, f.run(argv[0], argv[1:]...), f.db(), "the file is damaged", "--verify gives the cure")
	}
	equal(t, "the file is unchanged", read(t, f.db()) == damaged, true)
}

func TestARowThatDamageHidesFromASearchIsNotDenied(t *testing.T) {
	f := newFolder(t, "scripts")
	f.insertRows(30, `'`+past+`'`, `printf('note %055d', i)`, `i > 1`)
	sound, hidden := read(t, f.db()), 0
	// The rows fill the second page from its end, so the first of them lies in its last sector.
	for offset := pageSize + sectorSize; offset < 2*pageSize-sectorSize; offset += sectorSize {
		write(t, f.db(), zeroed(sound, offset, sectorSize))
		equal(t, "what a scan finds", f.column(`SELECT id FROM alerts WHERE acknowledged = 0 AND due_at <= '2021'`), []string{"1"})
		if f.column(`SELECT id FROM alerts WHERE id = 1`) != nil {
			contains(t, succeed(t, f.command("check_alerts")), "[1] "+past+": note ")
			continue
		}
		hidden++
		failsWith(t, f.run("check_alerts"), f.db(), "the file is damaged")
		failsWith(t, f.run("ack_alert", "1"), f.db(), "the file is damaged")
	}
	if hidden == 0 {
		t.Error("no damage hid the row, so this proves nothing")
	}
}
