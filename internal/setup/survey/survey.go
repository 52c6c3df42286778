// Package survey looks at a Claude folder. It only reads, and returns plain
// data, from which install, dry run, verify and uninstall all work.
package survey

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
)

// A Survey is one look at a Claude folder, and at all else that bears on its nudges.
type Survey struct {
	layout.Layout
	Surroundings

	Settings    string          // the text of the user's settings.json
	SettingsErr error           // why that cannot be read
	Rules       []settings.Rule // its permission rules
	HookEnv     []string        // what a hook runs in, bar a project's env, which may be a stranger's

	Entries    []Entry
	StatusLine StatusLine
	HasRinger  bool

	LiveDatabase        string     // the database that the programs use
	Databases           []Database // that one, each that was put aside, and each that the Python skill would read
	Link                Link       // what our database should become; zero to leave it as it is
	SharedDir           string     // Python 1.1's own folder, if an install leaves our alerts there
	SharedDatabase      string     // Python 1.1's database, if 1.1 is in use
	SharedDatabaseDoubt string     // why Python 1.1's database cannot be located
}

// Look surveys the folder as it is.
func Look(l layout.Layout) Survey {
	return newReader(l, settings.Load(l.SettingsFile())).survey()
}

// BeforeInstall surveys the folder as though its Link were made, which an install does before it puts any program there.
func BeforeInstall(l layout.Layout) Survey {
	r := newReader(l, settings.Load(l.SettingsFile()))
	shared, _ := r.sharedDatabase()
	if shared != "" {
		r.audited = withAudits(nil, shared) // The link depends on whether that can be read.
	}
	link := r.link(shared)
	r.live = cmp.Or(link.Target, r.live)
	s := r.survey()
	s.Link, s.SharedDir = link, r.sharedDir(link)
	return s
}

// AfterInstall surveys the folder again. It keeps the audits of s, since an install
// changes no database, and may have replaced the only hook that led to one.
func (s Survey) AfterInstall() Survey {
	r := newReader(s.Layout, settings.Load(s.SettingsFile()))
	r.audited = s.Databases
	return r.survey()
}

// Foresee returns what AfterInstall would, after an install that left these settings.
func (s Survey) Foresee(settingsText string) Survey {
	r := newReader(s.Layout, settings.Parse(s.SettingsFile(), settingsText))
	r.user.Err = s.SettingsErr // No install mends settings that it cannot read.
	r.audited, r.live = s.Databases, s.LiveDatabase
	return r.survey()
}

// HasAllowRule reports whether the user's settings have any of the rules of --allow.
func (s Survey) HasAllowRule() bool {
	return slices.ContainsFunc(s.AllowRules(), func(rule settings.Rule) bool { return slices.Contains(s.Rules, rule) })
}

// A reader holds the settings files while a survey is taken.
type reader struct {
	layout.Layout
	user    *settings.File
	project []*settings.File // of the working directory and its repository
	managed []*settings.File // an administrator's
	live    string
	audited []Database // already, and not to be read again
}

func newReader(l layout.Layout, user *settings.File) reader {
	r := reader{Layout: l, user: user, live: l.Database()}
	for _, path := range projectFiles(l.Home) {
		if !safefile.Same(path, user.Path) {
			r.project = append(r.project, settings.Load(path))
		}
	}
	for _, dir := range layout.ManagedDirs {
		dir = os.Getenv("NUDGE_TEST_ROOT") + dir // Tests must not depend on the policy of the machine that runs them.
		for _, path := range append(glob(dir, "managed-settings.json"), glob(dir, "managed-settings.d/[^.]*.json")...) {
			r.managed = append(r.managed, settings.Load(path))
		}
	}
	return r
}

func (r reader) survey() Survey {
	s := Survey{Layout: r.Layout, Settings: r.user.Text, SettingsErr: r.user.Err, LiveDatabase: r.live}
	s.Rules = r.user.Rules()
	s.HookEnv = r.hookEnv()
	s.Entries = r.entries()
	s.StatusLine = r.statusLine(s.Entries)
	s.Surroundings = r.surroundings(s.Entries)
	s.HasRinger = safefile.Exists(r.Program(layout.Ringer)) || slices.ContainsFunc(s.Entries, func(e Entry) bool {
		return e.Program == layout.Ringer && e.IsOursToRemove()
	})
	s.Databases = withAudits(r.audited, slices.Concat([]string{r.live}, r.putAside(), r.otherDatabases(s.Entries))...)
	s.SharedDatabase, s.SharedDatabaseDoubt = r.sharedDatabase()
	return s
}

// files returns the settings, each overriding those before it.
func (r reader) files() []*settings.File {
	return slices.Concat([]*settings.File{r.user}, r.project, r.managed)
}

// trustedFiles leaves out the project's.
func (r reader) trustedFiles() []*settings.File {
	return append([]*settings.File{r.user}, r.managed...)
}

// getenv returns a variable as a hook sees it.
func (r reader) getenv(name string) string {
	switch {
	case name == "HOME":
		return r.Home
	case name == "CLAUDE_PROJECT_DIR":
		dir, _ := os.Getwd()
		return dir
	case name == "CLAUDE_CONFIG_DIR" && !safefile.Same(r.ClientsDir(), r.ClaudeDir):
		return r.ClaudeDir
	}
	if _, value := inForce(r.trustedFiles(), "env", name); value != nil {
		return value.Text
	}
	return os.Getenv(name)
}

func (r reader) hookEnv() []string {
	env := os.Environ()
	for _, file := range r.trustedFiles() {
		for _, variable := range file.Get("env").Members() {
			env = append(env, variable.Key+"="+variable.Text)
		}
	}
	return env
}

// glob matches pattern below dir, whose own name is taken literally.
func glob(dir, pattern string) []string {
	paths, _ := fs.Glob(os.DirFS(dir), pattern)
	for i, path := range paths {
		paths[i] = filepath.Join(dir, path)
	}
	return paths
}
