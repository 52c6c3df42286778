package store

import (
	"errors"
	"os"
	"path/filepath"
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

func TestAckLeavesTheOthersPending(t *testing.T) {
	dir := t.TempDir()
	s := openIn(t, dir, sample...)
	for _, id := range []int64{1, 1, 6} {
		if found, err := s.Ack(id); found != (id == 1) || err != nil {
			t.Errorf("Ack(%d) = %v, %v", id, found, err)
		}
	}
	pending, err := Inspect(dir, time.Second)
	if diff := cmp.Diff(sample[1:], pending); diff != "" || err != nil {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestDurabilityIsFull(t *testing.T) {
	var level int
	if err := openIn(t, t.TempDir()).db.QueryRow(`PRAGMA synchronous`).Scan(&level); level != 2 || err != nil {
		t.Errorf("synchronous = %d, %v; want 2", level, err)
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

func TestInspectWritesNothing(t *testing.T) {
	dir := t.TempDir()
	if _, err := Inspect(dir, 0); err == nil || !strings.HasPrefix(err.Error(), Path(dir)) {
		t.Errorf("a missing file gave %v", err)
	}
	if _, err := os.Stat(Path(dir)); err == nil {
		t.Fatal("Inspect created the file")
	}
	if err := createPrivate(Path(dir)); err != nil {
		t.Fatal(err)
	}
	if _, err := Inspect(dir, 0); !errors.Is(err, ErrUnsettled) {
		t.Errorf("an empty file gave %v", err)
	}
}
