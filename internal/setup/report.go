package main

import (
	"fmt"
	"strings"

	"clayworks-lite-nudge/internal/setup/finding"
	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/review"
)

func printFindings(findings ...finding.Finding) {
	for _, f := range findings {
		fmt.Printf("%-10s %s\n", f.Outcome, f.Text)
		for _, line := range f.Listed {
			fmt.Printf("%-10s %s\n", "", line)
		}
	}
}

func reportVerify(l layout.Layout, r review.Result) error {
	printFindings(r.Findings...)
	if r.Failures > 0 {
		fmt.Printf("\n%s\n", summary(r))
		return fmt.Errorf("%d of the checks failed", r.Failures)
	}
	fmt.Printf("\nNo check failed. %s To see a nudge end to end, run %s +0m 'Test - say that this arrived' and send Claude a prompt.\n",
		summary(r), l.Command("add_alert"))
	return nil
}

func reportDryRun(r review.Result) {
	printFindings(r.Findings...)
	fmt.Printf("\n%s Checks that would fail: %d.\n", summary(r), r.Failures)
}

func reportInstall(l layout.Layout, r review.Result) {
	printFindings(r.Findings...)
	verdict := "Installed; start a new Claude Code session to use it."
	if r.Failures > 0 {
		verdict = "The files are in place, but do not count on a nudge until what FAILED is put right."
	} else if !r.Wired {
		verdict = "The files are in place, but as far as can be seen, no hook shows nudges yet."
	}
	installer := l.Word(l.InSkill(layout.KeptInstaller))
	fmt.Printf("\n%s\n%s To check: %s --verify. To undo: %[3]s --uninstall\n", summary(r), verdict, installer)
}

func summary(r review.Result) string {
	text := "Checked: " + strings.Join(r.Checked, ", ") + "."
	if len(r.Unchecked) > 0 {
		text += " Not checked: " + strings.Join(r.Unchecked, ", ") + "."
	}
	if r.Stranded > 0 {
		text += fmt.Sprintf(" Listed alerts that need re-adding: %d.", r.Stranded)
	}
	return text
}
