package safefile

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
)

// ErrCutShort is returned by UntilSignal where the run goes on.
var ErrCutShort = errors.New("a signal cut the check short")

var (
	interrupts = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
	busy       sync.Mutex // held while an exit would leave something behind
	outlasting bool
)

// ExitOnSignal has Ctrl-C, a kill or a hang-up end the run with status 1, unless it is ignored, as under nohup.
func ExitOnSignal() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, slices.DeleteFunc(slices.Clone(interrupts), signal.Ignored)...)
	go func() {
		<-signals
		busy.Lock()
		os.Exit(1)
	}()
}

// OutlastSignals keeps them from ending the run, from now on.
func OutlastSignals() {
	if !outlasting {
		busy.Lock()
		outlasting = true
		// Under nohup, Go can die of a hang-up that comes just as its last listener stops.
		signal.Notify(make(chan os.Signal, 1), interrupts...)
	}
}

// UntilSignal runs work with a context that a signal cancels. Any exit waits until work has ended its children and cleared up.
func UntilSignal(work func(context.Context) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), interrupts...)
	defer stop()
	if !outlasting {
		busy.Lock()
		defer busy.Unlock()
	}
	err := work(ctx)
	if ctx.Err() == nil {
		return err
	}
	if !outlasting {
		os.Exit(1)
	}
	return ErrCutShort
}
