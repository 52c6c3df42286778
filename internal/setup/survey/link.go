package survey

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/store"
)

// A Link is a symbolic link for our database to be, so that it is shared with Python 1.1.
type Link struct {
	Target string
	Text   string // how the link spells Target
	Was    string // the text of the link that it replaces, if any
}

// link wants one only where we have no database, or in place of one that an earlier install made.
func (r reader) link(shared string) Link {
	if !safefile.Exists(r.Database()) {
		if shared == "" || safefile.Same(shared, r.Database()) || r.isUnusable(shared) {
			return Link{}
		}
		return Link{Target: shared, Text: r.linkText(shared)}
	}
	was, _ := os.Readlink(r.Database())
	for _, target := range []string{shared, r.defaultSharedDatabase()} {
		inUse := target == shared || safefile.Exists(target)
		if target != "" && inUse && r.wasMadeFor(target, was) && was != r.linkText(target) {
			return Link{Target: target, Text: r.linkText(target), Was: was}
		}
	}
	return Link{}
}

// sharedDir returns 1.1's default folder if our alerts lie in that very place, and not where a link of the user's leads.
func (r reader) sharedDir(link Link) string {
	dir := filepath.Join(r.ClaudeDir, defaultDir)
	liesThere := safefile.Resolve(r.live) == store.Path(filepath.Join(safefile.Resolve(r.ClaudeDir), defaultDir))
	isLost := link.Target == "" && !safefile.IsDir(dir) // To make it again would hide that from the review.
	if !liesThere || isLost {
		return ""
	}
	return dir
}

func (r reader) isUnusable(path string) bool {
	db := databaseAt(r.audited, path)
	return db != nil && db.Err != nil && !errors.Is(db.Err, store.ErrUnsettled)
}

// wasMadeFor reports whether the text of a link is target, or what target was in a home that is gone.
func (r reader) wasMadeFor(target, text string) bool {
	if _, err := os.Stat(r.Database()); err == nil {
		return text == target
	}
	tail, inClaudeDir := strings.CutPrefix(target, r.ClaudeDir+string(filepath.Separator))
	if !inClaudeDir {
		tail = strings.TrimPrefix(target, r.Home+string(filepath.Separator))
	}
	return strings.HasSuffix(text, string(filepath.Separator)+tail)
}

// linkText is relative where both ends are in the Claude folder, so that the link survives a change of home.
func (r reader) linkText(target string) string {
	from, _ := filepath.Rel(safefile.Resolve(r.ClaudeDir), safefile.Resolve(r.Scripts()))
	to, _ := filepath.Rel(r.ClaudeDir, target)
	if !filepath.IsLocal(from) || !filepath.IsLocal(to) {
		return target
	}
	text, _ := filepath.Rel(from, to)
	return text
}
