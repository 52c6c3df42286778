// Package e2e tests and times the programs as install.sh builds them.
package e2e

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// workDir holds what all tests share.
var workDir string

func TestMain(m *testing.M) {
	var err error
	if workDir, err = os.MkdirTemp("", "nudge-e2e-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(workDir)
	m.Run()
}

// A release is a copy of the source, and the archive that it packages, unpacked.
type release struct{ source, archive, unpacked string }

var (
	buildOnce sync.Once
	theBuild  release
)

// built builds on first use. Copying the source inside a test is also what
// tells go test's cache that the results depend on it.
func built(t testing.TB) release {
	t.Helper()
	buildOnce.Do(func() {
		source, out := filepath.Join(workDir, "source"), filepath.Join(workDir, "out")
		copyTree(t, "..", source)
		check(t, os.Mkdir(out, 0o755))
		cmd := exec.Command(filepath.Join(source, "install.sh"), "--package")
		cmd.Dir, cmd.Env = out, append(toolchainEnv(t), "HOME="+filepath.Join(workDir, "home"))
		succeed(t, cmd)
		archives, _ := filepath.Glob(filepath.Join(out, "*.tar.gz"))
		equal(t, "archives", len(archives), 1)
		succeed(t, exec.Command("tar", "-xzf", archives[0], "-C", out))
		theBuild = release{source, archives[0], strings.TrimSuffix(archives[0], ".tar.gz")}
	})
	if theBuild == (release{}) {
		t.Fatal("the build failed")
	}
	return theBuild
}

// toolchainEnv keeps Go's caches in use under a throw-away HOME, and has no CLAUDE_CONFIG_DIR.
func toolchainEnv(t testing.TB) (env []string) {
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "CLAUDE_") && !strings.HasPrefix(variable, "HOME=") {
			env = append(env, variable)
		}
	}
	names := []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOENV"}
	values := strings.Split(succeed(t, exec.Command("go", append([]string{"env"}, names...)...)), "\n")
	for i, name := range names {
		env = append(env, name+"="+values[i])
	}
	return env
}

func copyTree(t testing.TB, from, to string) {
	t.Helper()
	check(t, fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case !entry.Type().IsRegular() || entry.Name() == ".git":
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		write(t, filepath.Join(to, name), read(t, filepath.Join(from, name)))
		return os.Chmod(filepath.Join(to, name), info.Mode()|0o200)
	}))
}

// compilePeak returns a command that builds testdata/peak.c with cgo's compiler.
func compilePeak(output string, flags ...string) *exec.Cmd {
	return exec.Command("sh", append([]string{"-c", `$(go env CC) "$@" -o "$0" testdata/peak.c`, output}, flags...)...)
}

func linksStatically(t testing.TB) bool {
	return run(t, compilePeak(filepath.Join(t.TempDir(), "probe"), "-static")).Status == 0
}
