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
	return append(pages, "../README.md", "../CHANGELOG.md")
}

func commandBlocks(t *testing.T, path string) []string {
	return submatches("(?s)```sh\n(.*?)\n```", read(t, path))
}

// commandBlock returns the block of commands in a page of the manual that has this part, ready to paste.
func commandBlock(t *testing.T, page, part string) string {
	t.Helper()
	for _, block := range commandBlocks(t, "../"+page) {
		if strings.Contains(block, part) {
			return block + "\n"
		}
	}
	t.Fatalf("no block in %s has %q", page, part)
	return ""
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

// manualsQueries returns the manual's sqlite3 lines, and wants the list of those pending to be the one that --allow covers.
func manualsQueries(t *testing.T) (pending, dismissed, bringBack string) {
	const query = `(?m)^(sqlite3 .*)`
	var shown []string
	for _, page := range manual(t) {
		shown = append(shown, submatches(query, read(t, page))...)
	}
	if len(shown) != 3 {
		t.Fatalf("want three queries, got %q", shown)
	}
	equal(t, "the first query of SKILL.md", found(t, query, read(t, "../SKILL.md")), shown[2])
	return shown[2], shown[0], shown[1]
}

func TestTheManualsQueriesWork(t *testing.T) {
	pending, dismissed, bringBack := manualsQueries(t)
	need(t, "sqlite3")
	h := newHome(t)
	h.install()
	f := h.scripts()
	f.insertRows(300, `'2020-12-01 09:00'`, `'on time'`, `1`)
	f.exec(`UPDATE alerts SET due_at = '` + past + `', message = 'the wrong year' WHERE id = 7`)
	f.add("2099-01-01 09:00", "later")

	listed := strings.Split(strings.TrimSpace(h.sh(dismissed)), "\n")
	equal(t, "how many are listed", len(listed), 300)
	equal(t, "the seventh", listed[6], "7|"+past+"|the wrong year")
	h.sh(bringBack)
	equal(t, "pending", h.sh(pending), "7|"+past+"|the wrong year\n301|2099-01-01 09:00|later\n")
	contains(t, h.sh(ourHook), "[7] "+past+": the wrong year\n")
}

func TestTheChecksRunTheReadmesTestCommand(t *testing.T) {
	command := found(t, `(?m)^(go test .*)`, read(t, "../README.md"))
	equal(t, "runs in .ci/run, with the optional tools and without", strings.Count(read(t, "../.ci/run"), "\n"+command+"\n"), 2)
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
