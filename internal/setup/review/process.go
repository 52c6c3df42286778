package review

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"clayworks-lite-nudge/internal/setup/safefile"
)

const timeLimit = 15 * time.Second

var errNoScratch = errors.New("no scratch folder to run programs in; set TMPDIR to a folder that can be written and is not mounted noexec")

// inScratch runs work in a new folder under TMPDIR or, where no program could run there, in
// spareDir or the nearest folder above it. It removes that folder, and any that a killed run left there.
func inScratch(spareDir string, work func(ctx context.Context, scratch string) error) error {
	return safefile.UntilSignal(func(ctx context.Context) error {
		for _, parent := range []string{os.TempDir(), safefile.Nearest(spareDir)} {
			safefile.Sweep(parent, safefile.ScratchPrefix)
			scratch, err := os.MkdirTemp(parent, safefile.TempPattern(safefile.ScratchPrefix))
			if err != nil {
				continue
			}
			defer os.RemoveAll(scratch)
			scratch, _ = filepath.Abs(scratch)
			if probe := filepath.Join(scratch, "probe"); os.WriteFile(probe, nil, 0o755) == nil && safefile.CanRun(probe) == nil {
				return work(ctx, scratch)
			}
		}
		return errNoScratch
	})
}

// output is outputIn, in the working directory.
func output(env []string, program string, args ...string) (stdout string, err error) {
	err = safefile.UntilSignal(func(ctx context.Context) error {
		stdout, err = outputIn(ctx, "", env, program, args...)
		return err
	})
	return stdout, err
}

// outputIn runs a program in dir within the time limit, and returns its stdout. An error includes the first line of its stderr.
func outputIn(ctx context.Context, dir string, env []string, program string, args ...string) (string, error) {
	limited, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	var stderr strings.Builder
	cmd := exec.CommandContext(limited, program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = dir, env, &stderr, time.Second
	endChildrenToo(cmd)
	stdout, err := cmd.Output()
	switch reason, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n"); {
	case limited.Err() != nil:
		err = fmt.Errorf("no answer in %v", timeLimit)
	case err != nil && reason != "":
		err = fmt.Errorf("%w: %s", err, reason)
	}
	return string(stdout), err
}
