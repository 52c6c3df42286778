//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// withPipeForSettings makes a project's settings a named pipe, at which the installer waits after it has read the user's.
func (h *home) withPipeForSettings() (pipe string) {
	h.inProject("settings.json", "")
	pipe = filepath.Join(h.workingDir, ".claude/settings.json")
	check(h.T, os.Remove(pipe))
	check(h.T, syscall.Mkfifo(pipe, 0o600))
	return pipe
}

// awaitReader returns once something reads the pipe, and keeps that waiting until writer is closed.
func awaitReader(t *testing.T, pipe string) (writer *os.File) {
	waitFor(t, func() bool {
		writer, _ = os.OpenFile(pipe, os.O_WRONLY|syscall.O_NONBLOCK, 0)
		return writer != nil
	})
	return writer
}

// disturbed runs the installer, and adds a key to the user's settings after each of its first few looks at them.
func (h *home) disturbed(times int, args ...string) result {
	pipe := h.withPipeForSettings()
	wait := start(h.T, h.command(h.installer, args...))
	for i := 1; i <= times; i++ {
		writer := awaitReader(h.T, pipe)
		h.addSettings(fmt.Sprintf(`"theirs%d": true`, i))
		check(h.T, os.Remove(pipe))
		if i < times {
			check(h.T, syscall.Mkfifo(pipe, 0o600))
		}
		writer.Close()
	}
	return wait()
}

func TestAnotherWriterLosesNothing(t *testing.T) {
	const original = `{"model": "opus"}`
	trySetups(t, map[string]setup{
		"an install plans again": func(t *testing.T, h *home) {
			write(t, h.settings(), original)
			contains(t, h.disturbed(1).Stdout, "starts over", "Installed")
			contains(t, read(t, h.settings()), "theirs1")
			equal(t, "backups", backups(t, h.backupStem()), []string{`{"theirs1": true,"model": "opus"}`})
			h.nudgeFires()
		},
		"an uninstall plans again": func(t *testing.T, h *home) {
			h.install()
			contains(t, h.disturbed(1, "--uninstall").Stdout, "Uninstalled")
			contains(t, read(t, h.settings()), "theirs1")
			equal(t, "hooks", h.hooks("UserPromptSubmit"), nil)
		},
		"an uninstall that cannot edit the settings leaves the programs": func(t *testing.T, h *home) {
			h.install()
			got := h.disturbed(3, "--uninstall")
			equal(t, "status", got.Status, 1)
			contains(t, got.Stderr, h.settings(), "another program changed it")
			contains(t, read(t, h.settings()), "theirs1", "theirs2", "theirs3")
			h.nudgeFires()
		},
		"settings are synced, compared and renamed, in that order": func(t *testing.T, h *home) {
			write(t, h.settings(), original)
			trace := h.traced("/sync|open|rename", h.installer)
			end := regexp.MustCompile(`rename\w*\(.*/settings\.json"`).FindStringIndex(trace)[0]
			_, sinceMade, _ := strings.Cut(trace[strings.LastIndex(trace[:end], ".settings.json"+tempMark):end], "\n")
			equal(t, "calls in "+sinceMade, submatches(`(fsync|open)\w*\(`, sinceMade), []string{"fsync", "open"})
		},
		"a bind-mounted file on a full disk": func(t *testing.T, h *home) {
			theirs := `{"padding": "` + strings.Repeat("x", os.Getpagesize()-20) + `"}`
			write(t, h.settings(), theirs)
			h.withMounts(`mkdir small; mount -t tmpfs -o size=1 none small; cp .claude/settings.json small
				mount --bind small/settings.json .claude/settings.json`)
			got := h.try()
			equal(t, "status", got.Status, 1)
			contains(t, got.Stderr, "no space left", "half written")
			equal(t, "the backup that it names", read(t, found(t, `old text is in (.*?);`, got.Stderr)) == theirs, true)
		},
	})
}
