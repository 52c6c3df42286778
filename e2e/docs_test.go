package e2e

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func manual(t *testing.T) (pages []string) {
	pages, err := filepath.Glob("../docs/*.md")
	check(t, err)
	return append(pages, "../README.md")
}

// anchors returns those that GitHub makes of a page's headings.
func anchors(page string) (all []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range submatches(`(?m)^#+ (.*)`, page) {
		all = append(all, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-"))
	}
	return all
}

func TestEveryLinkResolves(t *testing.T) {
	for _, page := range manual(t) {
		for _, link := range submatches(`\]\(([^):]+)\)`, read(t, page)) {
			name, anchor, _ := strings.Cut(link, "#")
			target := page
			if name != "" {
				target = filepath.Join(filepath.Dir(page), name)
			}
			if text := read(t, target); anchor != "" && !slices.Contains(anchors(text), anchor) {
				t.Errorf("%s: there is no %s", page, link)
			}
		}
	}
}

// The rule of --allow covers no other spelling.
func TestTheManualsListingIsTheSkills(t *testing.T) {
	const listing = `(?m)^(sqlite3 .*)`
	var shown []string
	for _, page := range manual(t) {
		shown = append(shown, submatches(listing, read(t, page))...)
	}
	equal(t, "queries", slices.Compact(shown), submatches(listing, read(t, "../SKILL.md")))
}

func TestTheChecksRunTheReadmesTestCommand(t *testing.T) {
	command := found(t, `(?m)^(go test .*?) +#`, read(t, "../README.md"))
	contains(t, read(t, "../.ci/run"), "\n"+command+"\n")
	contains(t, read(t, "../.github/workflows/test.yml"), "run: "+command+"\n")
}

func TestTheManualsStatusLineWorks(t *testing.T) {
	h := newHome(t)
	h.install()
	h.nudgeFires()
	h.addSettings(found(t, "(?s)```json\n(.statusLine.*?)```", read(t, "../docs/install.md")))
	contains(t, h.sh(h.statusLine()), "it fires")
	lacks(t, h.verifies(0, "ok         status line"), "refreshInterval", "can fail")
}
