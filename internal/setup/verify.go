package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
	"clayworks-lite-nudge/store"
)

// Modes of access(2).
const canExecute, canWrite = 1, 2

// verify makes every check, so that one run shows all that is wrong.
func (j job) verify() error {
	failures := 0
	check := func(err error) {
		if err != nil {
			failures++
			say("FAILED", "%v", err)
		}
	}
	check(j.verifyPrograms())
	settled, err := j.verifyDatabase()
	check(err)
	file, err := settings.Load(j.settingsFile())
	if check(err); err == nil {
		check(j.verifyHook(file, promptHook, settled))
		for _, hook := range ringerHooks {
			wired := slices.ContainsFunc(file.Entries(hook), func(e settings.Entry) bool { return e.Form == settings.Binary })
			if wired || safefile.Exists(j.program(ringer)) {
				check(j.verifyHook(file, hook, true))
			}
		}
		check(j.verifyHooksEnabled(file))
	}
	if failures > 0 {
		return fmt.Errorf("%d of the checks failed", failures)
	}
	fmt.Println("\nNudges can fire. Each shows on the first prompt sent after it is due.")
	return nil
}

func (j job) verifyPrograms() error {
	for _, name := range programs {
		if err := syscall.Access(j.program(name), canExecute); err != nil {
			return fmt.Errorf("cannot run %s: %w; install again", j.word(j.program(name)), err)
		}
	}
	if !safefile.Exists(j.skillFile()) {
		say("warning", "%s is missing, so Claude does not know how to set a nudge; install again", j.word(j.skillFile()))
	}
	return selfTest(j.scripts())
}

// verifyDatabase also reports whether check_alerts would leave the file as it is.
func (j job) verifyDatabase() (settled bool, err error) {
	if err := j.reportAlerts(); errors.Is(err, store.ErrUnsettled) {
		say("warning", "%v", err)
	} else if err != nil {
		return false, err
	} else {
		_, err := os.Stat(j.database())
		settled = err == nil
	}
	path := safefile.Resolve(j.database())
	err = syscall.Access(filepath.Dir(path), canWrite)
	if err == nil && safefile.Exists(path) {
		err = syscall.Access(path, canWrite)
	}
	switch {
	case err != nil && settled:
		say("warning", "cannot write %s or its folder: %v; nudges fire, but cannot be set or dismissed", path, err)
	case err != nil:
		return false, fmt.Errorf("cannot write %s or its folder: %w", path, err)
	case !safefile.Exists(path):
		say("ok", "no alerts yet; the first prompt creates %s", j.word(j.database()))
	}
	return settled, nil
}

// verifyHook runs the hook's command only if mayRun, and never one of the
// user's own, because that could change something.
func (j job) verifyHook(file *settings.File, hook settings.Hook, mayRun bool) error {
	entries := file.Entries(hook)
	if len(entries) == 0 {
		return fmt.Errorf("no %s hook in %s runs %s; install again", hook.Event, j.word(j.settingsFile()), hook.Program)
	}
	if len(entries) > 1 {
		var commands []string
		for _, entry := range entries {
			commands = append(commands, entry.Command)
		}
		return fmt.Errorf("%d %s hooks run %s; keep one of: %s", len(entries), hook.Event, hook.Program, strings.Join(commands, ", "))
	}
	entry := entries[0]
	if err := j.tryCommand(entry, hook.Program, mayRun); err != nil {
		return fmt.Errorf("%s hook %s: %w", hook.Event, entry.Command, err)
	}
	say("ok", "%s hook is wired once: %s", hook.Event, entry.Command)
	if entry.Form == settings.Custom {
		say("warning", "that command is your own, so it was checked but not run")
	}
	return nil
}

func (j job) tryCommand(entry settings.Entry, program string, mayRun bool) error {
	if _, err := output("/bin/sh", "-n", "-c", entry.Command); err != nil {
		return err
	}
	path := expand(entry.Path)
	switch {
	case entry.Form == settings.Python:
		return errors.New("it still runs the Python script; install again")
	case entry.Form == settings.Custom:
		// A bare name may follow a cd, which is not run here.
		if strings.Contains(path, settings.Skill) && !safefile.Exists(path) {
			return fmt.Errorf("there is no file %s", path)
		}
	case !safefile.Same(path, j.program(program)):
		return fmt.Errorf("sh reads that as %q, which is not an installed %s; install again", path, program)
	case mayRun:
		_, err := output("/bin/sh", "-c", entry.Command)
		return err
	}
	return nil
}
