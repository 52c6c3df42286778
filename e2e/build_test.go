// Package e2e tests and times the programs as install.sh builds them.
package e2e

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"clayworks-lite-nudge/internal/shell"
)

// workDir holds what all tests share.
var workDir string

func TestMain(m *testing.M) {
	var err error
	if workDir, err = os.MkdirTemp("", "nudge-e2e-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(workDir)
	os.Chmod(workDir, 0o755) // Some tests run as another user.
	m.Run()
}

// A release is a copy of the source, and the archive that it packages, unpacked.
type release struct{ source, archive, unpacked string }

// once returns a function that makes something on first use, for all tests.
func once[T any](make func(testing.TB) T) func(testing.TB) T {
	var first sync.Once
	var made *T
	return func(t testing.TB) T {
		t.Helper()
		first.Do(func() {
			value := make(t)
			made = &value
		})
		if made == nil {
			t.Fatal("what this test shares with others could not be made")
		}
		return *made
	}
}

// Copying the source inside a test is what tells go test's cache that the results depend on it.
var source = once(func(t testing.TB) string {
	dir := filepath.Join(workDir, "source")
	copyTree(t, "..", dir)
	return dir
})

var built = once(func(t testing.TB) release { return pack(t, source(t), "") })

// pack runs install.sh --package in a source tree, with cc as the compiler unless it is "".
func pack(t testing.TB, source, cc string, args ...string) release {
	out, err := os.MkdirTemp(workDir, "out-")
	check(t, err)
	check(t, os.Chmod(out, 0o755))
	cmd := exec.Command(filepath.Join(source, "install.sh"), append(args, "--package")...)
	cmd.Dir, cmd.Env = out, append(toolchainEnv(t), "HOME="+filepath.Join(workDir, "home"))
	if cc != "" {
		cmd.Env = append(cmd.Env, "CC="+cc)
	}
	succeed(t, cmd)
	files := list(t, out)
	if len(files) != 2 {
		t.Fatalf("want an archive and its checksum, got %q", files)
	}
	archive := filepath.Join(out, files[0])
	equal(t, "checksum", read(t, archive+".sha256"), fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(read(t, archive))), files[0]))
	if unpacked, ok := strings.CutSuffix(archive, ".zip"); ok {
		succeed(t, exec.Command("unzip", "-q", archive, "-d", out))
		return release{source, archive, unpacked}
	}
	succeed(t, exec.Command("tar", "-xpzf", archive, "-C", out))
	return release{source, archive, strings.TrimSuffix(archive, ".tar.gz")}
}

// pathWithout returns a PATH setting with all of this machine's programs but claude and those named.
func pathWithout(t testing.TB, names ...string) string {
	bin, err := os.MkdirTemp(workDir, "bin-")
	check(t, err)
	check(t, os.Chmod(bin, 0o755))
	// The shell finds .sqliterc in the account's real home, whatever HOME says.
	if sqlite3, err := exec.LookPath("sqlite3"); err == nil && !slices.Contains(names, "sqlite3") {
		writeScript(t, filepath.Join(bin, "sqlite3"), "exec "+shell.Quote(sqlite3)+` -init /dev/null "$@"`)
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if name := entry.Name(); name != "claude" && !slices.Contains(names, name) {
				os.Symlink(filepath.Join(dir, name), filepath.Join(bin, name)) // The first of a name stays.
			}
		}
	}
	return "PATH=" + bin
}

var safePath = once(func(t testing.TB) string { return pathWithout(t) })

var realSettings = regexp.MustCompile(`^(CLAUDE_|CLAYWORKS_|GIT_|XDG_|HOME=|CDPATH=)`)

func goEnv(t testing.TB, name string) string {
	return strings.TrimSpace(succeed(t, exec.Command("go", "env", name)))
}

// toolchainEnv keeps Go's proxy and caches in use under a throw-away HOME.
func toolchainEnv(t testing.TB) (env []string) {
	for _, variable := range os.Environ() {
		if !realSettings.MatchString(variable) {
			env = append(env, variable)
		}
	}
	names := []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOENV"}
	values := strings.Split(succeed(t, exec.Command("go", append([]string{"env"}, names...)...)), "\n")
	for i, name := range names {
		env = append(env, name+"="+values[i])
	}
	return append(env, safePath(t))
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
