//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const cutShort = " (a signal cut the check short)"

// asUnderNohup starts a script. A Mac's own nohup can refuse to run outside a login session.
const asUnderNohup = "trap '' HUP; "

// signalledAt has the installer get a signal at the system calls that these options of strace name.
func (h *home) signalledAt(options ...string) {
	needStrace(h.T)
	h.installer = filepath.Join(filepath.Dir(h.installer), "bin/setup") // Tracing ends at an exec, which spares the self-test.
	h.launcher = append([]string{"strace", "-f", "-b", "execve", "-qq", "-o", os.DevNull}, options...)
}

func (h *home) signalledWhileWriting(signal string) {
	h.signalledAt("-e", "inject=fsync:signal="+signal)
}

// stall returns a script that waits to be killed, and the file in which it leaves its process id.
func (h *home) stall() (script, pidFile string) {
	pidFile = filepath.Join(tempDir(h.T), "pid")
	return "echo $$ >'" + pidFile + ".new'; mv '" + pidFile + ".new' '" + pidFile + "'; exec sleep 600", pidFile
}

// signalledIn sends a signal to the installer's whole group, as a terminal does, once it waits on the script of stall.
// It wants that script ended, and no temporary file left.
func (h *home) signalledIn(pidFile string, signal syscall.Signal, args ...string) result {
	h.Helper()
	tmp := tempDir(h.T)
	h.env = append(h.env, "TMPDIR="+tmp)
	cmd := h.command(h.installer, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	wait := start(h.T, cmd)
	waitFor(h.T, func() bool { return exists(pidFile) })
	check(h.T, syscall.Kill(-cmd.Process.Pid, signal))
	got := wait()
	pid, err := strconv.Atoi(strings.TrimSpace(read(h.T, pidFile)))
	check(h.T, err)
	equal(h.T, "what it waited on has ended", syscall.Kill(pid, 0) == syscall.ESRCH, true)
	equal(h.T, "what is left in TMPDIR", list(h.T, tmp), nil)
	equal(h.T, "leftovers", h.leftovers(), "")
	return got
}

// withPythonHookInACheckout leaves a pending alert to which only that hook leads.
func (h *home) withPythonHookInACheckout() {
	script := "checkout/" + skillPath + "/scripts/check_alerts.py"
	write(h.T, filepath.Join(h.dir, script), "")
	h.pythonFile(filepath.Dir(script)+"/alerts.db", onePending)
	h.writeHooks("python3 ~/" + script)
}

// reportedInFull wants the usual end of an install after withPythonHookInACheckout.
func (h *home) reportedInFull(got result) {
	h.Helper()
	equal(h.T, "status after "+got.Stderr, got.Status, 0)
	contains(h.T, got.Stdout, "replaced   UserPromptSubmit hook", "Installed", "re-adding: 1.")
	lacks(h.T, got.Stdout, "FAILED")
	h.launcher = nil
	equal(h.T, "leftovers", h.leftovers(), "")
	h.runListed(got.Stdout, tildeScripts)
	contains(h.T, h.sh(ourHook), "it's old")
}

func TestASignalStopsNoChange(t *testing.T) {
	whileWriting := func(signal string, launcher ...string) setup {
		return func(t *testing.T, h *home) {
			h.withPythonHookInACheckout()
			h.signalledWhileWriting(signal)
			h.launcher = append(launcher, h.launcher...)
			h.reportedInFull(h.try())
		}
	}
	uninstalls := func(wantSettings string, try func(*home) result) setup {
		return func(t *testing.T, h *home) {
			write(t, h.settings(), withToken)
			h.install()
			got := try(h)
			equal(t, "status after "+got.Stderr, got.Status, 0)
			contains(t, got.Stdout, "Uninstalled")
			equal(t, "settings", read(t, h.settings()), wantSettings)
			equal(t, "hooks", h.hooks("UserPromptSubmit"), nil)
			equal(t, "the skill's folder is left", exists(h.skill("")), false)
			equal(t, "leftovers", h.leftovers(), "")
		}
	}
	trySetups(t, map[string]setup{
		"Ctrl-C":                whileWriting("INT"),
		"a kill":                whileWriting("TERM"),
		"a hang-up":             whileWriting("HUP"),
		"a hang-up under nohup": whileWriting("HUP", "nohup"),
		"an uninstall that saves the settings": uninstalls(withToken, func(h *home) result {
			h.signalledWhileWriting("TERM")
			return h.try("--uninstall")
		}),
		"an uninstall that removes files": uninstalls(withToken, func(h *home) result {
			h.signalledAt("-e", "inject=/unlink:signal=TERM")
			return h.try("--uninstall")
		}),
		"an uninstall that starts over": uninstalls(`{"theirs1": true,`+withToken[1:], func(h *home) result {
			h.signalledWhileWriting("TERM")
			return h.disturbed(1, "--uninstall")
		}),
	})
}

func TestASignalAfterAChangeCutsOnlyACheckShort(t *testing.T) {
	whileAsking := func(signal syscall.Signal, prepare ...func(*home)) setup {
		return func(t *testing.T, h *home) {
			for _, step := range prepare {
				step(h)
			}
			h.withPythonHookInACheckout()
			script, pidFile := h.stall()
			h.withClaude(script)
			got := h.signalledIn(pidFile, signal)
			h.reportedInFull(got)
			contains(t, got.Stdout, "Not checked: the rest of the settings, by claude doctor"+cutShort)
		}
	}
	// Which of the quick checks a signal meets is chance, but none may be taken for a failure.
	underFire := func(signal string, install func(*home) result) setup {
		return func(t *testing.T, h *home) {
			h.withPythonHookInACheckout()
			h.writeHooks(h.hooks("UserPromptSubmit")[0], "date; "+ourHook+" >/dev/null")
			pythonDatabase(t, h.skill("scripts"), `('`+past+`', 'so that the hook is run', 1)`)
			h.withClaude("exec sleep 600")
			const fire = `while kill -0 $$; do [ ! -e "$0" ] || kill -"$1" $$; done >/dev/null 2>&1 & shift; exec "$@"`
			h.launcher = []string{"sh", "-c", asUnderNohup + fire, h.skill(".gitignore"), signal}
			got := install(h)
			h.reportedInFull(got)
			contains(t, got.Stdout, "by claude doctor"+cutShort)
			lacks(t, got.Stdout, "does not record")
		}
	}
	trySetups(t, map[string]setup{
		"Ctrl-C":                 whileAsking(syscall.SIGINT),
		"a kill":                 whileAsking(syscall.SIGTERM),
		"a hang-up":              whileAsking(syscall.SIGHUP),
		"Ctrl-C from the source": whileAsking(syscall.SIGINT, func(h *home) { h.fromSource(source(h.T)) }),
		"another signal while install.sh clears up": whileAsking(syscall.SIGTERM, func(h *home) {
			h.fromSource(source(h.T)).withScript("rm", `kill -TERM $$; command -p rm "$@"`)
		}),
		"one kill after another":    underFire("TERM", func(h *home) result { return h.try() }),
		"the same, in a start over": underFire("TERM", func(h *home) result { return h.disturbed(1) }),
		"hang-ups under nohup":      underFire("HUP", func(h *home) result { return h.try() }),
	})
}

func TestASignalBeforeAnyChangeEndsTheRun(t *testing.T) {
	ends := func(h *home, got result, before map[string]string) {
		equal(h.T, "result", got, result{Status: 1})
		equal(h.T, "the Claude folder", h.snapshot(), before)
	}
	whileAsking := func(args ...string) setup {
		return func(t *testing.T, h *home) {
			h.install()
			script, pidFile := h.stall()
			h.withClaude(script)
			before := h.snapshot()
			ends(h, h.signalledIn(pidFile, syscall.SIGINT, args...), before)
		}
	}
	// The installer waits for the end of a project's settings, which are a named pipe.
	whileLooking := func(args ...string) setup {
		return func(t *testing.T, h *home) {
			h.install()
			pipe, before := h.withPipeForSettings(), h.snapshot()
			cmd := h.command(h.installer, args...)
			wait := start(t, cmd)
			defer awaitReader(t, pipe).Close()
			check(t, cmd.Process.Signal(syscall.SIGTERM))
			ends(h, wait(), before)
		}
	}
	trySetups(t, map[string]setup{
		"verify asks the client":    whileAsking("--verify"),
		"a dry run asks the client": whileAsking("--dry-run", "--allow"),
		"verify looks":              whileLooking("--verify"),
		"an install looks":          whileLooking("--allow"),
		"an uninstall looks":        whileLooking("--uninstall"),
		"the self-test": func(t *testing.T, h *home) {
			script, pidFile := h.stall()
			h.withNewerSkillDoc()
			writeScript(t, filepath.Join(h.dir, "newer/bin/add_alert"), script)
			before := h.snapshot()
			ends(h, h.signalledIn(pidFile, syscall.SIGTERM), before)
		},
		"but not a hang-up under nohup": func(t *testing.T, h *home) {
			h.install()
			pipe := h.withPipeForSettings()
			cmd := h.command("sh", "-c", asUnderNohup+`exec "$0" --uninstall`, h.installer)
			wait := start(t, cmd)
			writer := awaitReader(t, pipe)
			check(t, cmd.Process.Signal(syscall.SIGHUP))
			writer.Close()
			contains(t, wait().Stdout, "Uninstalled")
		},
	})
}
