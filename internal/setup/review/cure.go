package review

import (
	"bytes"
	"os"

	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/safefile"
)

// keepsThisInstaller reports whether a cure may name the kept installer. A clone of the folder has none,
// and an earlier one may be less careful. The bytes are compared, since a build need not know its version.
func (r *review) keepsThisInstaller() bool {
	self, _ := os.Executable()
	running, err := os.ReadFile(self)
	path := r.s.InSkill(layout.KeptInstaller)
	kept, _ := os.ReadFile(path)
	return err == nil && bytes.Equal(kept, running) && safefile.CanRun(path) == nil
}

func (r *review) installAgain() string {
	if r.keepsThisInstaller() {
		return "install again with " + r.s.SetupCommand()
	}
	return "install again with --claude-dir " + r.s.ShellWord(r.s.ClaudeDir)
}
