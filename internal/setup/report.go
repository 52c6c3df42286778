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

const dryRunHeading = "Dry run: this is what would be done. Nothing is changed."

// Only a nudge that arrives shows the whole chain to work.
var somethingToTry = finding.New("to try",
	`in a new Claude Code session, say "remind me in one minute"; after that minute, send any prompt`)

// notInstalled has a twin in install.sh, for where there is no installer to ask.
func notInstalled(l layout.Layout) string { return "not installed in " + l.ClaudeDir }

func reportVerify(r review.Result) error {
	if r.Failures > 0 {
		printAround(r.Findings, summary(r))
		return fmt.Errorf("%d of the checks failed", r.Failures)
	}
	printAround(append(r.Findings, somethingToTry), summary(r), "No check failed.")
	return nil
}

func reportDryRun(done []finding.Finding, r review.Result) {
	fmt.Println(dryRunHeading)
	printAround(append(done, r.Findings...), summary(r), fmt.Sprintf("Checks that would fail: %d.", r.Failures))
}

func reportInstall(l layout.Layout, done []finding.Finding, r review.Result) {
	findings := shortened(append(done, r.Findings...))
	var verdict string
	switch {
	case r.Failures > 0:
		verdict = "The files are in place, but do not count on a nudge until what FAILED below is put right.\n"
	case !r.Wired:
		verdict = "The files are in place, but as far as can be seen, no hook shows nudges yet.\n"
	default:
		verdict = "Installed. "
		findings = append(findings, somethingToTry)
	}
	printAround(findings, verdict+summary(r), "To check: "+l.SetupCommand()+" --verify", "To undo: "+l.SetupCommand()+" --uninstall")
}

// printAround holds back what the person must act on until after the conclusion, where it is seen.
func printAround(findings []finding.Finding, conclusion ...string) {
	needAction := []string{"to try", "warning", "stranded", "FAILED", "to do"}
	for _, f := range findings {
		if !slices.Contains(needAction, f.Outcome) {
			printFindings(f)
		}
	}
	fmt.Printf("\n%s\n", strings.Join(conclusion, "\n"))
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
		text += "\nNot checked: " + strings.Join(r.Unchecked, ", ") + "."
	}
	if r.Stranded > 0 {
		text += fmt.Sprintf("\nListed alerts that need re-adding: %d.", r.Stranded)
	}
	return text
}
