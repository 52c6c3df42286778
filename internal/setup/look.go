package main

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"clayworks-lite-nudge/internal/setup/jsontree"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
)

// A survey is one look at a Claude folder. Install, dry run, verify and uninstall all work from it.
type survey struct {
	layout
	user    *settings.File
	project []*settings.File // of the working directory
	managed []*settings.File // an administrator's

	entries   map[hook][]entry
	hasRinger bool

	sharedDatabase string     // that of the Python skill's version 1.1, if that is in use
	databases      []database // ours, and each that the Python skill would read
}

// look also reads the databases that an earlier look found, whose hooks may be gone by now.
func look(l layout, earlier ...database) *survey {
	s := &survey{layout: l, user: settings.Load(l.settingsFile()), entries: map[hook][]entry{}}
	for _, name := range []string{".claude/settings.json", ".claude/settings.local.json"} {
		if path, _ := filepath.Abs(name); !safefile.Same(path, s.user.Path) {
			s.project = append(s.project, settings.Load(path))
		}
	}
	for _, dir := range managedDirs {
		for _, path := range append(glob(dir, "managed-settings.json"), glob(dir, "managed-settings.d/[^.]*.json")...) {
			s.managed = append(s.managed, settings.Load(path))
		}
	}
	s.sharedDatabase = s.findSharedDatabase()
	for _, file := range s.files() {
		s.findEntries(file)
	}
	s.hasRinger = safefile.Exists(l.program(ringer)) || slices.ContainsFunc(ringerHooks, func(h hook) bool {
		return slices.ContainsFunc(s.usersEntries(h), entry.isOurs)
	})
	s.readDatabases(earlier)
	return s
}

// files returns the settings, each overriding those before it.
func (s *survey) files() []*settings.File {
	return slices.Concat([]*settings.File{s.user}, s.project, s.managed)
}

// trueIn returns the file that decides the value under keys, if that is true.
func trueIn(files []*settings.File, keys ...string) (decider *settings.File) {
	for _, file := range files {
		if value := file.Get(keys...); value != nil && value.Kind == jsontree.Scalar && value.Text == "true" {
			decider = file
		} else if value != nil {
			decider = nil
		}
	}
	return decider
}

// getenv returns a variable as a hook sees it.
func (s *survey) getenv(name string) string {
	switch name {
	case "HOME":
		return s.home
	case "CLAUDE_PROJECT_DIR":
		dir, _ := os.Getwd()
		return dir
	}
	return cmp.Or(s.user.Get("env").TextAt(name), os.Getenv(name))
}

// hookEnv returns the environment of a hook. It leaves out a project's, which may be a stranger's.
func (s *survey) hookEnv() []string {
	env := os.Environ()
	for _, variable := range s.user.Get("env").Members() {
		env = append(env, variable.Key+"="+variable.Text)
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
