package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clayworks-lite-nudge/internal/setup/safefile"
)

// withNewerSkillDoc switches to a copy of the archive whose SKILL.md has one more line.
func (h *home) withNewerSkillDoc() {
	h.sh("cp -R '" + built(h.T).unpacked + "' newer && echo 'A newer line.' >>newer/SKILL.md")
	h.installer = filepath.Join(h.dir, "newer/install.sh")
}

func (h *home) moveToDotfiles(name string) (target string) {
	target = filepath.Join(h.dir, "dotfiles", filepath.Base(name))
	check(h.T, os.MkdirAll(filepath.Dir(target), 0o755))
	check(h.T, os.Rename(h.skill(name), target))
	check(h.T, os.Symlink(target, h.skill(name)))
	return target
}

// eachNamesItsOwn installs from the first Claude folder's skill folder, for that folder and then for a second.
func eachNamesItsOwn(fill func(h *home)) setup {
	return func(t *testing.T, h *home) {
		h.claudeDir = filepath.Join(h.dir, "first")
		fill(h)
		for _, name := range []string{"first", "first", "second"} {
			h.claudeDir = filepath.Join(h.dir, name)
			h.install("--claude-dir", name)
			equal(t, name, read(t, h.skill("SKILL.md")), strings.ReplaceAll(read(t, "../SKILL.md"), "~/.claude/", "~/"+name+"/"))
			equal(t, "backups", backups(t, h.skill("SKILL.md")), nil)
		}
		h.install("--claude-dir", "first", "--uninstall")
		equal(t, "installing again", h.unchanged("--claude-dir", "second").Status, 0)
	}
}

func TestOnlyOurOwnFilesChange(t *testing.T) {
	trySetups(t, map[string]setup{
		"SKILL.md is a link to ours": func(t *testing.T, h *home) {
			h.install()
			target := h.moveToDotfiles("SKILL.md")
			h.withNewerSkillDoc()
			h.install()
			h.install("--uninstall")
			contains(t, read(t, target), "A newer line.")
			equal(t, "it is still a link", safefile.IsLink(h.skill("SKILL.md")), true)
		},
		"SKILL.md is a link to the user's": func(t *testing.T, h *home) {
			write(t, h.skill("SKILL.md"), pythonSkillDoc)
			target := h.moveToDotfiles("SKILL.md")
			contains(t, h.install(), "bring that file up to date")
			equal(t, "their file", read(t, target), pythonSkillDoc)
			equal(t, "it is still a link", safefile.IsLink(h.skill("SKILL.md")), true)
		},
		"SKILL.md was edited": func(t *testing.T, h *home) {
			h.install()
			h.withNewerSkillDoc()
			h.install()
			edited := read(t, h.skill("SKILL.md")) + "My own rule.\n"
			write(t, h.skill("SKILL.md"), edited)
			contains(t, found(t, `(?m)^backed up +(.*)`, h.install()), "SKILL.md.bak-", "your edits are now only in this backup")
			equal(t, "backups", backups(t, h.skill("SKILL.md")), []string{edited})
		},
		"SKILL.md has private backups": func(t *testing.T, h *home) {
			h.install()
			for _, args := range [][]string{nil, {"--uninstall"}} {
				write(t, h.skill("SKILL.md"), read(t, h.skill("SKILL.md"))+"My own rule.\n")
				check(t, os.Chmod(h.skill("SKILL.md"), 0o644))
				name := found(t, `(?m)^backed up .*(SKILL\.md\.bak-[^;]+)`, h.install(args...))
				equal(t, "the backup's mode", mode(t, h.skill(name)), 0o600)
			}
		},
		"the kept installer does not take an edited SKILL.md for its template": func(t *testing.T, h *home) {
			h.install()
			original := read(t, h.skill("SKILL.md"))
			edited := original + "My own rule.\n"
			write(t, h.skill("SKILL.md"), edited)
			h.installer = h.skill(".setup")
			h.install()
			equal(t, "the template", read(t, h.skill(".SKILL.template")), original)
			h.install("--uninstall")
			equal(t, "backups", backups(t, h.skill("SKILL.md")), []string{edited})
		},
		"the skill's folder is a link": func(t *testing.T, h *home) {
			h.sh("mkdir -p .claude/skills dotfiles/nudge && ln -s ../../dotfiles/nudge .claude/" + skillPath)
			h.install()
			h.install("--uninstall")
			equal(t, "it is still a link", safefile.IsLink(h.skill("")), true)
			equal(t, "what it holds", list(t, h.skill("")), nil)
		},
		".gitignore has a line of the user's": func(t *testing.T, h *home) {
			write(t, h.skill(".gitignore"), "*.pyc\n")
			h.install()
			h.install("--uninstall")
			contains(t, read(t, h.skill(".gitignore")), "*.pyc\n")
		},
		".gitignore is a link": func(t *testing.T, h *home) {
			write(t, h.skill(".gitignore"), "")
			h.moveToDotfiles(".gitignore")
			h.install()
			h.install("--uninstall")
			equal(t, "it is still a link", safefile.IsLink(h.skill(".gitignore")), true)
		},
		"the archive is the skill's folder": eachNamesItsOwn(func(h *home) {
			h.sh("mkdir -p first/skills && cp -R '" + built(h.T).unpacked + "' first/" + skillPath)
			h.installer = h.skill("install.sh")
		}),
		"the source is the skill's folder": eachNamesItsOwn(func(h *home) {
			copyTree(h.T, source(h.T), h.skill(""))
			h.fromSource(h.skill(""))
		}),
		"the source has only another folder's SKILL.md": func(t *testing.T, h *home) {
			h.withNewerSkillDoc()
			write(t, filepath.Join(h.dir, "newer/SKILL.md"), inWork(read(t, "../SKILL.md")))
			failsWith(t, h.unchanged(), "another Claude folder's paths", "nothing was changed")
		},
	})
}
