package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/safefile"
)

var (
	complaint = regexp.MustCompile(`^- .*?settings\.json(?: › ([^:]*))?: `)
	// These mean that Claude Code drops one value. After any other complaint it drops the whole file.
	dropsOneValue = regexp.MustCompile(`ignored(\.|$)|was (skipped|removed)`)
)

// askClient relays what Claude Code makes of the user's settings, which only it can know.
func (r *review) askClient() {
	lines, err := r.doctor()
	if err != nil {
		say("skipped", "Claude Code was not asked whether it accepts %s: %v", r.word(r.user.Path), err)
		r.unchecked = append(r.unchecked, "the rest of the settings (Claude Code was not asked)")
		return
	}
	failuresBefore := r.failures
	for _, line := range lines {
		switch m := complaint.FindStringSubmatch(line); {
		case !strings.HasPrefix(line, "- "):
			say("", "%s", strings.TrimSpace(line))
		case m == nil || strings.Contains(m[0], "managed-settings") || dropsOneValue.MatchString(line) && !r.holdsOurEntry(m[1]):
			say("warning", "Claude Code says: %s", line[2:])
		default:
			r.fail("Claude Code rejects %s", line[2:])
		}
	}
	if r.failures == failuresBefore {
		say("ok", "Claude Code accepts %s", r.word(r.user.Path))
	}
	r.checked = append(r.checked, "the settings (by claude doctor)")
}

// holdsOurEntry reports whether the value at an address is, holds or is part of one of our entries.
func (r *review) holdsOurEntry(address string) bool {
	return slices.ContainsFunc(everyHook, func(h hook) bool {
		return slices.ContainsFunc(r.usersEntries(h), func(e entry) bool {
			return strings.HasPrefix(e.Address+".", address+".") || strings.HasPrefix(address, e.Address+".")
		})
	})
}

// doctor returns the lines that claude doctor prints under "Invalid settings".
// It is run on a copy in a scratch home, since it writes into its home.
func (r *review) doctor() (lines []string, err error) {
	claude, err := exec.LookPath("claude")
	if err != nil {
		return nil, errors.New("there is no claude on the PATH")
	}
	err = inScratch(r.claudeDir, func(home string) error {
		dir := filepath.Join(home, ".claude")
		copied := filepath.Join(dir, "settings.json")
		if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(copied, []byte(r.user.Text), 0o600)); err != nil {
			return err
		}
		env := []string{"PATH=" + os.Getenv("PATH"), "CLAUDE_CONFIG_DIR=" + dir, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"}
		for _, name := range []string{"HOME", "USERPROFILE", "TMPDIR", "TEMP"} {
			env = append(env, name+"="+home)
		}
		out, err := outputIn(dir, env, claude, "doctor")
		if err != nil {
			return err
		}
		out = strings.NewReplacer("\r", "", safefile.Resolve(copied), r.user.Path, copied, r.user.Path).Replace(out)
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
