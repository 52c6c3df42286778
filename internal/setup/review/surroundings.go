package review

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/jsontree"
	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/shell"
)

// surroundings reviews what bears on nudges but is not the installer's to change.
func (r *review) surroundings() {
	s := r.s
	for _, dir := range s.ProjectDirs {
		r.say("ok", "looked in %s for project settings; those of other projects were not read", s.ShellWord(dir))
	}
	for _, off := range s.HooksOff {
		r.fail("%s is on in %s, so no nudge fires until it is turned off", off.Name, off.Place)
	}
	if len(s.HooksOff) == 0 {
		r.say("ok", "hooks are not disabled by a known switch; a policy from a server, MDM or the registry cannot be seen")
	}
	r.Checked = append(r.Checked, "the known off switches")

	if s.RulesVoid.IsOn() && s.HasAllowRule() {
		r.say("warning", "%s is on in %s, so the rules of --allow are void, and Claude still asks", s.RulesVoid.Name, s.RulesVoid.Place)
	}
	if !safefile.Same(s.ClientsDir(), s.ClaudeDir) {
		r.otherClaudeFolder()
	}
	if s.Plugin.IsOn() {
		r.say("warning", "the Python plugin is enabled in %s and has its own hook and skill, so a nudge may arrive twice, or be stored "+
			"where only it looks. This stops that, but turns off its other skills too:", s.ShellWord(s.Plugin.Place))
		r.list("claude plugin disable " + shell.Quote(s.Plugin.Name))
	}
	if s.Sandbox.IsOn() {
		r.sandbox()
	}
	for _, tool := range layout.WantedTools {
		if _, err := exec.LookPath(tool.Name); err != nil {
			r.say("warning", "there is no %s on the PATH, so %s", tool.Name, tool.Without)
		}
	}
}

func (r *review) otherClaudeFolder() {
	ours, clients := r.s.ShellWord(r.s.ClaudeDir), r.s.ShellWord(r.s.ClientsDir())
	const mismatch = "CLAUDE_CONFIG_DIR has Claude Code use %s here, not %s. "
	switch {
	case os.Getenv("CLAUDE_CONFIG_DIR") == "":
		r.say("note", "Claude Code uses this folder only when it is started with CLAUDE_CONFIG_DIR=%s", ours)
	case r.keepsThisInstaller():
		r.say("warning", mismatch+"Install there, or add --verify if you have:", clients, ours)
		r.list(r.s.SetupCommand() + " --claude-dir " + clients)
	default:
		r.say("warning", mismatch+"Unless you have installed there, install again with --claude-dir %s", clients, ours, clients)
	}
}

func (r *review) sandbox() {
	var missing []string
	for _, word := range append(r.s.Spellings("add_alert"), r.s.Spellings("ack_alert")...) {
		if !slices.ContainsFunc(r.s.SandboxExempt, func(pattern string) bool { return exempts(pattern, word) }) {
			missing = append(missing, jsontree.Quote(word+" *"))
		}
	}
	if len(missing) > 0 {
		r.say("warning", "the Bash sandbox is on in %s, and keeps Claude from setting or dismissing nudges; in %s, add to sandbox.excludedCommands: %s",
			r.s.Sandbox.Place, r.s.ShellWord(r.s.SettingsFile()), strings.Join(missing, ", "))
	}
}

// exempts reports whether an item of excludedCommands covers a program with any arguments.
func exempts(pattern, word string) bool {
	parts := strings.Split(strings.Replace(pattern, ":*", " *", 1), "*")
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	matched, _ := regexp.MatchString("^"+strings.Join(parts, ".*")+"$", word+" x")
	return matched
}
