package e2e

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// hasNotices wants an archive to carry the licences of what is linked in, the C library's being known by a phrase.
func hasNotices(t *testing.T, r release, libraryPhrase string) {
	t.Helper()
	contains(t, read(t, filepath.Join(r.unpacked, "licenses/go-sqlite3.txt")), "Yasuhiro Matsumoto")
	contains(t, read(t, filepath.Join(r.unpacked, "licenses/go.txt")), "The Go Authors")
	if _, err := exec.LookPath("dpkg"); err == nil && runtime.GOOS == "linux" {
		contains(t, read(t, filepath.Join(r.unpacked, "licenses/c-library.txt")), libraryPhrase)
	}
}

func TestArchiveForThisSystem(t *testing.T) {
	system := strings.ToLower(succeed(t, exec.Command("sh", "-c", `printf %s-%s "$(uname -s)" "$(uname -m)"`)))
	equal(t, "name", filepath.Base(built(t).archive), "clayworks-lite-nudge-"+system+".tar.gz")
	equal(t, "changelog", read(t, filepath.Join(built(t).unpacked, "CHANGELOG.md")), read(t, "../CHANGELOG.md"))
	equal(t, "an archive packaged again", list(t, pack(t, built(t).unpacked, "").unpacked), list(t, built(t).unpacked))
	t.Run("notices", func(t *testing.T) {
		if runtime.GOOS == "linux" {
			needGCC(t) // Another compiler may bring its own C library.
		}
		hasNotices(t, built(t), "GNU LESSER GENERAL PUBLIC LICENSE")
	})
}

func TestWrongTargetOrCompilerIsNamed(t *testing.T) {
	h := newHome(t)
	failsWith(t, h.try("--package", "--target", "linux/arm64"), "needs the source")
	h.fromSource(source(t))
	failsWith(t, h.try("--package", "--target", "plan9/386"), "'plan9/386' is not one of", "windows/amd64")
	failsWith(t, h.try("--package", "--target"), "is not one of")
	failsWith(t, h.try("--package", "--target=linux/arm64", "--dryrun"), "--dryrun")
	for target, compiler := range map[string]string{"linux/arm64": "aarch64-linux-gnu-gcc", "windows/amd64": "mingw", "darwin/arm64": "Mac"} {
		bothMacs := runtime.GOOS == "darwin" && target == "darwin/arm64" // Apple's compiler builds for either CPU.
		if target != runtime.GOOS+"/"+runtime.GOARCH && !bothMacs {
			failsWith(t, h.try("--package", "--target", target), "cannot build for "+target, compiler)
		}
	}
	equal(t, "archives", h.sh("find . -name 'clayworks-*'"), "")
}

func TestMusl(t *testing.T) {
	need(t, "musl-gcc")
	t.Parallel()
	musl := pack(t, source(t), "musl-gcc")
	hasNotices(t, musl, "Rich Felker")
	playCases(t, system{release: musl}, nil)
	t.Run("install", func(t *testing.T) {
		h := newHome(t)
		h.installer = filepath.Join(musl.unpacked, "install.sh")
		h.install()
		h.nudgeFires()
		h.verifies(0)
		equal(t, "glibc is linked in", strings.Contains(read(t, h.skill("scripts/check_alerts")), "GLIBC_TUNABLES"), false)
	})
}

func TestARMUnderQemu(t *testing.T) {
	need(t, "aarch64-linux-gnu-gcc")
	need(t, "qemu-aarch64")
	t.Parallel()
	arm := pack(t, source(t), "aarch64-linux-gnu-gcc", "--target", "linux/arm64")
	equal(t, "name", filepath.Base(arm.archive), "clayworks-lite-nudge-linux-aarch64.tar.gz")
	hasNotices(t, arm, "GNU LESSER GENERAL PUBLIC LICENSE")
	playCases(t, system{release: arm, emulator: []string{"qemu-aarch64"}}, nil)
}
