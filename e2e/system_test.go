package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// A system is a release, and how its programs are run on this machine.
type system struct {
	release
	emulator   []string
	env        []string
	exe, drive string // what it puts after a program's name, and before a path
}

func (s system) command(program string, args ...string) *exec.Cmd {
	argv := slices.Concat(s.emulator, []string{program + s.exe}, args)
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = "/", append([]string{}, s.env...)
	return cmd
}

func (s system) newFolder(t testing.TB, name string) folder {
	t.Helper()
	f := folder{t, filepath.Join(tempDir(t), name)}
	check(t, os.Mkdir(f.dir, 0o755))
	check(t, os.Chmod(f.dir, 0o755)) // whatever the umask
	// Copied by another process: a file that this one is writing when a
	// parallel test forks cannot be run until that child has started.
	for _, program := range programs {
		succeed(t, exec.Command("cp", "-p", filepath.Join(s.unpacked, "bin", program+s.exe), f.dir))
	}
	return f
}
