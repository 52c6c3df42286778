package survey

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/jsontree"
	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/settings"
)

// Surroundings bear on nudges, but are not the installer's to change.
type Surroundings struct {
	ProjectDirs   []string // where a project's settings were looked for
	HooksOff      []Switch // each stops our hook
	RulesVoid     Switch   // voids the user's permission rules
	Plugin        Switch   // enables the Python skill's plugin
	Sandbox       Switch
	SandboxExempt []string
}

// A Switch is a setting that is on, and where. The zero value is off.
type Switch struct{ Name, Place string }

func (s Switch) IsOn() bool { return s != Switch{} }

func (r reader) surroundings(entries []Entry) Surroundings {
	s := Surroundings{
		HooksOff:  r.hooksOff(entries),
		RulesVoid: switchIn(r.managed, "allowManagedPermissionRulesOnly"),
		Plugin:    r.plugin(),
		Sandbox:   switchIn(r.files(), "sandbox", "enabled"),
	}
	for _, file := range r.project {
		s.ProjectDirs = slices.Compact(append(s.ProjectDirs, filepath.Dir(file.Path)))
	}
	for _, file := range r.files() {
		s.SandboxExempt = append(s.SandboxExempt, file.Get("sandbox", "excludedCommands").Strings()...)
	}
	return s
}

func (r reader) hooksOff(entries []Entry) []Switch {
	switches := []Switch{r.envSwitch("CLAUDE_CODE_SIMPLE"), r.envSwitch("CLAUDE_CODE_SAFE_MODE")}
	isManagedHook := func(e Entry) bool { return e.Hook == layout.PromptHook && e.Scope == Managed }
	if slices.ContainsFunc(entries, isManagedHook) {
		// Of the settings, an administrator's own hook yields only to this.
		switches = append(switches, switchIn(r.managed, "disableAllHooks"))
	} else {
		switches = append(switches, switchIn(r.files(), "disableAllHooks"), switchIn(r.managed, "allowManagedHooksOnly"), r.pluginHooksOnly())
	}
	return slices.DeleteFunc(switches, func(s Switch) bool { return !s.IsOn() })
}

// envSwitch reads a variable as Claude Code does, which takes neither of its two from a project.
func (r reader) envSwitch(name string) Switch {
	switch strings.ToLower(strings.TrimSpace(r.getenv(name))) {
	case "1", "true", "yes", "on":
		file, _ := inForce(r.trustedFiles(), "env", name)
		return Switch{name, cmp.Or(file, "the environment")}
	}
	return Switch{}
}

func (r reader) pluginHooksOnly() Switch {
	const name = "strictPluginOnlyCustomization"
	if file, value := inForce(r.managed, name); slices.Contains(value.Strings(), "hooks") {
		return Switch{name, file}
	}
	return switchIn(r.managed, name)
}

func (r reader) plugin() Switch {
	for _, file := range r.files() {
		for _, member := range file.Get("enabledPlugins").Members() {
			if !strings.HasPrefix(member.Key, "clayworks-lite@") {
				continue
			}
			if plugin := switchIn(r.files(), "enabledPlugins", member.Key); plugin.IsOn() {
				return plugin
			}
		}
	}
	return Switch{}
}

// switchIn returns a switch named by the last key, if the value in force under keys is true.
func switchIn(files []*settings.File, keys ...string) Switch {
	file, value := inForce(files, keys...)
	if value == nil || value.Kind != jsontree.Scalar || value.Text != "true" {
		return Switch{}
	}
	return Switch{value.Key, file}
}

// inForce returns the last of files that has a value under keys, and that value.
func inForce(files []*settings.File, keys ...string) (path string, value *jsontree.Node) {
	for _, file := range files {
		if found := file.Get(keys...); found != nil {
			path, value = file.Path, found
		}
	}
	return path, value
}
