package review

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/survey"
)

const SelfTestPassed = "self-test: added, fired and dismissed an alert in a scratch folder"

// SelfTest puts the programs in dir through the life of an alert, as the settings of s would
// have Claude Code run them. It runs copies, so that their alerts.db is a scratch one.
func SelfTest(dir string, s survey.Survey) error {
	return selfTest(dir, s.ClaudeDir, s.HookEnv, s.HasWorking(layout.StatusLine) && layout.HookShell != "")
}

// SelfTestAlone leaves out the settings' env and the status line, so that a failure is the programs' own.
func SelfTestAlone(dir, spareDir string) error { return selfTest(dir, spareDir, os.Environ(), false) }

type call struct {
	program string
	args    []string
	want    string // how the output starts; "" for no output
}

func selfTest(dir, spareDir string, env []string, withStatusLine bool) error {
	calls := []call{
		{"add_alert", []string{"2000-01-01 00:00", "test"}, "Alert 1 set for 2000-01-01 00:00: test\n"},
		{"check_alerts", nil, "ALERTS DUE:\n  [1] 2000-01-01 00:00: test\n"},
	}
	if withStatusLine {
		env = append(slices.Clip(env), "NO_COLOR=1")
		calls = append(calls, call{layout.StatusScript, nil, "test (nudge due 2000-01-01 00:00)"})
	}
	calls = append(calls, call{"ack_alert", []string{"1"}, "Alert 1 acknowledged\n"}, call{"check_alerts", nil, ""})
	return inScratch(spareDir, func(ctx context.Context, scratch string) error {
		for _, c := range calls {
			if err := c.try(ctx, dir, scratch, env); err != nil {
				return fmt.Errorf("self-test failed: %s: %w", c.program, err)
			}
		}
		return nil
	})
}

func (c call) try(ctx context.Context, dir, scratch string, env []string) error {
	copied := filepath.Join(scratch, c.program+layout.Exe)
	if !safefile.Exists(copied) {
		content, err := os.ReadFile(filepath.Join(dir, c.program+layout.Exe))
		if err == nil {
			err = os.WriteFile(copied, content, 0o755)
		}
		if err != nil {
			return err
		}
	}
	got, err := outputIn(ctx, scratch, env, copied, c.args...)
	if err == nil && (!strings.HasPrefix(got, c.want) || c.want == "" && got != "") {
		return fmt.Errorf("it printed %q instead of %q", got, c.want)
	}
	return err
}
