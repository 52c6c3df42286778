package main

import (
	"fmt"
	"slices"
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

func reportDryRun(done []finding.Finding, r review.Result) {
	printAround(fmt.Sprintf("%s Checks that would fail: %d.", summary(r), r.Failures), append(done, r.Findings...))
}

func reportInstall(l layout.Layout, done []finding.Finding, r review.Result) {
	verdict := "Installed; start a new Claude Code session to use it."
	if r.Failures > 0 {
		verdict = "The files are in place, but do not count on a nudge until what FAILED below is put right."
	} else if !r.Wired {
		verdict = "The files are in place, but as far as can be seen, no hook shows nudges yet."
	}
	installer := l.Word(l.InSkill(layout.KeptInstaller))
	conclusion := fmt.Sprintf("%s\n%s To check: %s --verify. To undo: %[3]s --uninstall", summary(r), verdict, installer)
	printAround(conclusion, shortened(append(done, r.Findings...)))
}

// printAround holds back what the person must act on until after the conclusion, where it is seen.
func printAround(conclusion string, findings []finding.Finding) {
	needAction := []string{"warning", "stranded", "FAILED", "to do"}
	for _, f := range findings {
		if !slices.Contains(needAction, f.Outcome) {
			printFindings(f)
		}
	}
	fmt.Printf("\n%s\n", conclusion)
	for _, outcome := range needAction {
		for _, f := range findings {
			if f.Outcome == outcome {
				printFindings(f)
			}
		}
	}
}

// shortened counts like findings instead of listing them, and leaves the checks that passed to the summary.
func shortened(findings []finding.Finding) (short []finding.Finding) {
	type group struct{ outcome, plural string }
	sizes := map[group]int{}
	for _, f := range findings {
		sizes[group{f.Outcome, f.Plural}]++
	}
	counted := map[group]bool{}
	for _, f := range findings {
		switch g := (group{f.Outcome, f.Plural}); {
		case f.Outcome == "ok" || counted[g]:
		case f.Plural != "" && sizes[g] > 1:
			counted[g] = true
			short = append(short, finding.New(f.Outcome, "%d %s", sizes[g], f.Plural))
		default:
			short = append(short, f)
		}
	}
	return short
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
