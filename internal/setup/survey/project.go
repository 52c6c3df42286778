package survey

import (
	"os"
	"path/filepath"
	"regexp"

	"clayworks-lite-nudge/internal/setup/safefile"
)

// projectFiles returns the settings that Claude Code would read if it were started here, each overriding those before it.
func projectFiles(home string) []string {
	dir, _ := os.Getwd()
	files := []string{filepath.Join(dir, ".claude/settings.json"), filepath.Join(dir, ".claude/settings.local.json")}
	root := repositoryRoot(safefile.Resolve(dir), home)
	// It passes over a root that is another user's or the home, and any on Windows.
	if safefile.IsUsers(root) && !safefile.Same(root, dir) && !safefile.Same(root, home) {
		files = append(files, filepath.Join(root, ".claude/settings.local.json"))
	}
	return files
}

// A worktree's .git is a file that names a folder in its repository.
var worktreeLink = regexp.MustCompile(`^gitdir: (.*)/worktrees/[^/]+$`)

// repositoryRoot returns the main checkout of the git repository around dir, or "". Like Claude Code, it needs no git.
func repositoryRoot(dir, home string) string {
	for !safefile.Exists(filepath.Join(dir, ".git")) {
		if dir == filepath.Dir(dir) || safefile.Same(dir, home) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	text, _ := os.ReadFile(filepath.Join(dir, ".git"))
	link := worktreeLink.FindStringSubmatch(string(text))
	switch {
	case link == nil:
		return dir
	case filepath.Base(link[1]) != ".git": // A bare repository has no checkout.
		return ""
	case filepath.IsAbs(link[1]):
		return filepath.Dir(link[1])
	}
	return filepath.Join(dir, link[1], "..")
}
