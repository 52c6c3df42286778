package e2e

import (
	"fmt"
	"io"
	"math/rand"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// writersAtOnce returns how many can queue, on this disk, well within the 2 seconds that check_alerts waits.
func writersAtOnce(t *testing.T) int {
	f := newFolder(t, "scripts")
	f.add(past, "the first also makes the table")
	began := time.Now()
	f.add(past, "m")
	return max(2, int(500*time.Millisecond/time.Since(began)))
}

func TestManyProcessesOnANewDatabase(t *testing.T) {
	atOnce := writersAtOnce(t)
	f := newFolder(t, "scripts")
	var adds, checks, acks []func() result
	launch := func(program string, args ...string) (wait func() result) {
		return sync.OnceValue(start(t, f.command(program, args...)))
	}
	for i := range 64 {
		if i%atOnce == 0 {
			for _, wait := range slices.Concat(adds, checks, acks) {
				wait()
			}
		}
		adds = append(adds, launch("add_alert", past, fmt.Sprint("m", i)))
		if i%4 == 0 {
			checks = append(checks, launch("check_alerts"))
			acks = append(acks, launch("ack_alert", fmt.Sprint(len(acks)+1)))
		}
	}
	var confirmed, acknowledged []string
	for _, wait := range adds {
		got := wait()
		equal(t, "add: "+got.Stderr, got.Status, 0)
		confirmed = append(confirmed, got.Stdout)
	}
	for _, wait := range checks {
		got := wait()
		equal(t, "check: "+got.Stderr, got.Status, 0)
	}
	for i, wait := range acks {
		// An ack may come before its alert.
		if got := wait(); got == (result{Stdout: fmt.Sprintf("Alert %d acknowledged\n", i+1)}) {
			acknowledged = append(acknowledged, fmt.Sprint(i+1))
		} else {
			equal(t, "ack", got, result{Stdout: fmt.Sprintf("Alert %d not found\n", i+1), Status: 1})
		}
	}
	slices.Sort(confirmed)
	equal(t, "rows", f.confirmations(), confirmed)
	equal(t, "acknowledged", f.column(`SELECT id FROM alerts WHERE acknowledged ORDER BY id`), acknowledged)
}

// confirmations returns, sorted, what add_alert would have printed for each row.
func (f folder) confirmations() []string {
	return f.column(`SELECT 'Alert ' || id || ' set for ' || due_at || ': ' || message || char(10) FROM alerts ORDER BY 1`)
}

func TestKilledWritersLoseNoConfirmedAlert(t *testing.T) {
	f := newFolder(t, "scripts")
	random := rand.New(rand.NewSource(1))
	var confirmed []string
	var killed, journals int
	// The window adapts, so that on any machine about half the writers finish.
	window := 4 * time.Millisecond
	for i := range 400 {
		cmd := f.command("add_alert", "2099-01-01 09:00", fmt.Sprint("m", i))
		wait := start(t, cmd)
		// Sleeping is too coarse to land within a commit.
		for deadline := time.Now().Add(time.Duration(random.Int63n(int64(window)))); time.Now().Before(deadline); {
		}
		cmd.Process.Kill()
		if got := wait(); got.Stdout != "" {
			confirmed = append(confirmed, got.Stdout)
			window -= window / 16
		} else {
			equal(t, "an unconfirmed writer", got, result{Status: -1})
			killed++
			window += window / 16
		}
		if exists(f.db() + "-journal") {
			journals++
			equal(t, "check after a kill", f.run("check_alerts"), result{})
		}
	}
	t.Logf("%d confirmed, %d killed, %d journals seen", len(confirmed), killed, journals)
	if len(confirmed) < 100 || killed < 100 {
		t.Error("too few of one outcome to prove anything")
	}
	stored := f.confirmations()
	for _, line := range confirmed {
		if !slices.Contains(stored, line) {
			t.Errorf("lost: %s", line)
		}
	}
	equal(t, "integrity", f.column(`PRAGMA integrity_check`), []string{"ok"})
}

// hold has a sqlite3 shell run statements and then wait, with its transaction open.
func (f folder) hold(statements string) (kill func()) {
	f.Helper()
	need(f.TB, "sqlite3")
	cmd := f.shell()
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	check(f.TB, cmd.Start())
	kill = func() {
		cmd.Process.Kill()
		cmd.Wait()
	}
	f.Cleanup(kill)
	io.WriteString(stdin, statements+"\nSELECT 'ready';\n")
	_, err := fmt.Fscanln(stdout, new(string))
	check(f.TB, err)
	return kill
}

// leaveHotJournal kills a writer after its uncommitted changes have reached the file.
func (f folder) leaveHotJournal() {
	f.Helper()
	f.hold(`PRAGMA cache_size = 1; PRAGMA cache_spill = 1; BEGIN; UPDATE alerts SET acknowledged = 1;
		INSERT INTO alerts (due_at, message) VALUES ('2020-01-01', zeroblob(500000));`)()
	equal(f.TB, "a journal is left", exists(f.db()+"-journal"), true)
	equal(f.TB, "the change reached the file", len(read(f.TB, f.db())) > 100_000, true)
}

func TestCheckRecoversAJournal(t *testing.T) {
	f := newFolder(t, "scripts")
	f.add(past, "m")
	f.leaveHotJournal()
	equal(t, "check", f.run("check_alerts"), f.due("[1] "+past+": m"))
	equal(t, "a journal is left", exists(f.db()+"-journal"), false)
}

func TestCheckReadsPastAWriteTransaction(t *testing.T) {
	f := newFolder(t, "scripts")
	f.add(past, "m")
	f.hold(`BEGIN IMMEDIATE; UPDATE alerts SET acknowledged = 1;`)
	equal(t, "check", f.run("check_alerts"), f.due("[1] "+past+": m"))
}

func TestWritersOutwaitALockThatCheckGivesUpOn(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "scripts")
	f.add(past, "m")
	release := f.hold(`BEGIN EXCLUSIVE;`)
	add, ack := start(t, f.command("add_alert", "2099-01-01 09:00", "n")), start(t, f.command("ack_alert", "1"))
	f.givesUpAfter(2*time.Second, f.command("check_alerts"))
	release()
	equal(t, "add", add(), result{Stdout: "Alert 2 set for 2099-01-01 09:00: n\n"})
	equal(t, "ack", ack(), result{Stdout: "Alert 1 acknowledged\n"})
}

func TestWritersGiveUpInTheEnd(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "scripts")
	f.add(past, "m")
	f.hold(`BEGIN EXCLUSIVE;`)
	ack := start(t, f.command("ack_alert", "1"))
	f.givesUpAfter(10*time.Second, f.command("add_alert", past, "n"))
	failsWith(t, ack(), f.db(), "locked")
}

// givesUpAfter checks only the lower bound, which a busy machine cannot break.
func (f folder) givesUpAfter(wait time.Duration, cmd *exec.Cmd) {
	f.Helper()
	began := time.Now()
	failsWith(f.TB, run(f.TB, cmd), f.db(), "locked", "sqlite3 shell")
	if took := time.Since(began); took < wait*3/4 {
		f.Errorf("%s gave up after %v", strings.Join(cmd.Args, " "), took)
	}
}
