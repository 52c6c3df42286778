package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func openIn(t *testing.T, dir string, alerts ...Alert) *Store {
	t.Helper()
	s, err := openOrCreate(Path(dir), time.Second)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	for _, alert := range alerts {
		if id, err := s.Add(alert.DueAt, alert.Message); id != alert.ID || err != nil {
			t.Fatalf("Add(%v) = %d, %v", alert, id, err)
		}
	}
	return s
}

var sample = []Alert{
	{1, "2026-07-01 00:00", "midnight"},
	{2, "2026-06-30 24:00", "end of day"},
	{3, "2026-06-30 23:59", "last minute"},
	{4, "2026-07-01", "date alone"},
	{5, "2026-06-30 23:59", "same minute, NUL \x00 and all"},
}

func TestDue(t *testing.T) {
	s := openIn(t, t.TempDir(), sample...)
	for _, c := range []struct {
		now          string
		limit, takes int
		want         []Alert
		total        int
	}{
		{"2026-06-30 23:58", 9, 9, nil, 0},
		{"2026-06-30 23:59", 9, 9, []Alert{sample[2], sample[4]}, 2},
		{"2026-07-01 00:00", 9, 9, []Alert{sample[2], sample[4], sample[1], sample[3], sample[0]}, 5},
		{"2026-07-01 00:00", 2, 9, []Alert{sample[2], sample[4]}, 5},
		{"2026-07-01 00:00", 9, 1, []Alert{sample[2]}, 5},
	} {
		var got []Alert
		total, err := s.Due(c.now, c.limit, func(alert Alert) bool {
			got = append(got, alert)
			return len(got) < c.takes
		})
		if diff := cmp.Diff(c.want, got); diff != "" || total != c.total || err != nil {
			t.Errorf("%+v: total %d, %v (-want +got):\n%s", c, total, err, diff)
		}
	}
}

func auditedPending(t *testing.T, s *Store) (pending []Alert) {
	t.Helper()
	rows, _, err := Audit(s.path, time.Second)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		if !row.Dismissed {
			pending = append(pending, row.Alert)
		}
	}
	return pending
}

func TestAckLeavesTheOthersPending(t *testing.T) {
	s := openIn(t, t.TempDir(), sample...)
	for _, id := range []int64{1, 1, 6} {
		if found, err := s.Ack(id); found != (id == 1) || err != nil {
			t.Errorf("Ack(%d) = %v, %v", id, found, err)
		}
	}
	if diff := cmp.Diff(sample[1:], auditedPending(t, s)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestWritesAreDurable(t *testing.T) {
	s := openIn(t, t.TempDir(), sample[0])
	for pragma, want := range map[string]int{"synchronous": 3, "fullfsync": 1} {
		var got int
		if err := s.db.QueryRow(`PRAGMA ` + pragma).Scan(&got); got != want || err != nil {
			t.Errorf("%s = %d, %v; want %d", pragma, got, err, want)
		}
	}
}

// remade returns a store whose table was made with these columns, and then given to statements.
func remade(t *testing.T, columns, statements string) *Store {
	t.Helper()
	s := openIn(t, t.TempDir())
	if _, err := s.db.Exec(`DROP TABLE alerts; CREATE TABLE alerts (` + columns + `);` + statements); err != nil {
		t.Fatal(err)
	}
	return s
}

func allDue(t *testing.T, s *Store) (due []Alert) {
	t.Helper()
	if _, err := s.Due("2999-01-01", 99, func(alert Alert) bool { due = append(due, alert); return true }); err != nil {
		t.Fatal(err)
	}
	return due
}

func TestAddConfirmsOnlyWhatCanFireAndBeDismissed(t *testing.T) {
	const rest = `, due_at TEXT, message TEXT, created_at TEXT, acknowledged `
	for _, c := range []struct {
		columns, statements string
		works               bool
	}{
		{`id INTEGER PRIMARY KEY` + rest + `INTEGER`, ``, true},
		{`id INTEGER PRIMARY KEY` + rest + `TEXT DEFAULT 1`, ``, true},
		{`id INTEGER PRIMARY KEY, due_at DATETIME, message, acknowledged BOOLEAN`, ``, true},
		{`id TEXT` + rest + `TEXT`, ``, false},
		{`id INT` + rest + `INT DEFAULT 0`, `INSERT INTO alerts VALUES (2, '2020-01-01', 'has the next rowid as its id', '', 0)`, false},
		{`id INT PRIMARY KEY` + rest + `INT`, ``, false},
		{`id INTEGER PRIMARY KEY` + rest + `INT`, `CREATE TRIGGER t BEFORE INSERT ON alerts BEGIN SELECT RAISE(IGNORE); END`, false},
	} {
		s := remade(t, c.columns, c.statements)
		want := allDue(t, s)
		id, err := s.Add("2020-01-01 09:00", "m")
		if c.works {
			want = append(want, Alert{id, "2020-01-01 09:00", "m"})
		}
		if diff := cmp.Diff(want, allDue(t, s)); diff != "" || errors.Is(err, errWouldNotFire) == c.works {
			t.Errorf("%s: %v (-want +got):\n%s", c.columns, err, diff)
		}
		if pending := auditedPending(t, s); !slices.Equal(pending, want) {
			t.Errorf("%s: Audit finds %v pending", c.columns, pending)
		}
		if found, err := s.Ack(id); found != c.works || err != nil {
			t.Errorf("%s: Ack = %v, %v", c.columns, found, err)
		}
	}
}

func TestOddRowsHideNoOthersAndTheCureKeepsThem(t *testing.T) {
	s := remade(t, `id, due_at, message, created_at, acknowledged`, `INSERT INTO alerts VALUES
		(NULL, '2020-01-01', 'no id', NULL, 0), ('x', '2020-01-02', 'odd id', NULL, 0),
		(1, '2020-01-03', 'first', NULL, 0), (1, '2020-01-04', NULL, NULL, 0)`)
	want := []Alert{{0, "2020-01-01", "no id"}, {0, "2020-01-02", "odd id"}, {1, "2020-01-03", "first"}, {1, "2020-01-04", "None"}}
	if diff := cmp.Diff(want, allDue(t, s)); diff != "" {
		t.Errorf("before the cure (-want +got):\n%s", diff)
	}
	_, cure, _ := Audit(s.path, time.Second)
	if _, err := s.db.Exec(cure); err != nil {
		t.Fatal(err)
	}
	want[0].ID, want[1].ID, want[3].ID = 2, 3, 4
	if diff := cmp.Diff(want, allDue(t, s)); diff != "" {
		t.Errorf("after the cure (-want +got):\n%s", diff)
	}
	if _, cure, err := Audit(s.path, time.Second); cure != "" || err != nil {
		t.Errorf("it still needs %q, %v", cure, err)
	}
}

func TestNewFileBehindALinkIsPrivate(t *testing.T) {
	dir, target := t.TempDir(), filepath.Join(t.TempDir(), "a?b#c%41 é.db")
	if err := os.Symlink(target, Path(dir)); err != nil {
		t.Fatal(err)
	}
	openIn(t, dir, sample[0])
	if info, err := os.Stat(target); err != nil || info.Mode() != 0o600 || info.Size() == 0 {
		t.Errorf("the link's target is %v, %v", info, err)
	}
}

func TestAuditWritesNothing(t *testing.T) {
	dir := t.TempDir()
	if _, _, err := Audit(Path(dir), 0); err == nil || !strings.HasPrefix(err.Error(), Path(dir)) {
		t.Errorf("a missing file gave %v", err)
	}
	if _, err := os.Stat(Path(dir)); err == nil {
		t.Fatal("Audit created the file")
	}
	if err := makePrivate(Path(dir)); err != nil {
		t.Fatal(err)
	}
	if _, _, err := Audit(Path(dir), 0); !errors.Is(err, ErrUnsettled) || !errors.Is(err, ErrNoTable) {
		t.Errorf("an empty file gave %v", err)
	}
}
