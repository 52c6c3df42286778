package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// One release for each layout of the installed folder, and the last. A new release takes the last one's place.
const firstRelease, secondRelease, thirdRelease, lastRelease = "37c77e9", "d7cf616", "7be9a97", "cbf889e"

const today = "this source"

var releases = map[string]func(testing.TB) release{
	firstRelease: builder(firstRelease), secondRelease: builder(secondRelease),
	thirdRelease: builder(thirdRelease), lastRelease: builder(lastRelease),
}

func builder(commit string) func(testing.TB) release {
	return once(func(t testing.TB) release {
		dir := filepath.Join(workDir, commit)
		succeed(t, exec.Command("sh", "-c", `mkdir "$0" && git -C .. archive "$1" | tar -xf - -C "$0"`, dir, commit))
		// The first two cannot be told to look elsewhere for managed settings, so their source is.
		elsewhere := strings.NewReplacer(`"/etc/`, `"/nonexistent/`, `"/Library/`, `"/nonexistent/`)
		files, _ := filepath.Glob(filepath.Join(dir, "internal/setup/*.go"))
		for _, file := range files {
			write(t, file, elsewhere.Replace(read(t, file)))
		}
		// They also put Go's default flags before today's, for which SQLite would be compiled once more.
		succeed(t, exec.Command("sed", "-i.orig", `s/\$(go env CGO_CFLAGS) //`, filepath.Join(dir, "install.sh")))
		return pack(t, dir, "")
	})
}

func released(t testing.TB, commit string) release {
	if exec.Command("git", "cat-file", "-e", commit).Run() != nil {
		skip(t, "needs git, and a clone with commit "+commit)
	}
	if commit == firstRelease {
		need(t, "bash") // Its install.sh is not for sh.
	}
	return releases[commit](t)
}

// installRelease installs as an earlier release did, with all the options that it had.
func (h *home) installRelease(commit string) {
	options := []string{"--allow", "--with-ringer"}
	if commit != firstRelease {
		options = append(options, "--status-line")
	}
	succeed(h.T, h.command(filepath.Join(released(h.T, commit).unpacked, "install.sh"), options...))
}

// upgrades wants the old SKILL.md backed up only where no kept template shows it to be unedited.
func (h *home) upgrades() (stdout string) {
	h.Helper()
	var want []string
	if !exists(h.skill(".SKILL.template")) {
		want = []string{read(h.T, h.skill("SKILL.md"))}
	}
	stdout = h.install()
	equal(h.T, "backups of SKILL.md", backups(h.T, h.skill("SKILL.md")), want)
	return stdout
}

// uninstallsAllButTheAlert is told which release, or today, wrote the folder last.
func (h *home) uninstallsAllButTheAlert(writtenBy string) {
	h.Helper()
	left := []string{".gitignore", "alerts.db"}
	if slices.Contains([]string{firstRelease, secondRelease, thirdRelease}, writtenBy) {
		left = []string{"alerts.db"}
	}
	h.install("--uninstall")
	equal(h.T, "settings", read(h.T, h.settings()), "{}\n")
	equal(h.T, "the installer is left", exists(h.skill(".setup")), false)
	equal(h.T, "scripts", list(h.T, h.skill("scripts")), left)
	equal(h.T, "alerts", h.scripts().column(`SELECT message FROM alerts`), []string{"it fires"})
}

func TestInstallsOfEarlierReleases(t *testing.T) {
	for commit := range releases {
		then := func(writtenBy string, try setup) setup {
			return func(t *testing.T, h *home) {
				h.installRelease(commit)
				h.nudgeFires()
				try(t, h)
				h.uninstallsAllButTheAlert(writtenBy)
			}
		}
		t.Run(commit, func(t *testing.T) {
			trySetups(t, map[string]setup{
				"from an archive": then(commit, func(t *testing.T, h *home) { h.verifies(0, "version    ", "No check failed") }),
				"from the source": then(commit, func(t *testing.T, h *home) { h.fromSource(source(t)).verifies(0, "No check failed") }),
				"removed from the source, by the newer rules": then(commit, func(t *testing.T, h *home) {
					h.writeHooks(ourHook, inWork(ourHook))
					h.fromSource(source(t)).install("--uninstall")
					equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{inWork(ourHook)})
					write(t, h.settings(), "{}\n")
				}),
				"upgraded": then(today, func(t *testing.T, h *home) {
					before := decodeSettings(t, read(t, h.settings()))
					contains(t, h.upgrades(), "Installed")
					after := decodeSettings(t, read(t, h.settings()))
					equal(t, "hooks", after.Hooks, before.Hooks)
					if commit != secondRelease { // Its awk status line is replaced.
						equal(t, "status line", after.StatusLine, before.StatusLine)
					}
					equal(t, "rules", after.Permissions, before.Permissions)
					contains(t, h.sh(ourHook), "it fires")
				}),
				"upgraded, and then tidied by git": then(today, func(t *testing.T, h *home) {
					h.install()
					h.outlastsGitsTidying()
				}),
				"upgraded in another folder under HOME": func(t *testing.T, h *home) {
					then(today, func(t *testing.T, h *home) {
						h.verifies(0)
						h.upgrades()
						for _, command := range submatches(`(?m)^(\S+/a(?:dd|ck)_alert) `, read(t, h.skill("SKILL.md"))) {
							contains(t, read(t, h.settings()), `"Bash(`+command+` *)"`)
						}
						contains(t, read(t, h.settings()), inWork("Bash("+tildeScripts+"/add_alert *)"))
					})(t, h.inSecondFolder())
				},
				"in a folder that needs quotes, an edited SKILL.md is backed up": func(t *testing.T, h *home) {
					h.claudeDir = filepath.Join(h.dir, `it's "my" $dir`)
					h.env = append(h.env, "CLAUDE_CONFIG_DIR="+h.claudeDir)
					h.installRelease(commit)
					edited := read(t, h.skill("SKILL.md")) + "My own rule.\n"
					h.upgrades()
					afterUpgrade := backups(t, h.skill("SKILL.md"))
					h.install("--uninstall")
					equal(t, "backups after an uninstall", backups(t, h.skill("SKILL.md")), afterUpgrade)
					check(t, os.RemoveAll(h.claudeDir))
					h.installRelease(commit)
					write(t, h.skill("SKILL.md"), edited)
					h.install()
					equal(t, "backups of SKILL.md", backups(t, h.skill("SKILL.md")), []string{edited})
				},
				"upgraded, in the real client": then(today, func(t *testing.T, h *home) {
					h.withRealClient()
					h.install()
					contains(t, h.prompt(), past+": it fires")
				}),
			})
		})
	}
}

// Where it cannot build, today's install.sh runs the installed .setup. An earlier install.sh may do so too.
func TestInstallShMeetsAnotherReleasesSetup(t *testing.T) {
	for commit := range releases {
		meets := func(refusal, writtenBy string, pair func(*home)) setup {
			return func(t *testing.T, h *home) {
				h.installRelease(commit)
				h.nudgeFires()
				pair(h)
				if commit == firstRelease { // Its install.sh and .setup work only with each other.
					failsWith(t, h.unchanged("--verify"), refusal)
					failsWith(t, h.unchanged("--uninstall"), refusal)
					return
				}
				h.verifies(0, "is sound, with 1 pending", "No check failed")
				equal(t, "a mistyped dry run", h.unchanged("--uninstall", "--dryrun").Status, 1)
				dryRun := h.unchanged("--uninstall", "--dry-run")
				equal(t, "a dry run", dryRun.Status, 0)
				contains(t, dryRun.Stdout, "Dry run")
				h.uninstallsAllButTheAlert(writtenBy)
			}
		}
		t.Run(commit, func(t *testing.T) {
			trySetups(t, map[string]setup{
				"today's, without Go": meets("Go is missing", commit, func(h *home) { h.fromSource(source(h.T)).withOnlyTools("awk", "date") }),
				"the old one, after an upgrade": meets("unknown option '--skill'", today, func(h *home) {
					h.install()
					h.fromSource(released(h.T, commit).source)
				}),
			})
		})
	}
}

func TestTheFirstReleasesSkillDocWithAPathInFullIsBackedUp(t *testing.T) {
	h := newHome(t)
	h.installRelease(firstRelease)
	edited := strings.Replace(read(t, h.skill("SKILL.md")), tildeScripts+"/add_alert", "'"+h.skill("scripts/add_alert")+"'", 1)
	write(t, h.skill("SKILL.md"), edited)
	h.install()
	equal(t, "backups of SKILL.md", backups(t, h.skill("SKILL.md")), []string{edited})
}

func TestLinksOfTheSecondRelease(t *testing.T) {
	upgrade := func(meanwhile func(*home)) setup {
		return func(t *testing.T, h *home) {
			theirs := h.pythonFile(sharedDir+"/alerts.db", onePending)
			h.installRelease(secondRelease)
			equal(t, "its link", h.linkText(), theirs)
			meanwhile(h)
			contains(t, h.install(), "Installed")
			equal(t, "link", h.linkText(), relativeLink)
			contains(t, h.sh(ourHook), "it's old")
		}
	}
	trySetups(t, map[string]setup{
		"in the same home": upgrade(func(h *home) { h.verifies(0, "is sound, with 1 pending") }),
		"in a new home":    upgrade((*home).move),
	})
}
