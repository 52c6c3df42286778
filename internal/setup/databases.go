package main

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/store"
)

// The Python skill's version 1.1 keeps its alerts outside the skill's folder. On
// each run it copies into that file the rows of several others.
const (
	databaseVariable = "CLAYWORKS_NUDGE_DB"
	sharingModule    = "nudge_db.py" // earlier versions lack it
)

// A database is what store.Audit found at a path.
type database struct {
	path string
	rows []store.Row
	cure string
	err  error
}

func (l layout) defaultSharedDatabase() string {
	return store.Path(filepath.Join(l.claudeDir, "clayworks-lite", "nudge"))
}

func (s *survey) findSharedDatabase() string {
	if named := s.withHome(s.getenv(databaseVariable)); named != "" {
		path, _ := filepath.Abs(named)
		return path
	}
	if path := s.defaultSharedDatabase(); safefile.Exists(path) || safefile.Exists(s.inScripts(sharingModule)) || s.plugin() != "" {
		return path
	}
	return ""
}

// plugin returns the name of the Python skill's plugin, if that is enabled.
func (s *survey) plugin() string {
	for _, file := range s.files() {
		for _, plugin := range file.Get("enabledPlugins").Members() {
			if strings.HasPrefix(plugin.Key, "clayworks-lite@") && trueIn(s.files(), "enabledPlugins", plugin.Key) != nil {
				return plugin.Key
			}
		}
	}
	return ""
}

// databaseOf returns the file that an entry's check_alerts reads.
func (s *survey) databaseOf(e entry) string {
	dir := filepath.Dir(safefile.Resolve(e.Path))
	if e.Python && safefile.Exists(filepath.Join(dir, sharingModule)) {
		return cmp.Or(s.sharedDatabase, s.defaultSharedDatabase())
	}
	return store.Path(dir)
}

func (s *survey) readDatabases(earlier []database) {
	shared := []string{s.sharedDatabase, s.defaultSharedDatabase(), os.Getenv(databaseVariable)}
	for _, file := range s.files() {
		shared = append(shared, file.Get("env").TextAt(databaseVariable))
	}
	paths := []string{s.database()}
	for _, path := range shared {
		if path = s.withHome(path); path != "" {
			dir := filepath.Dir(path)
			paths = slices.Concat(paths, []string{path}, glob(dir, "import/*.db"), glob(dir, "nudge-import/*.db"))
		}
	}
	paths = append(paths, glob(s.claudeDir, "plugins/cache/*/*/*/skills/"+skill+"/scripts/alerts.db")...)
	for _, e := range s.entries[promptHook] {
		if e.Path != "" {
			paths = append(paths, s.databaseOf(e), store.Path(filepath.Dir(e.Path)))
		}
	}
	for _, db := range earlier {
		paths = append(paths, db.path)
	}
	for _, path := range paths {
		if _, err := os.Stat(path); !os.IsNotExist(err) && s.databaseAt(path) == nil {
			db := database{path: path}
			db.rows, db.cure, db.err = store.Audit(path, 2*time.Second)
			s.databases = append(s.databases, db)
		}
	}
}

// databaseAt returns nil if there is no file.
func (s *survey) databaseAt(path string) *database {
	for i, db := range s.databases {
		if safefile.Same(db.path, path) {
			return &s.databases[i]
		}
	}
	return nil
}

// shouldLink reports whether our database can become a link to the shared one with no alert lost.
func (s *survey) shouldLink() bool {
	if s.sharedDatabase == "" || safefile.Same(s.sharedDatabase, s.database()) {
		return false
	}
	ours, err := os.Lstat(s.database())
	if err != nil {
		return true
	}
	// Ours moves there, which would part it from a journal.
	return ours.Mode().IsRegular() && !safefile.Exists(s.sharedDatabase) && len(glob(s.scripts(), "alerts.db-*")) == 0
}
