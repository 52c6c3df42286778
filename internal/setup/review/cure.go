package review

import (
	"bytes"
	"fmt"
	"os"

	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/survey"
	"clayworks-lite-nudge/internal/shell"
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

const whatIsLeft = "the first line of each alert that is left, dismissed ones too; set again those that you still want"

// damaged gives the cure for our own database. The new name comes from the file and
// not from the clock, so a second paste finds it taken, and spares the sound file.
func (r *review) damaged(db survey.Database) {
	info, err := os.Stat(db.Path)
	if err != nil {
		r.fail("%v", db.Err)
		return
	}
	kept := safefile.UnusedName(fmt.Sprintf("%s.damaged-%d", r.s.Database(), info.ModTime().Unix()))
	r.fail("%v. These put it aside, and print %s. Ids start again at 1, "+
		"so an id that an open conversation remembers may then dismiss another nudge:", db.Err, whatIsLeft)
	r.list("mv -n "+shell.Path(safefile.Resolve(db.Path))+" "+shell.Path(kept), commandToPrint(kept))
}

// commandToPrint reads the bytes, since the sqlite3 shell often gets no row from a damaged file.
// BusyBox's grep loses the rest of a line after a NUL, so those become line breaks first.
func commandToPrint(path string) string {
	return `LC_ALL=C tr '\0\t' '\n ' <` + shell.Path(path) +
		` | LC_ALL=C grep -aoE '[0-9]{4}(-[0-9]{2}){2}[^[:cntrl:]]*' | LC_ALL=C sort -u`
}
