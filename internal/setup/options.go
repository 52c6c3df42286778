package main

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
)

//go:embed usage.txt
var usage string

// uninstallIsWhole has a twin in install.sh, which may hand over to an earlier installer.
const uninstallIsWhole = `--uninstall alone removes everything but the alerts; to turn off one part, see "Options" in docs/install.md`

type options struct {
	action    string // such as "--verify"; "" to install
	claudeDir string

	dryRun, noHook, allow, statusLine, withRinger bool
}

func parseOptions(args []string) (o options, err error) {
	switches := map[string]*bool{"--dry-run": &o.dryRun, "--no-hook": &o.noHook, "--allow": &o.allow,
		"--status-line": &o.statusLine, "--with-ringer": &o.withRinger}
	var target string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		name, value, attached := strings.Cut(arg, "=")
		if !attached && (name == "--claude-dir" || name == "--target") && i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
			i++
			value = args[i]
		}
		switch {
		case switches[arg] != nil:
			*switches[arg] = true
		case name == "--claude-dir" && value == "":
			return o, errors.New("no Claude folder: --claude-dir needs a folder")
		case name == "--claude-dir":
			o.claudeDir = value
		case name == "--target":
			target = arg
		case arg == "--help" || arg == "-h":
			return options{action: "--help"}, nil
		case !slices.Contains([]string{"--verify", "--uninstall", "--package", "--version"}, arg):
			return o, fmt.Errorf("unknown option '%s'; see --help", arg)
		case o.action != "" && o.action != arg:
			return o, fmt.Errorf("%s and %s cannot be combined", o.action, arg)
		default:
			o.action = arg
		}
	}
	if target != "" && o.action != "--package" {
		return o, errors.New("--target goes with --package")
	}
	for _, part := range []string{"--allow", "--status-line", "--with-ringer", "--no-hook"} {
		if o.action == "--uninstall" && *switches[part] {
			return o, fmt.Errorf("--uninstall and %s cannot be combined: %s", part, uninstallIsWhole)
		}
	}
	return o, nil
}
