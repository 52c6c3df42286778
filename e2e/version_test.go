package e2e

import (
	"path/filepath"
	"testing"
)

func TestTheVersionOfACloneLeavesGitsFolderAlone(t *testing.T) {
	need(t, "git")
	after := func(edit, version string) setup {
		return func(t *testing.T, h *home) {
			clone := filepath.Join(h.dir, "clone")
			copyTree(t, source(t), clone)
			h.sh("cd clone && git init -q && git config maintenance.auto false") // That would go on in the background.
			h.sh("cd clone && " + commitSource + " && git tag v1 && " + edit)
			before := snapshot(filepath.Join(clone, ".git"))
			equal(t, "version", h.fromSource(clone).install("--version"), "clayworks-lite-nudge "+version+"\n")
			equal(t, ".git", snapshot(filepath.Join(clone, ".git")), before)
		}
	}
	trySetups(t, map[string]setup{
		"a touched file":             after("touch -t 202001010900 README.md", "v1"),
		"a file saved with CRLF":     after(`git show HEAD:README.md | awk '{ print $0 "\r" }' >README.md`, "v1"),
		"an untracked file":          after("echo >notes", "v1"),
		"a staged edit, then undone": after("echo >>README.md && git add README.md && git show HEAD:README.md >README.md", "v1"),
		"an edit":                    after("echo >>README.md", "v1-dirty"),
		"a staged, empty file":       after(": >notes && git add notes", "v1-dirty"),
		"a deleted file":             after("rm README.md", "v1-dirty"),
		"a new mode":                 after("chmod +x README.md", "v1-dirty"),
		"an index that git rejects":  after("echo junk >.git/index", "v1-dirty"),
	})
}
