package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

// inRepository makes ~/repo and runs a script in it, which may call these functions. It moves to where the script ends.
func (h *home) inRepository(script string) {
	need(h.T, "git")
	if strings.Contains(script, "chown") {
		needRoot(h.T)
	}
	const functions = `set -e
		repository() { git init -q "$1" && git -C "$1" -c user.name=test -c user.email= commit -q --allow-empty -m first; }
		hooks() { mkdir -p "$2/.claude" && echo "{\"disableAllHooks\": $1}" >"$2/.claude/${3:-settings.local.json}"; }
		off() { hooks true "$@"; }
		on() { hooks false "$@"; }
		enter() { mkdir -p "$1" && cd "$1"; }
		export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=safe.bareRepository GIT_CONFIG_VALUE_0=explicit # as Git 3 is to have it
		cd; repository repo; cd repo
		`
	h.workingDir = lastLine(h.sh(functions + script + "; pwd"))
	h.env = append(h.env, "PWD="+h.workingDir) // As from a shell, with any link in it.
}

func TestVerifyReadsTheProjectFilesThatTheClientReads(t *testing.T) {
	const worktree = "git worktree add -q ../tree; "
	const moved = worktree + "mv ../tree ../moved; "
	withoutGit := pathWithout(t, "git")
	for name, c := range map[string]struct{ script, stoppedIn string }{
		"at the root":                                    {"off .", "repo"},
		"in a subfolder":                                 {"off .; enter a/b", "repo"},
		"the subfolder's own":                            {"off a; enter a", "repo/a"},
		"a folder in between":                            {"off a; enter a/b", ""},
		"the root's shared file":                         {"off . settings.json; enter a", ""},
		"the root wins":                                  {"off .; on a; enter a", "repo"},
		"the root wins, with hooks on":                   {"on .; off a; enter a", ""},
		"through a link":                                 {"off .; mkdir a; ln -s repo/a ../link; cd ../link", "repo"},
		"in a worktree":                                  {worktree + "off .; cd ../tree", "repo"},
		"below a worktree":                               {worktree + "off .; enter ../tree/a", "repo"},
		"below a worktree's own":                         {worktree + "off ../tree; enter ../tree/a", ""},
		"a worktree with a relative link":                {worktree + "off .; cd ../tree; echo gitdir: ../repo/.git/worktrees/tree >.git", "repo"},
		"a worktree with a relative link back":           {worktree + "off .; echo ../../../../tree/.git >.git/worktrees/tree/gitdir; cd ../tree", "repo"},
		"a moved worktree's own":                         {moved + "off ../moved; enter ../moved/a", "moved"},
		"below a moved worktree":                         {moved + "off .; enter ../moved/a", ""},
		"a worktree moved and linked back":               {moved + "ln -s moved ../tree; off .; enter ../moved/a", "repo"},
		"a copied worktree's own":                        {worktree + "cp -R ../tree ../copy; off ../copy; enter ../copy/a", "copy"},
		"a worktree that git has forgotten":              {worktree + "rm -r .git/worktrees; off .; cd ../tree", ""},
		"a worktree of a checkout moved and linked back": {worktree + "off .; cd; mv repo moved; ln -s moved repo; cd tree", "moved"},
		"another user's root":                            {"off .; chown 1 .; enter a", ""},
		"another user's .git":                            {"off .; chown 1 .git; enter a", ""},
		"another user's .claude":                         {"off .; chown 1 .claude; enter a", ""},
		"a link to another user's .claude":               {"off ../shared; chown 1 ../shared/.claude; ln -s ../shared/.claude .; enter a", "repo"},
		"a bare repository's worktree":                   {"git clone -q --bare . bare.git; git --git-dir=bare.git worktree add -q ~/tree; off .; enter ../tree/a", ""},
		"a repository inside another":                    {"off .; repository inner; enter inner/a", ""},
		"a repository kept elsewhere":                    {"git init -q --separate-git-dir ../store; off .; enter a", "repo"},
		"the home is the repository":                     {"repository ~; off ~; enter ~/a", ""},
		"a worktree of the home":                         {"repository ~; off ~; git -C ~ worktree add -q tree; cd ~/tree", ""},
		"no repository":                                  {"rm -rf .git; off .; enter a", ""},
	} {
		trySetups(t, map[string]setup{
			name: func(t *testing.T, h *home) {
				h.install()
				h.nudgeFires()
				h.inRepository(c.script)
				h.env = append(h.env, withoutGit)
				if c.stoppedIn == "" {
					h.verifies(0)
				} else {
					file := filepath.Join(h.dir, c.stoppedIn, ".claude/settings.local.json")
					h.verifies(1, "disableAllHooks is on in "+file, "looked in ~/"+c.stoppedIn+"/.claude ")
				}
			},
			name + ", in the real client": func(t *testing.T, h *home) {
				h.install()
				h.nudgeFires()
				h.withRealClient()
				h.inRepository(c.script)
				equal(t, "the nudge reached the model", strings.Contains(h.prompt(), ": it fires"), c.stoppedIn == "")
			},
		})
	}
}

func TestVerifySaysWhereItLooked(t *testing.T) {
	looksIn := func(script string, dirs ...string) setup {
		return func(t *testing.T, h *home) {
			h.install()
			h.inRepository(script)
			equal(t, "folders", submatches(`looked in (\S+)`, h.verifies(0)), dirs)
		}
	}
	trySetups(t, map[string]setup{
		"at the root":                  looksIn("true", "~/repo/.claude"),
		"in a subfolder":               looksIn("enter a", "~/repo/a/.claude", "~/repo/.claude"),
		"outside a repository":         looksIn("enter ~/a", "~/a/.claude"),
		"from the source":              func(t *testing.T, h *home) { looksIn("true", "~/repo/.claude")(t, h.fromSource(source(t))) },
		"in another user's repository": looksIn("off .; chown 1 .; enter a", "~/repo/a/.claude"),
		"at the root, through a link":  looksIn("ln -s repo ../link; cd ../link", "~/link/.claude"),
	})
}

func TestTheManualsVerifyWorksInAProject(t *testing.T) {
	h := newHome(t)
	h.install()
	h.inRepository("off .; enter a")
	for _, page := range []string{"../README.md", "../docs/install.md"} {
		got := run(t, h.command("/bin/sh", "-c", found(t, "(?m)(?:^|`)([~.][^ `]* --verify)", read(t, page))))
		equal(t, "status of the command in "+page, got.Status, 1)
		contains(t, got.Stdout, "repo/.claude/settings.local.json")
	}
}
