package main

import (
	"os"
	"regexp"
	"testing"
	"time"
)

// The e2e tests hold the installer to the entry in SKILL.md.
func TestLockWaitFitsInTheHooksTimeout(t *testing.T) {
	doc, err := os.ReadFile("../../SKILL.md")
	if err != nil {
		t.Fatal(err)
	}
	timeout, err := time.ParseDuration(string(regexp.MustCompile(`"timeout": (\d+)`).FindSubmatch(doc)[1]) + "s")
	// Opening and querying can each meet a lock.
	if err != nil || 2*lockWait >= timeout {
		t.Errorf("two waits of %v do not fit in %v (%v)", lockWait, timeout, err)
	}
}
