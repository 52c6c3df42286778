package e2e

import (
	"fmt"
	"math/rand"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// The python3 on the PATH may be a version manager's shim, which is far slower.
const systemPython = "/usr/bin/python3"

const (
	dueQuery = `SELECT id, due_at, message FROM alerts WHERE due_at <= %s AND acknowledged = 0 ORDER BY due_at`

	pythonCheck = `import sqlite3, sys, time
for row in sqlite3.connect(sys.argv[1]).execute("%s", (time.strftime("%%Y-%%m-%%d %%H:%%M"),)):
    print("  [%%d] %%s: %%s" %% row)
`
	pythonAdd = `import sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA synchronous = EXTRA")
db.execute("PRAGMA fullfsync = ON")
row = db.execute("INSERT INTO alerts (due_at, message) VALUES (?, ?)", sys.argv[2:])
db.commit()
print("Alert", row.lastrowid, "set for", sys.argv[2])
`
	pythonRinger = `import json, re, sys
from pathlib import Path
if re.search("aider", json.load(sys.stdin)["tool_input"]["command"]):
    print(Path.home())
`
)

func (f folder) insertFiveDueAmong(rows int) {
	f.insertRows(rows, "'"+past+"'", `'Standup ' || i || ' - remind user to prep notes'`, fmt.Sprintf("i %% %d != 0", rows/5))
}

func BenchmarkCheck(b *testing.B) {
	need(b, "sqlite3")
	floor := buildFloor(b)
	for _, rows := range []int{100, 10_000, 100_000, 1_000_000} {
		f := installed(b)
		f.insertFiveDueAmong(rows)
		peak := f.peakMiB()
		b.Run(fmt.Sprint(rows, "_rows"), func(b *testing.B) {
			race(b, "", fmt.Sprintf("Standup %d -", rows), map[string][]string{
				"ours":   {f.path("check_alerts")},
				"python": python(b, fmt.Sprintf(pythonCheck, fmt.Sprintf(dueQuery, "?")), f.db()),
				"shell":  {f.shell().Path, f.db(), fmt.Sprintf(dueQuery, "strftime('%Y-%m-%d %H:%M', 'now', 'localtime')")},
				"floor":  {floor},
			})
			b.ReportMetric(peak, "peak-MiB")
		})
	}
}

func BenchmarkAgainstLastRelease(b *testing.B) {
	for _, rows := range []int{100, 10_000, 100_000} {
		ours, last := installed(b), installedFrom(b, released(b, lastRelease))
		ours.insertFiveDueAmong(rows)
		check(b, os.Symlink(ours.db(), last.db()))
		both := func(program string, args ...string) map[string][]string {
			return map[string][]string{"ours": append([]string{ours.path(program)}, args...), "last": append([]string{last.path(program)}, args...)}
		}
		b.Run(fmt.Sprint("check_", rows, "_rows"), func(b *testing.B) {
			race(b, "", fmt.Sprintf("Standup %d -", rows), both("check_alerts"))
			b.ReportMetric(ours.peakMiB(), "peak-MiB")
			b.ReportMetric(last.peakMiB(), "last-peak-MiB")
		})
		b.Run(fmt.Sprint("add_", rows, "_rows"), func(b *testing.B) {
			race(b, "", "set for 2099", both("add_alert", "2099-01-01 09:00", "m"))
		})
	}
}

// Here the ratio is the status line's cost, in runs of check_alerts.
func BenchmarkStatusLine(b *testing.B) {
	f := installed(b)
	f.insertFiveDueAmong(100)
	race(b, "", "Standup 100 -", map[string][]string{"ours": {f.path("check_alerts")}, "status_line": {f.path("status_line")}})
}

func BenchmarkAdd(b *testing.B) {
	f := installed(b)
	f.add(past, "m")
	race(b, "", "set for 2099", map[string][]string{
		"ours":   {f.path("add_alert"), "2099-01-01 09:00", "m"},
		"python": python(b, pythonAdd, f.db(), "2099-01-01 09:00", "m"),
	})
}

func BenchmarkRinger(b *testing.B) {
	race(b, `{"session_id":"s","tool_input":{"command":"cd app && go test ./... | tail -n 20"}}`, "", map[string][]string{
		"ours":   {installed(b).path("ringer_nudge"), "pre-bash"},
		"python": python(b, pythonRinger),
	})
}

func installed(b *testing.B) folder { return installedFrom(b, built(b)) }

// installedFrom lets install.sh place the programs, since even the way that a file
// was written changes how fast it starts.
func installedFrom(b *testing.B, r release) folder {
	home := tempDir(b)
	cmd := exec.Command(filepath.Join(r.unpacked, "install.sh"), "--with-ringer")
	cmd.Dir, cmd.Env = home, []string{safePath(b), "HOME=" + home, "NUDGE_TEST_ROOT=" + home}
	succeed(b, cmd)
	return folder{b, filepath.Join(home, ".claude", skillPath, "scripts")}
}

func python(b *testing.B, script string, args ...string) []string {
	need(b, systemPython)
	path := filepath.Join(b.TempDir(), "script.py")
	write(b, path, script)
	return append([]string{systemPython, path}, args...)
}

// buildFloor links as install.sh did.
func buildFloor(b *testing.B) string {
	ldflags := "-s -w"
	if linksStatically(b) {
		ldflags += " -linkmode external -extldflags -static"
	}
	floor := filepath.Join(b.TempDir(), "floor")
	succeed(b, exec.Command("go", "build", "-ldflags", ldflags, "-o", floor, "testdata/floor.go"))
	return floor
}

// race times whole processes: each runner once a round, in a shuffled order.
// It reports our median time, and the median of each rival's time over ours.
// All but the floor must first be seen to print want.
func race(b *testing.B, stdin, want string, runners map[string][]string) {
	home := b.TempDir()
	input := filepath.Join(home, "stdin")
	write(b, input, stdin)
	command := func(name string) *exec.Cmd {
		file, err := os.Open(input)
		check(b, err)
		b.Cleanup(func() { file.Close() })
		cmd := exec.Command(runners[name][0], runners[name][1:]...)
		cmd.Stdin, cmd.Env = file, []string{"HOME=" + home, "LANG=C.UTF-8", "PATH=/usr/bin:/bin"}
		return cmd
	}
	var names []string
	for name := range runners {
		if out := succeed(b, command(name)); name != "floor" && !strings.Contains(out, want) {
			b.Fatalf("%s printed %q", name, out)
		}
		names = append(names, name)
	}

	var ours []float64
	ratios := map[string][]float64{}
	for range b.N {
		rand.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		took := map[string]float64{}
		for _, name := range names {
			cmd := command(name)
			began := time.Now()
			check(b, cmd.Run())
			took[name] = time.Since(began).Seconds()
		}
		ours = append(ours, took["ours"])
		for _, name := range names {
			ratios[name] = append(ratios[name], took[name]/took["ours"])
		}
	}
	delete(ratios, "ours")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*median(ours), "ms")
	for name, values := range ratios {
		b.ReportMetric(median(values), "x-"+name)
	}
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
