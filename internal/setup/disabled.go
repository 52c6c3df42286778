package main

import (
	"fmt"
	"path/filepath"

	"clayworks-lite-nudge/internal/setup/settings"
)

const managedName = "managed-settings.json"

// Other files that can switch hooks off: those of the project in the working
// directory, and an administrator's on Linux and macOS.
var overridingSettings = []string{
	".claude/settings.json",
	".claude/settings.local.json",
	"/etc/claude-code/" + managedName,
	"/Library/Application Support/ClaudeCode/" + managedName,
}

func (j job) verifyHooksEnabled(file *settings.File) error {
	if err := hooksEnabled(j.settingsFile(), file); err != nil {
		return err
	}
	for _, path := range overridingSettings {
		path, _ = filepath.Abs(path)
		if other, err := settings.Load(path); err == nil {
			if err := hooksEnabled(path, other); err != nil {
				return err
			}
		}
	}
	say("ok", "hooks are not disabled")
	return nil
}

func hooksEnabled(path string, file *settings.File) error {
	if file.IsTrue("disableAllHooks") {
		return fmt.Errorf("disableAllHooks is true in %s, so no nudge fires", path)
	}
	if filepath.Base(path) == managedName && file.IsTrue("allowManagedHooksOnly") {
		return fmt.Errorf("allowManagedHooksOnly is true in %s, so no nudge fires", path)
	}
	return nil
}
