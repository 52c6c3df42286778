//go:build unix

package cli

import (
	"errors"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

var programs = map[string]func([]string) error{
	"success": func([]string) error { return nil },
	"error":   func([]string) error { return errors.New("two\nlines") },
	"reply":   func([]string) error { return Reply("Usage") },
	"panic":   func([]string) error { panic("oops") },
	"goroutine panic": func([]string) error {
		go panic("oops")
		time.Sleep(time.Minute)
		return nil
	},
	"fatal error": func([]string) error {
		new(sync.Mutex).Unlock()
		return nil
	},
	"stack overflow": func([]string) error {
		debug.SetMaxStack(1 << 16)
		var recurse func()
		recurse = func() { recurse() }
		recurse()
		return nil
	},
	"SIGQUIT": func([]string) error {
		syscall.Kill(os.Getpid(), syscall.SIGQUIT)
		time.Sleep(time.Minute)
		return nil
	},
}

// TestMain lets the test binary stand in for a program.
func TestMain(m *testing.M) {
	if name := os.Getenv("CLI_TEST_PROGRAM"); name != "" {
		syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{})
		Main("prog", programs[name])
		return
	}
	m.Run()
}

type outcome struct {
	Stdout, Stderr string
	Status         int
}

func run(name string) outcome {
	var stdout, stderr strings.Builder
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "CLI_TEST_PROGRAM="+name)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.Run()
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func TestOutcomes(t *testing.T) {
	for name, want := range map[string]outcome{
		"success": {},
		"error":   {Stderr: "prog: two\\nlines\n", Status: 1},
		"reply":   {Stdout: "Usage\n", Status: 1},
		"panic":   {Stderr: "prog: internal error: oops\n", Status: 1},
	} {
		if diff := cmp.Diff(want, run(name)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestUnrecoverableFaultsEndInASignal(t *testing.T) {
	for _, name := range []string{"goroutine panic", "fatal error", "stack overflow", "SIGQUIT"} {
		if got := run(name); got.Status != -1 || got.Stderr == "" {
			t.Errorf("%s: status %d, stderr %.80q", name, got.Status, got.Stderr)
		}
	}
}
