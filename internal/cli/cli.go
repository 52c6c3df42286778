// Package cli turns a program's outcome into an exit status that is never 2,
// which Claude Code takes as an order to discard the user's prompt.
package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
)

// A Reply is a failure that the Python scripts report on stdout, such as usage text.
type Reply string

func (r Reply) Error() string { return string(r) }

// Main calls run with the program's arguments, and exits 1 if it fails or panics.
func Main(program string, run func(args []string) error) {
	// A fault that recover cannot catch now ends in SIGABRT instead of status 2.
	debug.SetTraceback("crash")
	// A reader that has gone is then a write error, which run can report.
	signal.Ignore(syscall.SIGPIPE)

	err := recovering(run)
	if err == nil {
		return
	}
	var reply Reply
	if errors.As(err, &reply) {
		fmt.Println(reply)
	} else {
		fmt.Fprintf(os.Stderr, "%s: %s\n", program, strings.ReplaceAll(err.Error(), "\n", `\n`))
	}
	os.Exit(1)
}

func recovering(run func(args []string) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return run(os.Args[1:])
}
