package e2e

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	skillPath    = "skills/clayworks-lite-nudge"
	backupsDir   = "clayworks-lite-nudge-backups"
	kept         = "~/.claude/" + skillPath + "/.setup"
	tildeScripts = "~/.claude/" + skillPath + "/scripts"
	ourHook      = tildeScripts + "/check_alerts"
	pythonHook   = "python3 " + ourHook + ".py"
)

// A home is a throw-away HOME. Unless told otherwise it installs from the
// archive, which spares each test a build.
type home struct {
	*testing.T
	dir, claudeDir string
	installer      string
	env            []string
	workingDir     string
	launcher       []string // what each command is run through
}

// homeName has a space, except where sh splits ~/x at it, as Apple's does. Either name needs quotes.
var homeName = once(func(t testing.TB) string {
	cmd := exec.Command("/bin/sh", "-c", "set -- ~/x; echo $#")
	if cmd.Env = []string{"HOME=/my home"}; succeed(t, cmd) != "1\n" {
		return "my^home"
	}
	return "my home"
})

func (h *home) needSpaceInHome() {
	if !strings.Contains(homeName(h.T), " ") {
		h.Skip("needs a sh that can run ~/x in a home with a space")
	}
}

func newHome(t *testing.T) *home {
	t.Parallel()
	dir := filepath.Join(tempDir(t), homeName(t))
	check(t, os.Mkdir(dir, 0o755))
	return &home{t, dir, filepath.Join(dir, ".claude"), filepath.Join(built(t).unpacked, "install.sh"),
		[]string{safePath(t), "TMPDIR=" + tempDir(t)}, dir, nil}
}

// fromSource switches to the install.sh of a source tree.
func (h *home) fromSource(source string, env ...string) *home {
	h.installer, h.env = filepath.Join(source, "install.sh"), append(toolchainEnv(h.T), env...)
	return h
}

// withOnlyTools leaves on the PATH what install.sh always needs, and extra.
func (h *home) withOnlyTools(extra ...string) {
	bin := h.TempDir()
	for _, tool := range append(extra, "sh", "cat", "dirname", "mktemp", "rm", "uname") {
		path, err := exec.LookPath(tool)
		check(h.T, err)
		check(h.T, os.Symlink(path, filepath.Join(bin, tool)))
	}
	h.env = append(h.env, "PATH="+bin)
}

func (h *home) command(program string, args ...string) *exec.Cmd {
	argv := slices.Concat(h.launcher, []string{program}, args)
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = h.workingDir, append(slices.Clip(h.env), "HOME="+h.dir, "NUDGE_TEST_ROOT="+h.dir, "GIT_CONFIG_NOSYSTEM=1")
	return cmd
}

func (h *home) install(args ...string) (stdout string) {
	h.Helper()
	return succeed(h.T, h.command(h.installer, args...))
}

func (h *home) try(args ...string) result {
	h.Helper()
	return run(h.T, h.command(h.installer, args...))
}

// sh runs a command as Claude Code runs a hook.
func (h *home) sh(command string) (stdout string) {
	h.Helper()
	return succeed(h.T, h.command("/bin/sh", "-c", command))
}

func (h *home) settings() string         { return filepath.Join(h.claudeDir, "settings.json") }
func (h *home) backupStem() string       { return filepath.Join(h.claudeDir, backupsDir, "settings.json") }
func (h *home) skill(name string) string { return filepath.Join(h.claudeDir, skillPath, name) }
func (h *home) scripts() folder          { return folder{h.T, h.skill("scripts")} }

// writeHooks writes settings that hold one group of UserPromptSubmit commands.
func (h *home) writeHooks(commands ...string) {
	var entries []map[string]string
	for _, command := range commands {
		entries = append(entries, map[string]string{"type": "command", "command": command})
	}
	list, _ := json.Marshal(entries)
	write(h.T, h.settings(), fmt.Sprintf(`{"hooks":{"UserPromptSubmit":[{"hooks":%s}]}}`, list))
}

// addSettings puts members ahead of those in the user's settings.
func (h *home) addSettings(members string) {
	write(h.T, h.settings(), "{"+members+","+read(h.T, h.settings())[1:])
}

// inProject moves to a project that has settings under these names and contents.
func (h *home) inProject(namesAndContents ...string) {
	h.workingDir = filepath.Join(h.dir, "project")
	check(h.T, os.MkdirAll(h.workingDir, 0o755))
	for i := 0; i < len(namesAndContents); i += 2 {
		write(h.T, filepath.Join(h.workingDir, ".claude", namesAndContents[i]), namesAndContents[i+1])
	}
}

// withMounts has each command run in a mount namespace of its own, after a script.
func (h *home) withMounts(script string) {
	if exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "none", h.dir).Run() != nil {
		h.Skip("needs Linux mount namespaces")
	}
	h.launcher = []string{"unshare", "-rm", "sh", "-ec", script + `; exec "$@"`, "sh"}
}

// withScript puts a script on the PATH, ahead of any program of that name.
func (h *home) withScript(name, script string) {
	bin := filepath.Join(filepath.Dir(h.dir), "scripts-on-path")
	check(h.T, os.MkdirAll(bin, 0o755))
	writeScript(h.T, filepath.Join(bin, name), script)
	h.env = append(h.env, "PATH="+bin+":"+strings.TrimPrefix(safePath(h.T), "PATH="))
}

func (h *home) withClaude(script string) { h.withScript("claude", script) }

// traced returns the system calls of a kind that a command and its children make.
func (h *home) traced(calls string, argv ...string) string {
	needStrace(h.T)
	log := filepath.Join(h.TempDir(), "trace")
	succeed(h.T, h.command("strace", append([]string{"-f", "-o", log, "-e", "trace=" + calls}, argv...)...))
	return read(h.T, log)
}

func lastLine(text string) string {
	text = strings.TrimSuffix(text, "\n")
	return text[strings.LastIndexByte(text, '\n')+1:]
}

func hookSettings(event, matcher, entry string) string {
	return fmt.Sprintf(`{"hooks":{%q:[{"matcher":%q,"hooks":[{"type":"command",%s}]}]}}`, event, matcher, entry)
}

type settingsFile struct {
	Hooks map[string][]struct {
		Hooks []struct{ Command string }
	}
	Permissions struct{ Allow, Ask, Deny []string }
	StatusLine  struct {
		Command         string
		RefreshInterval int
	}
}

func decodeSettings(t *testing.T, text string) (file settingsFile) {
	t.Helper()
	check(t, json.Unmarshal([]byte(text), &file))
	return file
}

func (file settingsFile) commands(event string) (commands []string) {
	for _, group := range file.Hooks[event] {
		for _, entry := range group.Hooks {
			commands = append(commands, entry.Command)
		}
	}
	return commands
}

func (h *home) hooks(event string) []string {
	h.Helper()
	return decodeSettings(h.T, read(h.T, h.settings())).commands(event)
}

// nudgeFires sets an alert and sees the one installed hook show it.
func (h *home) nudgeFires() {
	h.Helper()
	h.scripts().add(past, "it fires")
	commands := h.hooks("UserPromptSubmit")
	if len(commands) != 1 {
		h.Fatalf("hooks: %q", commands)
	}
	contains(h.T, h.sh(commands[0]), past+": it fires\n")
}

func (h *home) snapshot() map[string]string { return snapshot(h.claudeDir) }

// snapshot describes all that is in a folder, down to modification times.
func snapshot(dir string) map[string]string {
	files := map[string]string{}
	filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.IsDir() {
			files[path] = "folder"
		} else if err == nil {
			content, _ := os.ReadFile(path)
			files[path] = fmt.Sprintf("%v %v %x", info.Mode(), info.ModTime(), sha256.Sum256(content))
		}
		return nil
	})
	return files
}

// unchanged runs install.sh and wants the Claude folder left exactly as it was.
func (h *home) unchanged(args ...string) result {
	h.Helper()
	before := h.snapshot()
	got := h.try(args...)
	equal(h.T, fmt.Sprint("the Claude folder after install.sh ", args), h.snapshot(), before)
	return got
}

func list(t testing.TB, dir string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// backups returns the content of each backup of path.
func backups(t *testing.T, path string) []string { return readMatching(t, path+".bak-*") }

func readMatching(t *testing.T, pattern string) (contents []string) {
	names, _ := filepath.Glob(pattern)
	for _, name := range names {
		contents = append(contents, read(t, name))
	}
	return contents
}
