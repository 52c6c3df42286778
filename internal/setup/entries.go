package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/hookcmd"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
)

// An entry is a command in some settings that calls a hook's program or its Python original.
type entry struct {
	settings.Entry
	hookcmd.Call
	file  *settings.File
	plain bool   // it holds nothing of the user's own, so it may be replaced
	fault string // why it does not bring this install's nudges; "" if nothing says so
}

func (e entry) isOurs() bool  { return e.plain && !e.Python }
func (e entry) isSound() bool { return e.fault == "" }

func (s *survey) isManaged(e entry) bool { return slices.Contains(s.managed, e.file) }

func (s *survey) usersEntries(h hook) []entry {
	return slices.DeleteFunc(slices.Clone(s.entries[h]), func(e entry) bool { return e.file != s.user })
}

func (s *survey) findEntries(file *settings.File) {
	for _, found := range file.Entries() {
		for _, h := range everyHook {
			if found.Event == h.event {
				if e, ok := s.read(h, found); ok {
					e.file, e.fault = file, s.judge(h, e)
					s.entries[h] = append(s.entries[h], e)
				}
			}
		}
	}
}

// read reports whether found concerns h. Another tool's check_alerts is told from ours by its folder.
func (s *survey) read(h hook, found settings.Entry) (e entry, ok bool) {
	core := strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(found.Command, orExit1), h.suffix), unlessScripted)
	call, ok := hookcmd.Find(core, h.program, s.getenv)
	if call.Path != "" && filepath.Base(call.Path) == call.Path {
		call.Path, _ = exec.LookPath(call.Path)
	}
	if call.Path != "" {
		call.Path = programFile(call.Path)
	}
	inSkill := hookcmd.Mentions(core, skill)
	e = entry{Entry: found, Call: call, plain: call.Alone && call.Args == h.arg && (inSkill || call.Python)}
	if h == statusLine && !strings.HasSuffix(found.Command, h.suffix) {
		e.plain = false
	}
	return e, ok && (inSkill || h.program == ringer || call.Path != "" && safefile.Same(call.Path, s.program(h.program)))
}

// judge is the one place that says what is wrong with an entry.
func (s *survey) judge(h hook, e entry) (fault string) {
	if !e.plain && hookShell != "" {
		if _, err := output(nil, hookShell, "-n", "-c", e.Command); err != nil {
			return "the shell cannot read it: " + err.Error()
		}
	}
	_, missing := os.Stat(e.Path)
	switch {
	case e.plain && e.Python:
		return "it still runs the Python script"
	case e.MutedBy != "":
		return `its "` + e.MutedBy + `" key keeps it from Claude`
	case e.Discarded:
		return "its output is thrown away"
	case !covers(e.Matcher, h.matcher):
		return "its matcher " + e.Matcher + " does not cover " + h.matcher
	case !strings.Contains(e.Command, h.arg):
		return "it lacks the argument " + h.arg
	case e.Path == "":
		return ""
	case !filepath.IsAbs(e.Path):
		return "sh reads that as " + e.Path + ", in whatever folder Claude Code starts in"
	case safefile.Same(e.Path, s.program(h.program)): // Whether that is installed is a check of its own.
		return ""
	case missing != nil:
		return "there is no file " + e.Path
	case e.plain && h.program == ringer:
		return "it runs another copy"
	case h.program != ringer && !safefile.Same(s.databaseOf(e), s.database()):
		return "it reads other alerts, in " + s.databaseOf(e)
	}
	return ""
}

var toolList = regexp.MustCompile(`^[\w|, -]+$`)

// covers reads a matcher as Claude Code does: as everything, a list of tools, or a pattern.
func covers(matcher, tools string) bool {
	if tools == "" || matcher == "*" {
		return true
	}
	if toolList.MatchString(matcher) {
		matcher = "^(" + strings.NewReplacer(",", "|", " ", "").Replace(matcher) + ")$"
	}
	return !slices.ContainsFunc(strings.Split(tools, "|"), func(tool string) bool {
		matched, _ := regexp.MatchString(matcher, tool)
		return !matched
	})
}
