package review

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
	"clayworks-lite-nudge/internal/setup/survey"
)

const offline = "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"

var (
	complaint = regexp.MustCompile(`^- .*?settings\.json(?: › ([^:]*))?: `)
	// These mean that Claude Code drops one value. After any other complaint it drops the whole file.
	dropsOneValue = regexp.MustCompile(`ignored(\.|$)|was (skipped|removed)`)
	// Variables that steer Claude Code, or whose names suggest a credential. A version manager's shim needs the rest.
	withheld = regexp.MustCompile(`(?i)^(ANTHROPIC|CLAUDE|AWS)|^\w*(KEY|TOKEN|SECRET|PASSW|CREDENTIAL)`)
)

// askClient relays what Claude Code makes of the user's settings, which only it can know.
func (r *review) askClient() {
	name := r.s.ShellWord(r.s.SettingsFile())
	lines, err := doctor(r.s)
	if r.cutShort("the rest of the settings, by claude doctor", err) {
		return
	}
	if err != nil {
		r.say("skipped", "Claude Code was not asked whether it accepts %s: %v", name, err)
		r.Unchecked = append(r.Unchecked, "the rest of the settings (Claude Code was not asked)")
		return
	}
	failuresBefore := r.Failures
	for _, line := range lines {
		switch m := complaint.FindStringSubmatch(line); {
		case !strings.HasPrefix(line, "- "):
			r.list(strings.TrimSpace(line))
		case m == nil || strings.Contains(m[0], "managed-settings") || dropsOneValue.MatchString(line) && !r.holdsOurEntry(m[1]):
			r.say("warning", "Claude Code says: %s", line[2:])
		default:
			r.fail("Claude Code rejects %s", line[2:])
		}
	}
	if r.Failures == failuresBefore {
		r.say("ok", "Claude Code accepts %s", name)
	}
	r.Checked = append(r.Checked, "the settings (by claude doctor)")
}

// holdsOurEntry reports whether the value at an address is, holds or is part of an entry that we count on.
func (r *review) holdsOurEntry(address string) bool {
	return slices.ContainsFunc(r.s.Entries, func(e survey.Entry) bool {
		overlaps := strings.HasPrefix(e.Address+".", address+".") || strings.HasPrefix(address, e.Address+".")
		return overlaps && e.Scope == survey.User && e.Fault == ""
	})
}

// doctor returns the lines that claude doctor prints under "Invalid settings". It writes into its Claude folder, and
// goes online with any credential, so it gets a scratch folder and none. It keeps the real HOME for shims and the keychain.
func doctor(s survey.Survey) (lines []string, err error) {
	claude, err := exec.LookPath("claude")
	if err != nil {
		return nil, errors.New("there is no claude on the PATH")
	}
	if s.SettingsErr != nil {
		return nil, errors.New("the file cannot be read")
	}
	file := settings.Parse(s.SettingsFile(), s.Settings)
	file.BlankEnv(offline)
	err = inScratch(s.ClaudeDir, func(ctx context.Context, dir string) error {
		copied := filepath.Join(dir, "settings.json")
		if err := os.WriteFile(copied, []byte(file.String()), 0o600); err != nil {
			return err
		}
		env := slices.DeleteFunc(os.Environ(), withheld.MatchString)
		env = append(env, "CLAUDE_CONFIG_DIR="+dir, offline+"=1", "npm_config_logs_dir="+dir)
		out, err := outputIn(ctx, dir, env, claude, "doctor")
		if err != nil {
			return err
		}
		out = strings.NewReplacer("\r", "", safefile.Resolve(copied), file.Path, copied, file.Path).Replace(out)
		_, section, found := strings.Cut(out, "Invalid settings\n")
		if !found && !strings.Contains(out, "Claude Code doctor") {
			return errors.New("its doctor gave no report; it may be too old")
		}
		section, _, _ = strings.Cut(section, "\n\n")
		lines = strings.FieldsFunc(section, func(r rune) bool { return r == '\n' })
		return nil
	})
	return lines, err
}
