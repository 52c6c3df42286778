package e2e

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestInstallFromAClone(t *testing.T) {
	need(t, "git")
	h := newHome(t)
	copyTree(t, built(t).source, filepath.Join(h.dir, "origin"))
	h.sh(`cd origin && ` + commitSource + ` && git tag v1.2.3 && git clone -q -c core.autocrlf=true "file://$PWD" "../the clone"`)
	h.fromSource(filepath.Join(h.dir, "the clone"), "CGO_ENABLED=0", "GOOS=plan9")

	equal(t, "mentions of --allow", strings.Count(h.install(), "--allow"), 1)
	equal(t, "scripts", list(t, h.skill("scripts")), []string{".gitignore", "ack_alert", "add_alert", "check_alerts", "status_line"})
	equal(t, "SKILL.md", read(t, h.skill("SKILL.md")), read(t, "../SKILL.md"))
	equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{ourHook})
	h.nudgeFires()
	equal(t, "second install", h.unchanged().Status, 0)
	equal(t, "changes in the clone", h.sh(`git -C "the clone" status --porcelain --ignored`), "")

	const version = "clayworks-lite-nudge v1.2.3\n"
	equal(t, "version of the clone", h.install("--version"), version)
	equal(t, "version of the install", h.sh("~/.claude/"+skillPath+"/.setup --version"), version)
	equal(t, "version of an archive", succeed(t, h.command(pack(t, filepath.Dir(h.installer), "").unpacked+"/install.sh", "--version")), version)
	h.sh(`echo >>"the clone/README.md"`)
	contains(t, h.install("--version"), "v1.2.3-dirty")

	h.withOnlyTools()
	equal(t, "help without a toolchain", h.install("--help"), h.sh("~/.claude/"+skillPath+"/.setup --help"))
	failsWith(t, h.unchanged("--uninstall", "--dryrun"), "unknown option '--dryrun'")
	verified := h.unchanged("--verify")
	equal(t, "verify without a toolchain", verified.Status, 0)
	contains(t, verified.Stdout, version)
	contains(t, h.install("--uninstall"), "Uninstalled")
}

func TestOnlyAnUneditedCloneRunsTheKeptInstaller(t *testing.T) {
	need(t, "git")
	h := newHome(t)
	clone := filepath.Join(h.dir, "clone")
	copyTree(t, source(t), clone)
	h.sh("cd clone && " + commitSource)
	h.fromSource(clone).install()
	lacks(t, h.verifies(0), "building")

	h.sh("echo >>clone/README.md")
	h.install()
	h.sh("echo syntax error >>clone/internal/setup/report.go")
	for _, action := range []string{"--verify", "--uninstall"} {
		got := h.unchanged(action)
		equal(t, "status of "+action, got.Status, 1)
		contains(t, got.Stderr, "report.go", "the build failed")
	}
}

func TestInstallFromTheArchiveWithoutAToolchain(t *testing.T) {
	h := newHome(t)
	h.withOnlyTools()
	h.install("--with-ringer")
	h.nudgeFires()
	h.install("--verify")
	h.install("--uninstall")
	equal(t, "left over", list(t, h.skill("scripts")), []string{".gitignore", "alerts.db"})
}

func TestInstallShApartFromItsFolderRunsNothing(t *testing.T) {
	need(t, "bash")
	among := func(files ...string) setup {
		return func(t *testing.T, h *home) {
			h.sh("mkdir -p bin internal/setup && cp '" + h.installer + "' .")
			for _, name := range append(files, "bin/setup") {
				writeScript(t, filepath.Join(h.dir, name), "touch ~/ran")
			}
			for _, way := range []string{"cat install.sh | sh -s --", "cat install.sh | bash -s --", "./install.sh"} {
				for _, option := range []string{"", "--help", "--verify", "--uninstall", "--package"} {
					failsWith(t, run(t, h.command("sh", "-c", way+" "+option)), "needs its clone or its unpacked archive")
				}
			}
			equal(t, "the project's script ran", exists(filepath.Join(h.dir, "ran")), false)
		}
	}
	trySetups(t, map[string]setup{
		"a project":                    among(),
		"a Go project":                 among("go.mod"),
		"a project with our own names": among("go.mod", "SKILL.md", "internal/setup/build.sh", "internal/setup/package.sh"),
	})
}

func TestMissingToolsAreNamedFirst(t *testing.T) {
	h := newHome(t).fromSource(built(t).source, "CC=no-such-compiler")
	failsWith(t, h.unchanged(), "C compiler", "no-such-compiler", "xcode-select", "build-essential")
	h.withOnlyTools()
	failsWith(t, h.unchanged(), "Go is missing", "go.dev")
	failsWith(t, h.unchanged("--verify"), "not installed")
}

func TestFailedUpgradeLeavesTheInstallWorking(t *testing.T) {
	h := newHome(t)
	h.install()
	source := filepath.Join(h.dir, "source")
	copyTree(t, built(t).source, source)
	h.fromSource(source)
	for code, cause := range map[string]string{"syntax error": "the build failed", "func main() {}": "self-test failed: check_alerts"} {
		write(t, filepath.Join(source, "cmd/check_alerts/main.go"), "package main\n"+code)
		got := h.unchanged()
		equal(t, "status", got.Status, 1)
		contains(t, got.Stderr, cause, "nothing was changed")
	}
	h.nudgeFires()
}

func TestInstallTestsAndAuditsOnce(t *testing.T) {
	h := newHome(t)
	databases := []string{h.pythonFile(sharedDir+"/alerts.db", onePending), h.pythonFile(sharedDir+"/import/laptop.db", onePending)}
	h.writeHooks("date; " + ourHook) // The user's own is not run, so only an audit opens a database.
	for _, option := range []string{"--dry-run", "--allow"} {
		trace := h.traced("execve,/open", "-s", "4096", h.installer, option)
		equal(t, "self-tests", len(submatches(`(execve\("[^"]*/add_alert")`, trace)), 1)
		for _, path := range databases {
			equal(t, "audits of "+path, strings.Count(trace, `"`+path+`", O_RDWR`), 1)
		}
	}
}

func TestInstallReportsWhatOnlyTheSettingsBreak(t *testing.T) {
	h := newHome(t)
	write(t, h.settings(), `{"env": {"GOMEMLIMIT": "1G"}}`)
	out := h.install()
	contains(t, out, "FAILED     self-test failed", "GOMEMLIMIT")
	lacks(t, out, "Installed", "to try")
}

func TestRunningProgramSurvivesAnUpgrade(t *testing.T) {
	h := newHome(t)
	h.install()
	h.sh("printf older >>" + ourHook)
	running, err := os.Open(h.skill("scripts/check_alerts"))
	check(t, err)
	defer running.Close()
	contains(t, h.install(), "replaced   "+ourHook+"\n")
	old, err := io.ReadAll(running)
	check(t, err)
	equal(t, "the open file is still the old one", strings.HasSuffix(string(old), "older"), true)
	h.nudgeFires()
}

func TestOptions(t *testing.T) {
	h := newHome(t)
	contains(t, h.unchanged("--help").Stdout,
		"--claude-dir", "--dry-run", "--no-hook", "--allow", "--with-ringer", "--verify", "--uninstall", "--package",
		"--status-line", "--target", "--version")
	failsWith(t, h.unchanged("--target", "linux/arm64"), "goes with --package")
	failsWith(t, h.unchanged("--package", "--verify"), "cannot be combined")
	failsWith(t, h.unchanged("--allow", "--force"), "unknown option '--force'")
	failsWith(t, h.unchanged("--claude-dir"), "needs a folder")
	failsWith(t, h.unchanged("--claude-dir", "--dry-run"), "needs a folder")
	failsWith(t, h.unchanged("--claude-dir="), "no Claude folder")
	failsWith(t, h.unchanged("--verify", "--uninstall"), "cannot be combined")
	contains(t, h.unchanged("--dry-run", "--allow", "--with-ringer").Stdout, "Dry run", "hook: "+ourHook)
	contains(t, h.unchanged("--dry-run", "--package").Stdout, "would write")
	equal(t, "the working folder", list(t, h.dir), nil)
	h.install("--no-hook")
	equal(t, "the Claude folder", list(t, h.claudeDir), []string{"skills"})
}

func TestChoiceOfClaudeFolder(t *testing.T) {
	h := newHome(t)
	h.env = append(h.env, "CLAUDE_CONFIG_DIR="+filepath.Join(h.dir, "from env"))
	for dir, args := range map[string][]string{
		"from env":           nil,
		"tilde":              {"--claude-dir=~/tilde"},
		"it's $HOME `a` \"b": {"--claude-dir", "./it's $HOME `a` \"b/"},
	} {
		h.claudeDir = filepath.Join(h.dir, dir)
		h.install(args...)
		h.nudgeFires()
		equal(t, "second install", h.unchanged(args...).Status, 0)
		h.install(append(args, "--verify")...)
		h.install(append(args, "--uninstall")...)
		equal(t, "hooks", h.hooks("UserPromptSubmit"), nil)
	}
	equal(t, "~/.claude was made", exists(filepath.Join(h.dir, ".claude")), false)
	h.claudeDir = filepath.Join(h.dir, ".claude")
	h.install("--claude-dir", h.claudeDir+"/")
	equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{ourHook})
}

func TestAllowCoversEverySpelling(t *testing.T) {
	h := newHome(t)
	check(t, os.Symlink(tempDir(t), h.claudeDir))
	write(t, h.settings(), `{"permissions": {"allow": ["Read"]}}`)
	h.install("--allow")
	h.scripts().add(past, "m")
	_, dismiss, _ := strings.Cut(strings.TrimSuffix(h.sh(ourHook), "/ack_alert <id>)\n"), "Dismiss with: ")
	want := []string{"Read"}
	for _, name := range []string{"/add_alert", "/ack_alert"} {
		want = append(want, "Bash("+tildeScripts+name+" *)", "Bash('"+h.skill("scripts")+name+"' *)", "Bash("+dismiss+name+" *)")
	}
	want = append(want, listingRule(t, tildeScripts+"/alerts.db"), listingRule(t, "'"+h.scripts().db()+"'"))
	h.install("--allow")
	equal(t, "mentions of --allow", strings.Count(h.install(), "--allow"), 0)
	equal(t, "rules", decodeSettings(t, read(t, h.settings())).Permissions.Allow, want)
	h.install("--uninstall")
	equal(t, "settings", read(t, h.settings()), `{"permissions": {"allow": ["Read"]}}`)
}

func TestAllowCoversBothSpellingsOfAnApostrophe(t *testing.T) {
	h := newHome(t)
	outside := tempDir(t)
	h.claudeDir = filepath.Join(outside, "it's $x")
	h.install("--allow", "--claude-dir", h.claudeDir)
	var want []string
	for _, name := range []string{"add_alert", "ack_alert"} {
		for _, dir := range []string{`it'"'"'s $x`, `it'\''s $x`} {
			want = append(want, "Bash('"+filepath.Join(outside, dir, skillPath, "scripts", name)+"' *)")
		}
	}
	for _, dir := range []string{`it'"'"'s $x`, `it'\''s $x`} {
		want = append(want, listingRule(t, "'"+filepath.Join(outside, dir, skillPath, "scripts/alerts.db")+"'"))
	}
	equal(t, "rules", decodeSettings(t, read(t, h.settings())).Permissions.Allow, want)
}

// listingRule returns the rule for SKILL.md's query on a database, which is given as a shell word.
func listingRule(t *testing.T, database string) string {
	return "Bash(sqlite3 " + database + found(t, `(?m)^sqlite3 \S+(.*)`, read(t, "../SKILL.md")) + ")"
}

func TestUninstall(t *testing.T) {
	h := newHome(t)
	equal(t, "with nothing installed", h.unchanged("--uninstall").Status, 0)
	h.install()
	h.nudgeFires()
	database, edited := read(t, h.scripts().db()), read(t, h.skill("SKILL.md"))+"My own rule.\n"
	write(t, h.skill("SKILL.md"), edited)
	contains(t, h.unchanged("--uninstall", "--dry-run").Stdout, "removed")

	write(t, h.settings(), "{")
	contains(t, h.unchanged("--uninstall").Stderr, "nothing was removed")

	h.writeHooks("date; "+ourHook, ourHook)
	contains(t, h.install("--uninstall"), h.scripts().db(), "take check_alerts out of your own command: date; ")
	equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{"date; " + ourHook})
	equal(t, "scripts", list(t, h.skill("scripts")), []string{".gitignore", "alerts.db"})
	equal(t, "alerts are unchanged", read(t, h.scripts().db()) == database, true)
	contains(t, read(t, h.skill(".gitignore")), "alerts.db")
	equal(t, "SKILL.md is left", exists(h.skill("SKILL.md")), false)
	equal(t, "its backups", backups(t, h.skill("SKILL.md")), []string{edited})
}

func TestUninstallOfOnePartIsRefused(t *testing.T) {
	parts := []string{"--allow", "--status-line", "--with-ringer", "--no-hook"}
	refuses := func(t *testing.T, h *home) {
		refusal := func(part string) string {
			return ": --uninstall and " + part + " cannot be combined: --uninstall alone removes everything but the alerts; " +
				`to turn off one part, see "Options" in docs/install.md` + "\n"
		}
		for _, part := range parts {
			failsWith(t, h.unchanged("--uninstall", part), refusal(part))
			failsWith(t, h.unchanged(part, "--uninstall"), refusal(part))
			failsWith(t, h.unchanged(append([]string{part, "--uninstall", "--dry-run"}, parts...)...), refusal("--allow"))
		}
		contains(t, h.unchanged("--uninstall", "--dry-run", "--claude-dir", h.claudeDir).Stdout, "removed")
		h.install("--claude-dir", h.claudeDir, "--uninstall")
		equal(t, "the skill's folder is left", exists(h.skill("")), false)
	}
	trySetups(t, map[string]setup{
		"by an archive": func(t *testing.T, h *home) {
			h.install("--allow", "--status-line", "--with-ringer")
			refuses(t, h)
		},
		"by the kept installer": func(t *testing.T, h *home) {
			h.install("--allow", "--status-line", "--with-ringer")
			h.installer = h.skill(".setup")
			refuses(t, h)
		},
		"by the source, where only an earlier installer can run": func(t *testing.T, h *home) {
			h.installRelease(thirdRelease)
			h.fromSource(source(t)).withOnlyTools()
			refuses(t, h)
		},
	})
}

func TestWithRinger(t *testing.T) {
	h := newHome(t)
	const ringer = tildeScripts + "/ringer_nudge"
	write(t, h.settings(), `{"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[
		{"type":"command","command":"python3 /opt/ringer/ringer_nudge.py pre-bash"}]}]}}`)
	h.install()
	h.install("--uninstall")
	equal(t, "without the flag", h.hooks("PreToolUse"), []string{"python3 /opt/ringer/ringer_nudge.py pre-bash"})

	h.install("--with-ringer")
	equal(t, "hooks", append(h.hooks("PreToolUse"), h.hooks("PostToolUse")...), []string{ringer + " pre-bash", ringer + " post-edit"})
	contains(t, read(t, h.settings()), `"matcher":"Edit|Write|NotebookEdit"`)

	check(t, os.Remove(h.skill("scripts/ringer_nudge")))
	contains(t, h.unchanged("--verify").Stdout, "FAILED     PreToolUse")
	write(t, h.skill("scripts/ringer_nudge"), "an older build")
	h.install()
	contains(t, h.sh(`echo '{"tool_input":{"command":"aider"}}' | `+ringer+" pre-bash"), "Ringer")
	contains(t, h.install("--verify"), "PreToolUse", "PostToolUse")

	h.install("--uninstall")
	equal(t, "settings", read(t, h.settings()), "{}")
	equal(t, "the skill's folder is left", exists(h.skill("")), false)
}

func TestCheckoutAsTheSkillsFolderIsSpared(t *testing.T) {
	h := newHome(t)
	copyTree(t, built(t).source, h.skill(""))
	h.fromSource(h.skill("")).install()
	h.nudgeFires()
	h.install("--uninstall")
	for _, name := range []string{"SKILL.md", ".gitignore"} {
		equal(t, name, read(t, h.skill(name)), read(t, "../"+name))
	}
}

func TestInstallRepairsTheExecuteBit(t *testing.T) {
	h := newHome(t)
	h.install()
	check(t, os.Chmod(h.skill("scripts/check_alerts"), 0o644))
	h.install()
	h.nudgeFires()
}

func TestProgramsAreStaticWherePossible(t *testing.T) {
	need(t, "ldd")
	if !linksStatically(t) {
		t.Skip("this toolchain cannot link statically")
	}
	for _, program := range list(t, filepath.Join(built(t).unpacked, "bin")) {
		if got := run(t, exec.Command("ldd", filepath.Join(built(t).unpacked, "bin", program))); strings.Contains(got.Stdout, ".so") {
			t.Errorf("%s needs %s", program, got.Stdout)
		}
	}
}
