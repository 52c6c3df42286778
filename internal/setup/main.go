// Setup is the installer. It looks at the Claude folder once (look.go), decides
// what to change (install.go, uninstall.go), carries that out (plan.go), and
// says whether a nudge can arrive (verify.go). install.sh builds it and hands over.
package main

import (
	"errors"
	"fmt"
	"os"

	"clayworks-lite-nudge/internal/cli"
	"clayworks-lite-nudge/internal/setup/safefile"
)

// version is set by install.sh.
var version = "unknown"

func main() {
	from := findSource()
	cli.Main(from.name, func(args []string) error { return run(from, args) })
}

func run(from source, args []string) error {
	o, err := parseOptions(args)
	if err != nil {
		return err
	}
	safefile.Sweep(os.TempDir(), safefile.ScratchPrefix)
	switch o.action {
	case "--help":
		fmt.Print(usage)
		return nil
	case "--version":
		fmt.Println(skill, version)
		return nil
	case "--package": // install.sh writes the archive, once its programs are seen to work.
		if from.name != "install.sh" {
			return errors.New("--package needs install.sh, in the source")
		}
		if err = selfTest(from.programs, from.programs, nil); err == nil {
			say("ok", selfTestPassed)
		}
		return err
	}

	where, err := chooseLayout(o.claudeDir, from)
	if err != nil {
		return err
	}
	if o.dryRun {
		fmt.Println("Dry run: this is what would be done. Nothing is changed.")
	}
	switch s := look(where); o.action {
	case "--verify":
		return verify(s)
	case "--uninstall":
		return uninstall(s, o)
	default:
		return install(s, o, from)
	}
}

// say prints one line: a word for its outcome, then its subject.
func say(outcome, format string, args ...any) {
	fmt.Printf("%-10s %s\n", outcome, fmt.Sprintf(format, args...))
}
