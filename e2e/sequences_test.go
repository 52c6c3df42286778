package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand"
	"strings"
	"testing"
)

// The user's entries, which include a hook under each event that an install adds to.
const (
	usersHooks = `"hooks": {
    "UserPromptSubmit": [{"hooks": [{"type": "command", "command": "echo mine"}]}],
    "PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "echo before"}]}],
    "PostToolUse": [{"hooks": [{"type": "command", "command": "echo after"}]}]
  }`
	usersRules      = `"permissions": {"allow": ["Read"], "deny": ["Bash(rm *)"]}`
	usersStatusLine = `"statusLine": {"type": "command", "command": "echo status"}`
)

func someOf(random *rand.Rand, items ...string) (chosen []string) {
	for _, item := range items {
		if random.Intn(2) == 0 {
			chosen = append(chosen, item)
		}
	}
	return chosen
}

func TestRandomInstallsInTwoFoldersThatShareSettings(t *testing.T) {
	for seed := range 8 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewSource(int64(seed)))
			h := newHome(t)
			if seed%2 == 0 {
				namingDatabase("sync/alerts.db")(h)
			}
			members := append(someOf(random, usersHooks, usersRules, usersStatusLine), `"model": "opus"`)
			original := "{\n  " + strings.Join(members, ",\n  ") + "\n}\n"
			write(t, h.settings(), original)
			folders := []*home{h, h.sharingSettings()}

			for range 10 {
				folder, options := folders[random.Intn(2)], someOf(random, "--allow", "--status-line", "--with-ringer", "--no-hook")
				if random.Intn(3) == 0 {
					options = []string{"--uninstall"}
				}
				t.Log(folder.claudeDir, options)
				folder.install(options...)
				now := read(t, h.settings())
				if !json.Valid([]byte(now)) {
					t.Fatalf("not JSON:\n%s", now)
				}
				hasNoKeyTwice(t, json.NewDecoder(strings.NewReader(now)))
				contains(t, now, submatches(`("[^"]*")`, original)...)
			}
			for _, i := range random.Perm(2) {
				folders[i].install("--uninstall")
			}
			equal(t, "the settings in the end", read(t, h.settings()), original)
		})
	}
}

// hasNoKeyTwice reads one value of valid JSON.
func hasNoKeyTwice(t *testing.T, decoder *json.Decoder) {
	opening, _ := decoder.Token()
	if _, isContainer := opening.(json.Delim); !isContainer {
		return
	}
	seen := map[json.Token]bool{}
	for decoder.More() {
		if opening == json.Delim('{') {
			key, _ := decoder.Token()
			if seen[key] {
				t.Fatalf("the key %q is there twice", key)
			}
			seen[key] = true
		}
		hasNoKeyTwice(t, decoder)
	}
	decoder.Token()
}
