//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

const withToken = `{"env": {"GITHUB_TOKEN": "not-a-token"}}`

func TestGitNeverSeesABackup(t *testing.T) {
	need(t, "git")
	repositoryIn := func(dir string) setup {
		return func(t *testing.T, h *home) {
			write(t, h.settings(), withToken)
			write(t, filepath.Join(h.claudeDir, ".gitignore"), "/.gitignore\nsettings.json\n")
			named := found(t, `\(backup: (~/\.claude/`+backupsDir+`/settings\.json\.bak-\d{8}-\d{6})\)`, h.install())
			equal(t, "the backup that it names", h.sh("cat "+named), withToken)
			h.install("--uninstall")
			equal(t, "number of backups", len(backups(t, h.backupStem())), 2)
			h.gitSpares(dir, "settings.json.bak-*")
		}
	}
	trySetups(t, map[string]setup{
		"the Claude folder": repositoryIn(".claude"),
		"the whole home":    repositoryIn("."),
		"the .gitignore comes first": func(t *testing.T, h *home) {
			needStrace(t)
			write(t, h.settings(), withToken)
			h.killedBeforeRenaming(filepath.Join(h.claudeDir, backupsDir, ".gitignore"))
			equal(t, "backups", backups(t, h.backupStem()), nil)
		},
	})
}

// Only their folder keeps these settings from other users.
func TestABackupOfTheSettingsIsPrivate(t *testing.T) {
	after := func(args ...string) setup {
		return func(t *testing.T, h *home) {
			write(t, filepath.Join(h.dir, "synced/settings.json"), withToken)
			h.sh("chmod 700 synced && chmod 644 synced/settings.json")
			h.sh("umask 022 && mkdir -p .claude/" + backupsDir + " && ln -s ../synced/settings.json .claude")
			h.install()
			backup := filepath.Join(h.dir, found(t, `\(backup: ~/(\S+)\)`, h.install(args...)))
			contains(t, read(t, backup), "not-a-token")
			equal(t, "mode of the backup", mode(t, backup), 0o600)
			equal(t, "mode of its folder", mode(t, filepath.Dir(backup)), 0o755)
			equal(t, "mode of the settings", mode(t, h.settings()), 0o644)
		}
	}
	trySetups(t, map[string]setup{"an install": after("--allow"), "an uninstall": after("--uninstall")})
}

func TestTheChangelogsStepHidesOlderBackups(t *testing.T) {
	commands := commandBlock(t, "CHANGELOG.md", "chmod")
	inEachShell(t, func(t *testing.T, h *home, shell string) {
		write(t, h.settings(), "{}")
		write(t, h.backupStem()+".bak-20200101-090000", withToken)
		h.paste(shell, commands+commands)
		h.install()
		equal(t, "mode of the folder", mode(t, filepath.Dir(h.backupStem())), 0o700)
		equal(t, "the older backup", backups(t, h.backupStem())[0], withToken)
	})
}

func TestTheBackupsFolder(t *testing.T) {
	trySetups(t, map[string]setup{
		"is made only for a backup": func(t *testing.T, h *home) {
			h.install()
			h.install()
			contains(t, h.unchanged("--allow", "--dry-run").Stdout, backupsDir+"/.gitignore", backupsDir+"/settings.json.bak-")
			h.unchanged("--uninstall", "--dry-run")
			equal(t, "the Claude folder", list(t, h.claudeDir), []string{"settings.json", "skills"})
		},
		"takes in no older backup": func(t *testing.T, h *home) {
			write(t, h.settings(), "{}")
			write(t, h.settings()+".bak-20200101-090000", withToken)
			h.install()
			h.install("--uninstall")
			equal(t, "backups beside the settings", backups(t, h.settings()), []string{withToken})
		},
		"is read-only": func(t *testing.T, h *home) {
			write(t, h.settings(), "{}")
			h.install()
			h.asOrdinaryUser()
			folder{t, filepath.Dir(h.backupStem())}.makeReadOnly()
			h.withNewerSkillDoc()
			failsWith(t, h.unchanged("--allow"), backupsDir, "permission denied; nothing was changed")
			failsWith(t, h.unchanged("--uninstall"), backupsDir, "permission denied; nothing was removed")
			contains(t, h.install(), "Installed")
		},
		"cannot be made, in a read-only Claude folder": func(t *testing.T, h *home) {
			h.install()
			h.asOrdinaryUser()
			folder{t, h.claudeDir}.makeReadOnly()
			got := h.unchanged("--uninstall")
			contains(t, got.Stderr, h.settings()+": permission denied; nothing was removed")
			contains(t, got.Stdout, "remove from UserPromptSubmit")
		},
		"is the user's, after an install by root": func(t *testing.T, h *home) {
			needRoot(t)
			write(t, h.settings(), withToken)
			check(t, os.Chown(h.claudeDir, nobody, nobody))
			h.install()
			equal(t, "backups", backups(t, h.backupStem()), []string{withToken})
			equal(t, "not the user's", h.sh("find .claude/"+backupsDir+" ! -user 65534"), "")
		},
	})
}
