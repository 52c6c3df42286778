//go:build unix

package main

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
	"os"
	"strconv"
	"strings"
	"time"
)

const (
	defaultCooldownSeconds = 900

	markerSuffix = ".pre-bash.nudged"
	// What Python's isoformat writes, and so what every version of it reads.
	markerLayout = "2006-01-02T15:04:05.000000-07:00"
)

// preBash reports whether to nudge before a Bash call, and if so starts the cooldown.
func preBash(p payload) bool {
	if !looksDelegable(string(p.ToolInput.Command)) {
		return false
	}
	home, err := ringerHome()
	if err != nil || runIsLive(home) {
		return false
	}
	state, err := lockState(home)
	if err != nil {
		return false
	}
	defer state.unlock()

	digest := sha256.Sum256([]byte(p.SessionID + "\x00pre-bash"))
	marker := hex.EncodeToString(digest[:]) + markerSuffix
	now := time.Now()
	// A time that is unreadable or in the future must not keep the hook quiet.
	last, err := time.Parse(time.RFC3339, strings.TrimSpace(string(state.read(marker))))
	if err == nil && !last.After(now) && now.Sub(last).Seconds() < cooldownSeconds() {
		return false
	}
	return state.write(marker, []byte(now.UTC().Format(markerLayout))) == nil
}

func cooldownSeconds() float64 {
	seconds, err := strconv.ParseFloat(strings.TrimSpace(os.Getenv("RINGER_NUDGE_COOLDOWN_SECONDS")), 64)
	if err != nil || math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return defaultCooldownSeconds
	}
	return seconds
}
