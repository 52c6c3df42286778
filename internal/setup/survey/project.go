package survey

import (
	"os"
	"path/filepath"
	"strings"

	"clayworks-lite-nudge/internal/setup/safefile"
)

// projectFiles returns the settings that Claude Code would read if it were started here, each overriding those before it.
func projectFiles(home string) []string {
	dir, _ := os.Getwd()
	files := []string{filepath.Join(dir, ".claude/settings.json"), filepath.Join(dir, ".claude/settings.local.json")}
	root := repositoryRoot(safefile.Resolve(dir), home)
	// It passes over a root that is another user's or the home, and any on Windows.
	if isUsersRepository(root) && !safefile.Same(root, dir) && !safefile.Same(root, home) {
		files = append(files, filepath.Join(root, ".claude/settings.local.json"))
	}
	return files
}

// isUsersRepository reports whether this user owns root, its .git, and any .claude in it.
func isUsersRepository(root string) bool {
	claude := filepath.Join(root, ".claude")
	return safefile.IsUsers(root) && safefile.IsUsers(filepath.Join(root, ".git")) &&
		(safefile.IsUsers(claude) || !safefile.Exists(claude))
}

// repositoryRoot returns the main checkout of the git repository around dir, or "". Like Claude Code, it needs no git.
func repositoryRoot(dir, home string) string {
	for !safefile.Exists(filepath.Join(dir, ".git")) {
		if dir == filepath.Dir(dir) || safefile.Same(dir, home) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	// A worktree's .git names REPOSITORY/worktrees/NAME, whose gitdir names that .git in turn, unless it was moved or copied.
	record := pathIn(filepath.Join(dir, ".git"))
	recordedCheckout := filepath.Dir(pathIn(filepath.Join(record, "gitdir")))
	if filepath.Base(filepath.Dir(record)) != "worktrees" || !safefile.Same(recordedCheckout, dir) {
		return dir
	}
	repository := filepath.Join(record, "../..")
	if filepath.Base(repository) != ".git" { // A bare repository has no checkout.
		return ""
	}
	return safefile.Resolve(filepath.Dir(repository))
}

// pathIn returns the path that a file of git's names, or else the file's own folder.
func pathIn(file string) string {
	text, _ := os.ReadFile(file)
	path := strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir: "))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(file), path)
}
