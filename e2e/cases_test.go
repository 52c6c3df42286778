package e2e

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"clayworks-lite-nudge/internal/shell"
)

// A recordedCase is a line of testdata/alerts.jsonl, recorded from the Python
// scripts or, where its kind is not "same", stating what the port does instead.
type recordedCase struct {
	Name, TZ, Dir, SQL string
	Steps              []struct {
		Run  []string
		Out  string
		Exit int
		Err  string // "" for none, "note" for at most a line, "line" for exactly one
	}
	Rows *[][]json.RawMessage
}

func TestRecordedCases(t *testing.T) {
	playCases(t, system{release: built(t)}, nil)
}

// playCases skips the cases that a system cannot express, which are given by name with the reason.
func playCases(t *testing.T, on system, inexpressible map[string]string) {
	for _, line := range strings.Split(strings.TrimSpace(read(t, "testdata/alerts.jsonl")+read(t, "testdata/everyday.jsonl")), "\n") {
		c := recordedCase{TZ: "UTC", Dir: "scripts"}
		// Python writes the byte E9 as \udce9, which JSON cannot carry into Go.
		check(t, json.Unmarshal([]byte(strings.ReplaceAll(line, `\udce9`, "{byte E9}")), &c))
		t.Run(c.Name, func(t *testing.T) {
			if reason, ok := inexpressible[c.Name]; ok {
				t.Skip(reason)
			}
			t.Parallel()
			for {
				now := wallClock(t, c.TZ)
				if got, want := c.play(on, on.newFolder(t, c.Dir), now); wallClock(t, c.TZ).Equal(now) {
					equal(t, "transcript", got, want)
					return
				}
			}
		})
	}
}

func wallClock(t *testing.T, zone string) time.Time {
	cmd := exec.Command("date", "+%F %R")
	cmd.Env = []string{"TZ=" + zone}
	now, err := time.Parse("2006-01-02 15:04\n", succeed(t, cmd))
	check(t, err)
	return now
}

var minutesFromNow = regexp.MustCompile(`\{now[+-]\d+\}`)

// play returns what happened and what should have, since the caller repeats a
// run during which the minute changed.
func (c recordedCase) play(on system, f folder, now time.Time) (got, want []string) {
	fill := func(text string) string {
		text = minutesFromNow.ReplaceAllStringFunc(text, func(match string) string {
			minutes, _ := strconv.ParseInt(match[len("{now"):len(match)-1], 10, 64)
			return time.Unix(now.Unix()+60*minutes, 0).UTC().Format("2006-01-02 15:04")
		})
		return strings.NewReplacer("{today}", now.Format(time.DateOnly), "{tomorrow}", now.AddDate(0, 0, 1).Format(time.DateOnly),
			"{ack}", shell.Quote(on.drive+f.path("ack_alert"))).Replace(text)
	}
	if c.SQL != "" {
		f.exec(c.SQL)
	}
	for _, step := range c.Steps {
		cmd := on.command(f.path(step.Run[0]))
		for _, arg := range step.Run[1:] {
			cmd.Args = append(cmd.Args, strings.ReplaceAll(arg, "{byte E9}", "\xe9"))
		}
		cmd.Env = append(cmd.Env, "TZ="+c.TZ)
		ended := run(f.TB, cmd)
		stderr := ended.Stderr
		if step.Err != "" && strings.HasPrefix(stderr, step.Run[0]+": ") && strings.Count(stderr, "\n") == 1 ||
			step.Err == "note" && stderr == "" {
			stderr = step.Err
		}
		got = append(got, ended.Stdout, stderr, fmt.Sprint(ended.Status))
		want = append(want, fill(step.Out), step.Err, fmt.Sprint(step.Exit))
	}
	if c.Rows == nil {
		return got, want
	}
	if len(f.column(`SELECT name FROM sqlite_master`)) > 0 {
		got = append(got, f.column(`SELECT id || '|' || due_at || '|' || message || '|' || acknowledged FROM alerts ORDER BY id`)...)
	}
	for _, row := range *c.Rows {
		var due, message string
		check(f.TB, json.Unmarshal(row[1], &due))
		check(f.TB, json.Unmarshal(row[2], &message))
		want = append(want, fmt.Sprintf("%s|%s|%s|%s", row[0], fill(due), message, row[3]))
	}
	return got, want
}
