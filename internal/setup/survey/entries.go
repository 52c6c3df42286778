package survey

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/hookcmd"
	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
)

// A Kind says whose an entry is. Until it is shown to be another's, it is the user's own.
type Kind int

const (
	UsersOwn        Kind = iota
	ThisInstalls         // nothing but a call of this install's program; the installer may change it
	PythonScripts        // nothing but a call of the script that the program replaces; an install replaces it
	AnotherInstalls      // nothing but a call of either, in another install
)

// A Scope says whose settings hold an entry.
type Scope int

const (
	User Scope = iota
	Project
	Managed
)

// An Entry is a command in some settings that calls one of our programs or its Python original.
type Entry struct {
	settings.Entry
	hookcmd.Call
	Program  string
	Hook     layout.Hook // zero under an event that we do not use the program for
	File     string
	Scope    Scope
	Kind     Kind
	Database string // the alerts that it reads, if Path is known
	Fault    string // why it does not bring this install's nudges; "" if nothing says so
}

// IsOursToRemove reports whether e is this install's, in the only settings that the installer edits.
func (e Entry) IsOursToRemove() bool { return e.Kind == ThisInstalls && e.Scope == User }

// InUserSettings returns the entries for h in the user's settings, of any Kind.
func (s Survey) InUserSettings(h layout.Hook) []Entry {
	return slices.DeleteFunc(slices.Clone(s.Entries), func(e Entry) bool { return e.Hook != h || e.Scope != User })
}

// HasWorking reports whether the user's settings have an entry for h with no fault.
func (s Survey) HasWorking(h layout.Hook) bool {
	return slices.ContainsFunc(s.InUserSettings(h), func(e Entry) bool { return e.Fault == "" })
}

func (r reader) entries() (entries []Entry) {
	for scope, files := range [][]*settings.File{User: {r.user}, Project: r.project, Managed: r.managed} {
		for _, file := range files {
			for _, found := range file.Entries {
				for _, program := range []string{layout.PromptHook.Program, layout.StatusScript, layout.Ringer} {
					if e, ok := r.classify(found, program); ok {
						e.File, e.Scope = file.Path, Scope(scope)
						entries = append(entries, e)
					}
				}
			}
		}
	}
	return entries
}

// classify reports whether found calls program. Another tool's check_alerts is told from ours by its folder.
func (r reader) classify(found settings.Entry, program string) (e Entry, ok bool) {
	e = Entry{Entry: found, Program: program}
	for _, h := range layout.EveryHook {
		if h.Event == found.Event && h.Program == program {
			e.Hook = h
		}
	}
	command := layout.WithoutVariations(found.Command)
	command = strings.TrimSuffix(command, e.Hook.Suffix)
	if e.Call, ok = hookcmd.Find(command, program, r.getenv); !ok {
		return e, false
	}
	if e.Path != "" && filepath.Base(e.Path) == e.Path {
		e.Path, _ = exec.LookPath(e.Path)
	}
	if e.Path != "" {
		e.Path = layout.ProgramFile(e.Path)
		e.Database = r.databaseOf(e)
	}
	e.Kind = r.kindOf(e)
	e.Fault = r.faultOf(e)
	return e, hookcmd.Mentions(command, layout.Skill) || program == layout.Ringer || r.IsProgram(e.Path, program)
}

func (r reader) kindOf(e Entry) Kind {
	// Bad quoting can keep the shell from the file that was plainly meant.
	meant := r.WithHome(e.Path + e.CutOff)
	switch {
	case e.Hook == layout.Hook{} || !e.Alone || e.Args != e.Hook.Arg:
		return UsersOwn
	case e.Hook == layout.AwkStatusLine && !strings.HasSuffix(e.Command, e.Hook.Suffix):
		return UsersOwn
	case e.Python && r.isInAnotherClaudeFolder(meant):
		return AnotherInstalls
	case e.Python:
		return PythonScripts
	case !hookcmd.Mentions(e.Command, layout.Skill): // a link or copy that the user made
		return UsersOwn
	case r.IsProgram(meant, e.Program):
		return ThisInstalls
	}
	return AnotherInstalls
}

// isInAnotherClaudeFolder tells a second profile's script from one in a checkout, by the settings above it.
func (r reader) isInAnotherClaudeFolder(script string) bool {
	other := layout.Layout{ClaudeDir: filepath.Join(script, "../../../..")}
	return other.Scripts() == filepath.Dir(script) && safefile.Exists(other.SettingsFile()) &&
		!safefile.Same(other.Scripts(), r.Scripts())
}

// faultOf says what can be seen to be wrong with an entry, without running it.
func (r reader) faultOf(e Entry) string {
	_, missing := os.Stat(e.Path)
	switch {
	case e.Kind == PythonScripts:
		return "it still runs the Python script"
	case e.Interpreted && !e.Python && e.Program != layout.StatusScript:
		return "it hands a compiled program to an interpreter"
	case e.MutedBy != "":
		return `its "` + e.MutedBy + `" key keeps it from Claude`
	case e.Output == hookcmd.Diverted:
		return "its output is thrown away or sent to a file"
	case !e.Covers(e.Hook.Matcher):
		return "its matcher " + e.Matcher + " does not cover " + e.Hook.Matcher
	case !strings.Contains(e.Command, e.Hook.Arg):
		return "it lacks the argument " + e.Hook.Arg
	case e.Path == "":
		return ""
	case !filepath.IsAbs(e.Path):
		return "sh reads that as " + e.Path + ", in whatever folder Claude Code starts in"
	case r.IsProgram(e.Path, e.Program): // Whether that is installed is a check of its own.
		return ""
	case missing != nil || e.CutOff != "":
		return "there is no file " + e.Path
	case e.Program != layout.Ringer && !safefile.Same(e.Database, r.Database()) && !safefile.Same(e.Database, r.live):
		return "it reads other alerts, in " + e.Database
	}
	return ""
}
