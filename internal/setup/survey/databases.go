package survey

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/store"
)

// The Python skill's version 1.1 keeps its alerts outside the skill's folder. On
// each run it copies into that file the rows of several others.
const (
	databaseVariable = "CLAYWORKS_NUDGE_DB"
	defaultDir       = "clayworks-lite/nudge" // in the Claude folder
	sharingModule    = "nudge_db.py"          // earlier versions lack it
)

const lockWait = 2 * time.Second

// A Database is what store.Audit found at a path.
type Database struct {
	Path string
	Rows []store.Row
	Cure string
	Err  error
}

// DatabaseAt returns nil if there is no file.
func (s Survey) DatabaseAt(path string) *Database { return databaseAt(s.Databases, path) }

func databaseAt(databases []Database, path string) *Database {
	for i, db := range databases {
		if safefile.Same(db.Path, path) {
			return &databases[i]
		}
	}
	return nil
}

func (r reader) defaultSharedDatabase() string {
	return store.Path(filepath.Join(r.ClaudeDir, defaultDir))
}

// namedForHooks returns the value of databaseVariable that a hook sees.
// Like 1.1, it strips white space from both ends, so a blank value is as none.
func (r reader) namedForHooks() string {
	return strings.TrimSpace(r.getenv(databaseVariable))
}

// namedAnywhere returns each value that the shell or any settings give databaseVariable, stripped likewise.
func (r reader) namedAnywhere() []string {
	values := []string{strings.TrimSpace(os.Getenv(databaseVariable))}
	for _, file := range r.files() {
		values = append(values, strings.TrimSpace(file.Get("env").TextAt(databaseVariable)))
	}
	return values
}

// sharedDatabase returns 1.1's database if 1.1 is in use, or else why its place is in doubt.
func (r reader) sharedDatabase() (path, doubt string) {
	named := r.namedForHooks()
	if named == "" {
		path = r.defaultSharedDatabase()
		if safefile.Exists(path) || safefile.Exists(r.InScripts(sharingModule)) || r.plugin().IsOn() {
			return path, ""
		}
		return "", ""
	}
	path = r.WithHome(named)
	switch {
	case strings.Contains(named, "$") && !safefile.Exists(filepath.Dir(path)):
		doubt = "holds a variable that nothing expands"
	case !filepath.IsAbs(path):
		doubt = "is relative, so it names another file in each project"
	case safefile.IsDir(path) || os.IsPathSeparator(named[len(named)-1]):
		doubt = "names a folder"
	default:
		return filepath.Clean(path), ""
	}
	return "", databaseVariable + "=" + named + " " + doubt
}

// databaseOf returns the file that an entry's check_alerts reads.
func (r reader) databaseOf(e Entry) string {
	dir := filepath.Dir(safefile.Resolve(e.Path))
	if e.Python && safefile.Exists(filepath.Join(dir, sharingModule)) {
		return cmp.Or(r.WithHome(r.namedForHooks()), r.defaultSharedDatabase())
	}
	return store.Path(dir)
}

// otherDatabases returns where the Python skill or an entry may have alerts.
func (r reader) otherDatabases(entries []Entry) (paths []string) {
	for _, path := range append([]string{r.defaultSharedDatabase()}, r.namedAnywhere()...) {
		if path = r.WithHome(path); path != "" && !safefile.IsDir(path) {
			dir := filepath.Dir(path)
			paths = slices.Concat(paths, []string{path}, glob(dir, "import/*.db"), glob(dir, "nudge-import/*.db"))
		}
	}
	paths = append(paths, glob(r.ClaudeDir, "plugins/cache/*/*/*/skills/"+layout.Skill+"/scripts/alerts.db")...)
	for _, e := range entries {
		// Another install goes on firing its own alerts.
		if e.Hook == layout.PromptHook && e.Path != "" && e.Kind != AnotherInstalls {
			paths = append(paths, e.Database, store.Path(filepath.Dir(e.Path)))
		}
	}
	return paths
}

// putAside returns the files that the cure for damage has renamed, less those that SQLite keeps beside one that is open.
func (r reader) putAside() []string {
	return slices.DeleteFunc(glob(r.Scripts(), "alerts.db.damaged-*"), func(path string) bool {
		return strings.HasSuffix(path, "-journal") || strings.HasSuffix(path, "-wal") || strings.HasSuffix(path, "-shm")
	})
}

// withAudits returns known, and an audit of each further file among paths.
func withAudits(known []Database, paths ...string) []Database {
	databases := slices.Clone(known)
	for _, path := range paths {
		if _, err := os.Stat(path); !os.IsNotExist(err) && databaseAt(databases, path) == nil {
			db := Database{Path: path}
			db.Rows, db.Cure, db.Err = store.Audit(path, lockWait)
			databases = append(databases, db)
		}
	}
	return databases
}
