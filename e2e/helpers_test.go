package e2e

import (
	"database/sql"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	_ "github.com/mattn/go-sqlite3"
)

const past = "2020-01-01 09:00"

var programs = []string{"add_alert", "ack_alert", "check_alerts"}

// A result is how a process ended. Status is -1 after a signal.
type result struct {
	Stdout, Stderr string
	Status         int
}

// Wine itself may print this, when a process ends while one of its threads is starting.
var wineNoise = regexp.MustCompile(`(?m)^wine client error:.*\n`)

// start runs cmd in the background, and returns a function that waits for it.
func start(t testing.TB, cmd *exec.Cmd) (wait func() result) {
	t.Helper()
	var stdout, stderr strings.Builder
	if cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	cmd.Stderr = &stderr
	check(t, cmd.Start())
	return func() result {
		cmd.Wait()
		return result{stdout.String(), wineNoise.ReplaceAllString(stderr.String(), ""), cmd.ProcessState.ExitCode()}
	}
}

func run(t testing.TB, cmd *exec.Cmd) result {
	t.Helper()
	return start(t, cmd)()
}

func succeed(t testing.TB, cmd *exec.Cmd) (stdout string) {
	t.Helper()
	got := run(t, cmd)
	if got.Status != 0 {
		t.Fatalf("%.200s: %+v", cmd, got)
	}
	return got.Stdout
}

// failsWith wants status 1, no output, and one line of error with these parts.
func failsWith(t testing.TB, got result, parts ...string) {
	t.Helper()
	if got.Status != 1 || got.Stdout != "" || strings.Count(got.Stderr, "\n") != 1 {
		t.Errorf("want status 1 and one line on stderr, got %+v", got)
	}
	contains(t, got.Stderr, parts...)
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.3000s", part, text)
		}
	}
}

// submatches returns the first group of each match.
func submatches(pattern, text string) (groups []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

// found returns the first of the submatches, and wants there to be one.
func found(t testing.TB, pattern, text string) string {
	t.Helper()
	groups := submatches(pattern, text)
	if len(groups) == 0 {
		t.Fatalf("nothing matches %s in:\n%.3000s", pattern, text)
	}
	return groups[0]
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func need(t testing.TB, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		skip(t, "needs "+program+", which is not installed")
	}
}

func needGCC(t *testing.T) {
	t.Helper()
	if cc := goEnv(t, "CC"); cc != "gcc" {
		skip(t, "needs gcc as the C compiler, not "+cc)
	}
}

func needRoot(t *testing.T) {
	t.Helper()
	if os.Getuid() != 0 {
		t.Skip("needs root")
	}
}

func needStrace(t *testing.T) {
	need(t, "strace")
	if exec.Command("strace", "true").Run() != nil {
		t.Skip("may not trace processes here")
	}
}

// skip fails instead where all that the tests need is meant to be installed.
func skip(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("NUDGE_TEST_ALL") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

func lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%.3000s", part, text)
		}
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return string(content)
}

func write(t testing.TB, path, content string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(content), 0o644))
}

// writeScript leaves the writing to another process, for the reason that system.newFolder gives.
func writeScript(t testing.TB, path, script string) {
	t.Helper()
	succeed(t, exec.Command("sh", "-c", `printf '#!/bin/sh\n%s\n' "$1" >"$0" && chmod 755 "$0"`, path, script))
}

// tempDir returns a folder that other users may enter, by its resolved path.
func tempDir(t testing.TB) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	check(t, os.Chmod(filepath.Dir(dir), 0o755))
	check(t, os.Chmod(dir, 0o755))
	return dir
}

// A folder holds the three programs and their database.
type folder struct {
	testing.TB
	dir string
}

func newFolder(t testing.TB, name string) folder {
	t.Helper()
	return system{release: built(t)}.newFolder(t, name)
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }
func (f folder) db() string              { return f.path("alerts.db") }

func (f folder) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(f.path(program), args...)
	cmd.Dir, cmd.Env = "/", []string{"TZ=UTC"}
	return cmd
}

func (f folder) run(program string, args ...string) result {
	f.Helper()
	return run(f.TB, f.command(program, args...))
}

func (f folder) add(due, message string) {
	f.Helper()
	succeed(f.TB, f.command("add_alert", due, message))
}

// due returns what check_alerts prints for these lines, in a folder that needs no quotes.
func (f folder) due(lines ...string) result {
	return result{Stdout: "ALERTS DUE:\n  " + strings.Join(lines, "\n  ") + "\n(Dismiss with: " + f.path("ack_alert") + " <id>)\n"}
}

func (f folder) open() *sql.DB {
	f.Helper()
	db, err := sql.Open("sqlite3", (&url.URL{Scheme: "file", Path: f.db()}).String())
	check(f.TB, err)
	return db
}

func (f folder) exec(statements string) {
	f.Helper()
	db := f.open()
	defer db.Close()
	_, err := db.Exec(statements)
	check(f.TB, err)
}

// column returns the values of a query that has one column.
func (f folder) column(query string) (values []string) {
	f.Helper()
	db := f.open()
	defer db.Close()
	rows, err := db.Query(query)
	check(f.TB, err)
	for rows.Next() {
		var value string
		check(f.TB, rows.Scan(&value))
		values = append(values, value)
	}
	check(f.TB, rows.Err())
	return values
}

// waitFor gives up only after so long that something must be stuck.
func waitFor(t testing.TB, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting")
		}
	}
}
