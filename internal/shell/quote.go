// Package shell quotes text for the POSIX shell.
package shell

import (
	"path/filepath"
	"strings"
)

const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_@%+=:,./-"

// Quote returns text as one shell word, in single quotes only if it needs them.
// It agrees with Python's shlex.quote, except that it quotes =word, which zsh would expand.
func Quote(text string) string {
	if text != "" && text[0] != '=' && strings.Trim(text, safe) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'"'"'`) + "'"
}

// Path returns path as one shell word, with the forward slashes that Git Bash needs on Windows.
func Path(path string) string {
	return Quote(filepath.ToSlash(path))
}
