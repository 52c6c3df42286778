// Setup is the installer. It surveys the Claude folder (survey), decides what to change
// (install.go, uninstall.go), carries that out (plan.go), asks whether a nudge can
// arrive (review), and prints it all (report.go). install.sh builds it and hands over.
//
// It never moves a database, changes only what it can show to be its own, and replaces only what it read.
package main

import (
	"errors"
	"fmt"

	"clayworks-lite-nudge/internal/cli"
	"clayworks-lite-nudge/internal/setup/finding"
	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/review"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/survey"
)

// version is set by install.sh.
var version = "unknown"

func main() {
	safefile.ExitOnSignal()
	from := findSource()
	cli.Main(from.name, func(args []string) error { return run(from, args) })
}

func run(from source, args []string) error {
	o, err := parseOptions(args)
	if err != nil {
		return err
	}
	switch o.action {
	case "--help":
		fmt.Print(usage)
		return nil
	case "--version":
		fmt.Println(layout.Skill, version)
		return nil
	case "--package": // install.sh writes the archive, once its programs are seen to work.
		if from.name != "install.sh" {
			return errors.New("--package needs install.sh, in the source")
		}
		if err = review.SelfTestAlone(from.programs, from.programs); err == nil {
			printFindings(finding.New("ok", review.SelfTestPassed))
		}
		return err
	}

	where, err := chooseLayout(o.claudeDir, from)
	if err != nil {
		return err
	}
	switch o.action {
	case "--verify":
		return verify(survey.Look(where))
	case "--uninstall":
		return untilUndisturbed(func() error { return uninstall(survey.Look(where), o) })
	default:
		return untilUndisturbed(func() error { return install(survey.BeforeInstall(where), o, from) })
	}
}

func verify(s survey.Survey) error {
	if isAbsent(s) {
		return errors.New(notInstalled(s.Layout))
	}
	return reportVerify(review.Of(s, review.Options{SelfTestErr: review.SelfTest(s.Scripts(), s)}))
}

// untilUndisturbed starts over if another program, such as Claude Code, has written to a file that was to be replaced.
func untilUndisturbed(attempt func() error) error {
	const attempts = 3
	err := attempt()
	for i := 1; i < attempts && errors.Is(err, safefile.ErrChanged); i++ {
		printFindings(finding.New("note", "another program changed a file meanwhile, so this starts over"))
		err = attempt()
	}
	return err
}
