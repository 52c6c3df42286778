package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSettingsKeepTheirStyle(t *testing.T) {
	original := read(t, "testdata/settings.json")
	installed := strings.Replace(original, "            }\n        ],", `            },
            {
                "hooks": [
                    {
                        "type": "command",
                        "command": "`+ourHook+`",
                        "timeout": 5
                    }
                ]
            }
        ],`, 1)
	for name, restyle := range map[string]func(string) string{
		"four spaces":      func(text string) string { return text },
		"tabs":             strings.NewReplacer("    ", "\t").Replace,
		"BOM and CRLF":     func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		"no final newline": strings.TrimSpace,
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			write(t, h.settings(), restyle(original))
			h.install()
			equal(t, "installed", read(t, h.settings()), restyle(installed))
			equal(t, "backups", backups(t, h.backupStem()), []string{restyle(original)})
			equal(t, "second install", h.unchanged().Status, 0)
			h.install("--allow", "--with-ringer")
			h.install("--uninstall")
			equal(t, "uninstalled", read(t, h.settings()), restyle(original))
			equal(t, "number of backups", len(backups(t, h.backupStem())), 3)
		})
	}
}

func TestBlankSettings(t *testing.T) {
	h := newHome(t)
	for _, blank := range []string{"", " \r\n", "{}"} {
		write(t, h.settings(), blank)
		h.install()
		h.nudgeFires()
	}
}

func TestLinkedSettingsKeepLinkAndMode(t *testing.T) {
	h := newHome(t)
	target := filepath.Join(h.dir, "dotfiles", "claude.json")
	check(t, os.Mkdir(h.claudeDir, 0o755))
	check(t, os.Symlink("../dotfiles/claude.json", h.settings()))
	h.install()
	equal(t, "mode of a new file", mode(t, target), 0o600)

	check(t, os.Chmod(target, 0o640))
	h.install("--allow")
	contains(t, read(t, target), ourHook, "permissions")
	equal(t, "mode", mode(t, target), 0o640)
	equal(t, "dotfiles", list(t, filepath.Dir(target)), []string{"claude.json"})
	backup, _ := filepath.Glob(h.backupStem() + ".bak-*")
	equal(t, "mode of the backup", mode(t, backup[0]), 0o600)
}

func TestBadSettingsStopTheInstall(t *testing.T) {
	h := newHome(t)
	for text, cause := range map[string]string{
		"{\n  \"model\": \"opus\",\n}": "line 3, column 1: invalid character '}'",
		"{\n  // mine\n}":              "line 2, column 3: invalid character '/'",
		"\xff\xfe{\x00}\x00":           "UTF-8",
		`{"hooks": []}`:                "line 1, column 11: hooks must be an object, not an array",
	} {
		write(t, h.settings(), text)
		failsWith(t, h.unchanged(), h.settings(), cause, "nothing was changed")
	}
}
