//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

func ringerHome() (string, error) {
	home := cmp.Or(os.Getenv("RINGER_HOME"), "~/.ringer")
	if home != "~" && !strings.HasPrefix(home, "~/") {
		return home, nil
	}
	userHome, err := os.UserHomeDir()
	return userHome + home[1:], err
}

// runIsLive reports whether Ringer is at work already. Its file is only ever read.
func runIsLive(home string) bool {
	var runs map[string]json.RawMessage
	content, _ := os.ReadFile(filepath.Join(home, "active-runs.json"))
	json.Unmarshal(content, &runs) // A missing or damaged file names no runs.
	for _, entry := range runs {
		var run struct{ PID json.Number }
		json.Unmarshal(entry, &run)
		// To kill(2), zero and below are groups of processes.
		if pid, err := strconv.ParseInt(string(run.PID), 10, 32); err == nil && pid > 0 {
			if err := syscall.Kill(int(pid), 0); err == nil || err == syscall.EPERM {
				return true
			}
		}
	}
	return false
}
