package e2e

import (
	"bytes"
	"debug/pe"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"clayworks-lite-nudge/internal/shell"
)

const mingw = "x86_64-w64-mingw32-gcc"

// startWine builds for Windows, and starts a wine of its own that ends with the test.
func startWine(t *testing.T) system {
	for _, program := range []string{mingw, "wine", "wineserver", "zip", "unzip"} {
		need(t, program)
	}
	t.Parallel()
	dir := tempDir(t)
	prefix := filepath.Join(dir, "wine")
	windows := system{release: pack(t, source(t), mingw, "--target", "windows/amd64"), emulator: []string{"wine"}, exe: ".exe", drive: "Z:",
		env: []string{safePath(t), "HOME=" + dir, "WINEPREFIX=" + prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "LANG=C.UTF-8"}}
	// With no pipes, which wine's background processes would hold open.
	control := func(argv ...string) error {
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.Env = windows.env
		return cmd.Run()
	}
	check(t, os.Mkdir(prefix, 0o755))
	check(t, control("wineserver", "--persistent"))
	t.Cleanup(func() {
		control("wineserver", "--kill")
		control("wineserver", "--wait")
	})
	check(t, control("wine", "wineboot", "--init"))
	if dll := filepath.Join(prefix, "drive_c/windows/system32/bcryptprimitives.dll"); !exists(dll) {
		succeed(t, exec.Command(mingw, "-shared", "-o", dll, "testdata/prng.c", "-ladvapi32"))
	}
	return windows
}

// A windowsHome is a home that install.exe works on.
type windowsHome struct {
	*home
	windows system
}

func newWindowsHome(t *testing.T, windows system) windowsHome {
	h := windowsHome{newHome(t), windows}
	h.claudeDir = filepath.Join(h.dir, "Zoë's 会 #1%41", ".claude")
	h.launcher, h.installer = windows.emulator, filepath.Join(windows.unpacked, "install.exe")
	h.env = append(slices.Clip(windows.env), "CLAUDE_CONFIG_DIR=Z:"+strings.ReplaceAll(h.claudeDir, "/", `\`))
	return h
}

// inGitBash runs a command in sh instead, since Git Bash does not run under wine. To do
// as Git Bash does, it is given a drive Z: and a way to find a program without its .exe.
func (h windowsHome) inGitBash(command string) result {
	os.Symlink("/", filepath.Join(h.dir, "Z:"))
	cmd := exec.Command("sh", "-c", `for exe in "$0"/*.exe; do
		printf '#!/bin/sh\nexec wine "/${0#Z:/}.exe" "$@"\n' >"${exe%.exe}" && chmod +x "${exe%.exe}"; done
		chmod +x "$0/status_line"
		`+command, h.skill("scripts"))
	cmd.Dir, cmd.Env = h.dir, h.env
	return run(h.T, cmd)
}

type manifest struct {
	Identity struct {
		Type    string `xml:"type,attr"`
		Name    string `xml:"name,attr"`
		Version string `xml:"version,attr"`
	} `xml:"assemblyIdentity"`
	Requested struct {
		Level string `xml:"level,attr"`
	} `xml:"trustInfo>security>requestedPrivileges>requestedExecutionLevel"`
}

// manifestOf returns the one that Windows would find in a program.
func manifestOf(t *testing.T, program string) (m manifest) {
	resources := succeed(t, exec.Command("x86_64-w64-mingw32-objdump", "-p", program))
	size, _ := strconv.ParseInt(found(t, `(?s)ID: 0x0*18,.*?ID: 0x0*1,.*?Leaf: Addr: \w+, Size: (\w+)`, resources), 0, 0)
	file, err := pe.Open(program)
	check(t, err)
	defer file.Close()
	section, err := file.Section(".rsrc").Data()
	check(t, err)
	check(t, xml.Unmarshal(section[bytes.Index(section, []byte("<?xml")):][:size], &m))
	return m
}

func TestWindowsUnderWine(t *testing.T) {
	windows := startWine(t)
	equal(t, "name", filepath.Base(windows.archive), "clayworks-lite-nudge-windows-x86_64.zip")
	hasNotices(t, windows.release, "mingw-w64")
	playCases(t, windows, map[string]string{
		"folder name with URI and shell characters": "a Windows file name cannot hold a ?; newWindowsHome has the other characters",
		"message that is not UTF-8":                 "Windows passes arguments as UTF-16, not as bytes",
	})

	t.Run("install, use, verify and uninstall", func(t *testing.T) {
		h := newWindowsHome(t, windows)
		const theirs = "{\r\n  \"model\": \"opus\"\r\n}\r\n"
		write(t, h.settings(), theirs)
		failsWith(t, h.unchanged("--with-ringer"), "install.exe: --with-ringer", "Windows")
		contains(t, h.install("--allow", "--status-line"), "Installed")
		equal(t, "second install", h.unchanged().Status, 0)

		scripts := "Z:" + h.skill("scripts")
		add := "MSYS_NO_PATHCONV=1 " + shell.Quote(scripts+"/add_alert")
		contains(t, read(t, h.skill("SKILL.md")), "\n"+add+" '+30m'")
		contains(t, found(t, `(?m)^description: (.*)`, read(t, h.skill("SKILL.md"))), "with the Bash tool")
		settings := decodeSettings(t, read(t, h.settings()))
		equal(t, "the first rule", settings.Permissions.Allow[0], "Bash("+add+" *)")
		contains(t, h.inGitBash(add+" +0m '/compact é 会'").Stdout, ": /compact é 会\n")
		contains(t, h.inGitBash(settings.StatusLine.Command).Stdout, "/compact é 会 (nudge due ")

		hook := h.hooks("UserPromptSubmit")[0]
		equal(t, "hook", hook, shell.Quote(scripts+"/check_alerts")+" || exit 1")
		equal(t, "status after a crash", h.inGitBash("export GOMEMLIMIT=1G; "+hook).Status, 1)
		dismiss := found(t, `Dismiss with: (.*) <id>`, h.inGitBash(hook).Stdout)
		equal(t, "dismissal", h.inGitBash(dismiss+" 1").Stdout, "Alert 1 acknowledged\n")
		equal(t, "SKILL.md's verify", h.skillsVerify(), shell.Quote("Z:"+h.skill(".setup.exe"))+" --verify")
		h.installer = h.skill(".setup.exe")
		h.verifies(0, "version    clayworks-lite-nudge", "is sound", "self-test: added")
		h.install("--uninstall")
		equal(t, "settings", read(t, h.settings()), theirs)
		equal(t, "the skill's folder", list(t, h.skill("")), []string{".gitignore", "scripts"})
		equal(t, "programs", submatches(`(\S+\.exe)`, strings.Join(list(t, h.skill("scripts")), " ")), nil)
	})

	t.Run("no program asks for elevation", func(t *testing.T) {
		for _, name := range []string{"install.exe", "bin/add_alert.exe"} {
			m := manifestOf(t, filepath.Join(windows.unpacked, name))
			equal(t, name, m.Requested.Level, "asInvoker")
			equal(t, "its identity", fmt.Sprint(m.Identity), "{win32 clayworks-lite-nudge 1.0.0.0}")
		}
	})

	t.Run("the workflow's steps", func(t *testing.T) {
		h := newWindowsHome(t, windows)
		h.claudeDir = filepath.Join(h.dir, "scratch folder")
		h.install("--claude-dir", "scratch folder", "--allow", "--status-line")
		got := h.inGitBash("sh " + shell.Quote(filepath.Join(source(t), ".ci/try-nudge")) + " 'scratch folder'")
		equal(t, "status after\n"+got.Stderr, got.Status, 0)
		h.installer = h.skill(".setup.exe")
		h.verifies(0, "with 0 pending")
		h.install("--uninstall")
		equal(t, "backups of SKILL.md", backups(t, h.skill("SKILL.md")), nil)
	})

	t.Run("upgrade over a running program", func(t *testing.T) {
		h := newWindowsHome(t, windows)
		h.install()
		program := h.skill("scripts/add_alert.exe")
		write(t, program, read(t, program)+"older")
		// It cannot print its confirmation, and so cannot end, while the pipe is full.
		reader, writer, err := os.Pipe()
		check(t, err)
		defer reader.Close()
		check(t, writer.SetWriteDeadline(time.Now().Add(time.Second)))
		writer.Write(make([]byte, 1<<22))
		running := windows.command(h.skill("scripts/add_alert"), past, "during the upgrade")
		running.Stdout = writer
		wait := start(t, running)
		writer.Close()
		waitFor(t, func() bool {
			return strings.Contains(run(t, windows.command(h.skill("scripts/check_alerts"))).Stdout, "during the upgrade")
		})
		contains(t, h.install(), "replaced", "Installed")
		equal(t, "it is the new program", read(t, program) == read(t, filepath.Join(windows.unpacked, "bin/add_alert.exe")), true)
		printed, _ := io.ReadAll(reader)
		contains(t, strings.Trim(string(printed), "\x00"), "Alert 1 set")
		equal(t, "status", wait().Status, 0)
	})

	t.Run("a read-only SKILL.md", func(t *testing.T) {
		h := newWindowsHome(t, windows)
		write(t, h.skill("SKILL.md"), pythonSkillDoc)
		for _, args := range [][]string{nil, {"--uninstall"}} {
			check(t, os.Chmod(h.skill("SKILL.md"), 0o444))
			h.install(args...)
		}
		equal(t, "SKILL.md is left", exists(h.skill("SKILL.md")), false)
		equal(t, "backups", backups(t, h.skill("SKILL.md")), []string{pythonSkillDoc})
	})

	t.Run("upgrade from Python 1.1", func(t *testing.T) {
		h := newWindowsHome(t, windows)
		h.installPython(`python C:\Users\me\.claude\skills\clayworks-lite-nudge\scripts\check_alerts.py`)
		pythonDatabase(t, filepath.Join(h.claudeDir, "clayworks-lite/nudge"), onePending)
		out := h.install()
		equal(t, "hooks", len(h.hooks("UserPromptSubmit")), 1)
		if !exists(h.scripts().db()) {
			lacks(t, out, "linked")
			h.inGitBash(found(t, `(?m)^ {11}(.*add_alert.*)`, out))
		}
		contains(t, h.inGitBash(h.hooks("UserPromptSubmit")[0]).Stdout, "it's old")
	})

	t.Run("parallel adds", func(t *testing.T) {
		t.Parallel()
		f := windows.newFolder(t, "scripts")
		var waits []func() result
		for i := range 16 {
			waits = append(waits, start(t, windows.command(f.path("add_alert"), "2099-01-01 09:00", fmt.Sprint("m", i))))
		}
		var confirmed []string
		for _, wait := range waits {
			confirmed = append(confirmed, wait().Stdout)
		}
		slices.Sort(confirmed)
		equal(t, "rows", f.confirmations(), confirmed)
	})
}
