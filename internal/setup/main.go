// Setup is the part of install.sh that works on the Claude folder. install.sh
// reads the options and builds; this checks, copies and edits.
package main

import (
	"errors"
	"flag"
	"fmt"
	"path/filepath"

	"clayworks-lite-nudge/internal/cli"
)

// A job is one run of install.sh.
type job struct {
	layout
	binaries string // the folder of the programs to install
	skillDoc string // the SKILL.md to install

	dryRun, noHook, allow, withRinger bool
}

func main() { cli.Main("install.sh", run) }

// An installed copy of this program serves --verify and --uninstall for later
// versions of install.sh, so the arguments of those two must not change.
func run(args []string) (err error) {
	var j job
	var claudeDir string
	flags := flag.NewFlagSet("setup", flag.ContinueOnError)
	flags.StringVar(&claudeDir, "claude-dir", "", "")
	flags.StringVar(&j.binaries, "binaries", "", "")
	flags.StringVar(&j.skillDoc, "skill", "", "")
	flags.BoolVar(&j.dryRun, "dry-run", false, "")
	flags.BoolVar(&j.noHook, "no-hook", false, "")
	flags.BoolVar(&j.allow, "allow", false, "")
	flags.BoolVar(&j.withRinger, "with-ringer", false, "")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if j.claudeDir, err = filepath.Abs(claudeDir); err != nil {
		return err
	}
	if j.dryRun {
		fmt.Println("Dry run: this is what would be done. Nothing is changed.")
	}
	switch flags.Arg(0) {
	case "install":
		return j.install()
	case "uninstall":
		return j.uninstall()
	case "verify":
		return j.verify()
	case "self-test":
		return selfTest(j.binaries)
	}
	return errors.New("this helper is run by install.sh; see ./install.sh --help")
}

// say prints one step: a word for its outcome, then its subject.
func say(outcome, format string, args ...any) {
	fmt.Printf("%-10s %s\n", outcome, fmt.Sprintf(format, args...))
}

// change is the only way to the disk, which is what makes a dry run dry.
func (j job) change(outcome, subject string, do func() error) error {
	if !j.dryRun {
		if err := do(); err != nil {
			return err
		}
	}
	say(outcome, "%s", subject)
	return nil
}
