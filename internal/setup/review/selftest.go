package review

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"clayworks-lite-nudge/internal/setup/layout"
)

const SelfTestPassed = "self-test: added, fired and dismissed an alert in a scratch folder"

// SelfTest puts copies of the programs in dir through the life of an alert.
// They are copies so that their alerts.db is a scratch one.
func SelfTest(dir, spareDir string, env []string) error {
	return inScratch(spareDir, func(scratch string) error {
		for _, name := range layout.Programs {
			content, err := os.ReadFile(filepath.Join(dir, name+layout.Exe))
			if err == nil {
				err = os.WriteFile(filepath.Join(scratch, name+layout.Exe), content, 0o755)
			}
			if err != nil {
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
			got, err := output(env, filepath.Join(scratch, step.argv[0]+layout.Exe), step.argv[1:]...)
			if err == nil && (!strings.HasPrefix(got, step.want) || step.want == "" && got != "") {
				err = fmt.Errorf("it printed %q instead of %q", got, step.want)
			}
			if err != nil {
				return fmt.Errorf("self-test failed: %s: %w", step.argv[0], err)
			}
		}
		return nil
	})
}
