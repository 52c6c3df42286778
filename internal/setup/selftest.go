package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// selfTest puts copies of the programs in dir through the life of an alert.
// They are copies so that their alerts.db is a scratch one.
func selfTest(dir string) error {
	scratch, err := os.MkdirTemp("", "nudge-self-test-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	for _, name := range programs {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(scratch, name), content, 0o755); err != nil {
			return err
		}
	}
	for _, step := range []struct {
		argv []string
		want string // how the output starts; "" for no output
	}{
		{[]string{"add_alert", "2000-01-01 00:00", "test"}, "Alert 1 set for 2000-01-01 00:00: test\n"},
		{[]string{"check_alerts"}, "ALERTS DUE:\n  [1] 2000-01-01 00:00: test\n"},
		{[]string{"ack_alert", "1"}, "Alert 1 acknowledged\n"},
		{[]string{"check_alerts"}, ""},
	} {
		got, err := output(filepath.Join(scratch, step.argv[0]), step.argv[1:]...)
		if err != nil {
			return fmt.Errorf("self-test failed: %s: %w", step.argv[0], err)
		}
		if !strings.HasPrefix(got, step.want) || step.want == "" && got != "" {
			return fmt.Errorf("self-test failed: %s printed %q instead of %q", step.argv[0], got, step.want)
		}
	}
	say("ok", "self-test: added, fired and dismissed an alert in a scratch folder")
	return nil
}

// output runs a program and returns its stdout. An error includes its stderr.
func output(program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second
	stdout, err := cmd.Output()
	if err != nil && stderr.Len() > 0 {
		err = fmt.Errorf("%w: %s", err, strings.TrimSpace(stderr.String()))
	}
	return string(stdout), err
}

// expand returns what the hooks' shell makes of the Path of a settings.Entry,
// which never holds a command to run.
func expand(word string) string {
	path, _ := output("/bin/sh", "-c", "printf %s "+word)
	return path
}
