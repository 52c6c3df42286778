package safefile

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// ScratchPrefix shows a temporary name to be ours. It starts that of each scratch folder, install.sh's too.
const ScratchPrefix = "clayworks-lite-nudge.tmp-"

// tempPrefix is the same for a file and its backups, whose own names never come again.
func tempPrefix(path string) string {
	name, _, _ := strings.Cut(filepath.Base(path), ".bak-")
	return "." + name + "." + ScratchPrefix
}

// TempPattern puts this process's id in a temporary name, which lets Sweep tell a leftover.
func TempPattern(prefix string) string { return fmt.Sprintf("%s%d-*", prefix, os.Getpid()) }

// afterPrefix matches the rest of a temporary name: a process id, and one more part.
var afterPrefix = regexp.MustCompile(`^(\d+)-[^-]+$`)

// Sweep removes what runs that were killed left in dir: a temporary name with the id of no process.
func Sweep(dir, prefix string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		rest, hasPrefix := strings.CutPrefix(entry.Name(), prefix)
		if m := afterPrefix.FindStringSubmatch(rest); hasPrefix && m != nil {
			if pid, err := strconv.ParseInt(m[1], 10, 32); err == nil && !isRunning(int(pid)) {
				os.RemoveAll(filepath.Join(dir, entry.Name()))
			}
		}
	}
}

// SweepBeside removes what killed runs left of a Replace or Link to path.
func SweepBeside(path string) { Sweep(filepath.Dir(path), tempPrefix(path)) }
