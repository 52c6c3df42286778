package review

import (
	"cmp"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
	"clayworks-lite-nudge/internal/setup/survey"
)

func (r *review) hooks() {
	r.hook(layout.PromptHook, !r.HookIsOptional)
	r.hook(layout.StatusLine, false)
	r.hook(layout.AwkStatusLine, false)
	if r.s.HasRinger {
		for _, h := range layout.RingerHooks {
			r.hook(h, !r.HookIsOptional)
		}
	}
	r.Checked = append(r.Checked, "the hooks")
}

func (r *review) hook(h layout.Hook, required bool) {
	var working, delivering []string
	for _, e := range r.s.Entries {
		if e.Hook != h || e.Fault == "" && slices.Contains(working, e.Command) { // Claude Code runs equal commands once.
			continue
		}
		about := h.Title + " " + layout.Abridged(e.Command) + " in " + r.s.ShellWord(e.File)
		switch blocks := r.whyItBlocks(e); {
		case h.Event == settings.StatusLine && e.Scope != survey.User: // statusLine names any that overrides the user's.
		case blocks != "":
			r.fail("%s can block Claude, because %s; correct or remove it", about, blocks)
		case e.Kind == survey.AnotherInstalls:
			r.anotherInstalls(e, about)
		case e.Kind == survey.UsersOwn && e.Fault != "":
			r.say("note", "%s is your own, and brings none of this install's nudges: %s", about, e.Fault)
		case e.Scope == survey.Project || e.Scope == survey.Managed && len(working) > 0:
			r.say("warning", "%s also has a %s for %s, so a nudge may arrive twice; remove it: %s", e.File, h.Title, h.Program, e.Command)
		case e.Fault != "":
			r.fail("%s: %s; %s", about, e.Fault, r.installAgain())
		default:
			working = append(working, e.Command)
			if r.delivers(e) {
				delivering = append(delivering, e.Command)
			}
		}
	}
	if len(working) == 0 && required {
		r.fail("no %s in %s works for this install; %s", h.Title, r.s.ShellWord(r.s.SettingsFile()), r.installAgain())
	} else if len(delivering) > 1 {
		r.fail("%d %ss run %s; keep one of: %s", len(delivering), h.Title, h.Program, strings.Join(delivering, ", "))
	}
	if h == layout.PromptHook {
		r.Wired = len(delivering) > 0
	}
}

// anotherInstalls reviews an entry that belongs to another install.
func (r *review) anotherInstalls(e survey.Entry, about string) {
	isStatusLine, harm := e.Event == settings.StatusLine, cmp.Or(e.Fault, "a nudge may arrive twice")
	switch {
	case isStatusLine && e.Fault == "":
		r.say("note", "%s is another install's, so it was left alone; it shows the same alerts", about)
	case e.Scope != survey.User: // Seen from the home, a project's settings are those of ~/.claude, which needs its hook.
		r.say("note", "%s is another install's, so it was left alone: %s", about, harm)
	default:
		var option string
		if isStatusLine {
			option = " --status-line"
		}
		if r.keepsThisInstaller() {
			r.say("warning", deleteAdvice+"run this, adding --allow if you had it:", about, harm)
			r.list(r.s.SetupCommand() + option)
		} else {
			r.say("warning", deleteAdvice+"%s, adding --allow if you had it", about, harm, r.installAgain()+option)
		}
	}
}

const deleteAdvice = "%s is another install's: %s; re-add any of that install's pending nudges that you want here and lack. " +
	"Unless something else uses that settings file, delete the entry and "

// whyItBlocks knows two ways to exit 2, and looks for them in the hooks that an install does not repair.
func (r *review) whyItBlocks(e survey.Entry) string {
	if e.Event == settings.StatusLine || e.Kind == survey.PythonScripts && e.Scope == survey.User {
		return ""
	}
	if e.Python && e.Path != "" && !safefile.Exists(e.Path) {
		return "it runs a deleted script: there is no file " + e.Path
	}
	if e.Kind == survey.UsersOwn && layout.HookShell != "" {
		_, err := output(nil, layout.HookShell, "-n", "-c", e.Command)
		if err != nil && !r.cutShort("that the shell can read your own "+e.Hook.Title, err) {
			return "the shell cannot read it: " + err.Error()
		}
	}
	return ""
}

// delivers reports whether an entry with no fault is written so as to pass on what its program prints. It also
// runs the command, if that changes no data: never the user's own, nor before the database is settled.
func (r *review) delivers(e survey.Entry) bool {
	title, command := e.Hook.Title, layout.Abridged(e.Command)
	db := r.s.DatabaseAt(r.s.LiveDatabase)
	switch {
	case e.IsUnclear():
		r.say("note", "%s %s is your own, and only running it could tell whether it passes a nudge on", title, command)
		r.Unchecked = append(r.Unchecked, "your own "+title)
		return false
	case !r.DryRun && !safefile.Exists(e.Path):
		r.fail("%s %s: there is no file %s; install again", title, command, e.Path)
	case e.Kind == survey.UsersOwn:
		r.say("ok", "%s: %s (your own command, so read but not run)", title, command)
		r.Unchecked = append(r.Unchecked, "that your own "+title+" runs")
	case r.DryRun || layout.HookShell == "" || db == nil || db.Err != nil:
		r.say("ok", "%s: %s (read but not run)", title, command)
	default:
		if _, err := output(r.s.HookEnv, layout.HookShell, "-c", e.Command); err == nil {
			r.say("ok", "%s: %s", title, command)
		} else if !r.cutShort("that the "+title+" runs", err) {
			r.fail("%s %s: %v", title, command, err)
		}
	}
	return true
}
