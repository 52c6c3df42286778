package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestOldGoIsNamed(t *testing.T) {
	// Without the .0, Go 1.21 would ask for a toolchain that does not exist.
	needed := "Go " + found(t, `(?m)^go (.*)\.0$`, read(t, "../go.mod")) + " or later"
	reports := func(version string) setup {
		return func(t *testing.T, h *home) {
			h.fromSource(source(t)).withScript("go", `[ "$1" != version ] || echo go version `+version+` linux/amd64`)
			failsWith(t, h.unchanged(), version, needed, "https://go.dev/dl")
		}
	}
	trySetups(t, map[string]setup{
		"one digit":    reports("go1.9.7"),
		"just too old": reports("go1.21.13"),
		"a prerelease": reports("go1.21rc2"),
		"Debian 12's": func(t *testing.T, h *home) {
			const debian = "/usr/lib/go-1.19/bin/go"
			need(t, debian)
			h.fromSource(source(t)).withScript("go", "exec "+debian+` "$@"`)
			failsWith(t, h.unchanged(), "go1.19", needed, "https://go.dev/dl")
		},
	})
}

func TestGoThatDoesNotStartIsQuotedOnce(t *testing.T) {
	h := newHome(t).fromSource(source(t))
	h.withScript("go", "echo No version is set for command go >&2; exit 126")
	equal(t, "result", h.unchanged(), result{Stderr: "install.sh: go does not start: No version is set for command go\n", Status: 1})
}

// These are settings for people's own projects. Each would break the build, or change the programs.
var foreignGoSettings = []string{
	"GOFLAGS=-mod=vendor -tags=libsqlite3", "GO111MODULE=off", "GOWORK=/no/go.work", "GOTOOLCHAIN=go1.21.0", "GOOS=plan9", "GOARCH=wasm",
	"GOAMD64=v4", "GOEXPERIMENT=fieldtrack", "GOTMPDIR=/no/folder", "GO_EXTLINK_ENABLED=0",
	"CGO_ENABLED=0", "CGO_CFLAGS=-no-such-flag", "CGO_CPPFLAGS=-no-such-flag", "CGO_LDFLAGS=-lnothing",
}

// withSavedGoSettings adds to a copy of what 'go env -w' has saved, which may name the only proxy in reach.
func (h *home) withSavedGoSettings(settings ...string) {
	saved := h.sh(`cat "$GOENV" 2>/dev/null || true`)
	write(h.T, filepath.Join(h.dir, "go.env"), saved+"\n"+strings.Join(settings, "\n")+"\n")
	h.env = append(h.env, "GOENV="+filepath.Join(h.dir, "go.env"))
}

// buildInputs installs, and returns Go's hashes of all that went into a program. It leaves
// out the last, of the program's own bytes, which Apple's linker need not repeat.
func (h *home) buildInputs() string {
	h.install()
	return found(h.T, `^(.+)/`, succeed(h.T, exec.Command("go", "tool", "buildid", h.skill("scripts/check_alerts"))))
}

func TestBuildTakesOnlyTheProxyAndCaches(t *testing.T) {
	// The archive is no model: on a Mac it is built for an older system than an install is.
	plain := newHome(t).fromSource(source(t)).buildInputs()
	buildsTheSame := func(t *testing.T, h *home) { equal(t, "what went into the program", h.buildInputs(), plain) }
	trySetups(t, map[string]setup{
		"in the environment": func(t *testing.T, h *home) {
			buildsTheSame(t, h.fromSource(source(t), append([]string{"GOROOT=/no/go", "GOPROXY=off"}, foreignGoSettings...)...))
		},
		"in a locale whose A-Z lacks the I": func(t *testing.T, h *home) {
			if exec.Command("localedef", "-i", "tr_TR", "-f", "UTF-8", filepath.Join(h.dir, "tr_TR.UTF-8")).Run() != nil {
				skip(t, "needs glibc's localedef and its Turkish locale")
			}
			buildsTheSame(t, h.fromSource(source(t), append([]string{"LOCPATH=" + h.dir, "LC_ALL=tr_TR.UTF-8"}, foreignGoSettings...)...))
		},
		"saved by go env -w": func(t *testing.T, h *home) {
			h.fromSource(source(t)).withSavedGoSettings(foreignGoSettings...)
			buildsTheSame(t, h)
		},
		"a saved system whose compiler is another": func(t *testing.T, h *home) {
			needGCC(t) // Another compiler may be the clang that this breaks.
			h.fromSource(source(t)).withSavedGoSettings("GOOS=darwin", "GOARCH=arm64")
			h.withScript("clang", "exit 1")
			buildsTheSame(t, h)
		},
		"a GOROOT that go needs": func(t *testing.T, h *home) {
			h.fromSource(source(t), "GOROOT="+goEnv(t, "GOROOT"))
			h.withScript("go", `exec "${GOROOT:?cannot find GOROOT directory}/bin/go" "$@"`)
			buildsTheSame(t, h)
		},
		"a saved proxy and module cache": func(t *testing.T, h *home) {
			h.fromSource(source(t), "GOPROXY=", "GOMODCACHE=", "GOPRIVATE=", "GONOPROXY=")
			h.withSavedGoSettings("GOPROXY=file:///the/users/proxy", "GONOPROXY=none", "GOMODCACHE="+filepath.Join(h.dir, "modules"))
			contains(t, h.unchanged().Stderr, "/the/users/proxy")
			equal(t, "the cache was used", exists(filepath.Join(h.dir, "modules")), true)
		},
	})
}

func TestArchiveIsReadableWhateverTheUmask(t *testing.T) {
	h := newHome(t).fromSource(source(t))
	h.sh("umask 077; '" + h.installer + "' --package && tar -xpzf *.tar.gz")
	equal(t, "what only its owner can read", h.sh("find clayworks-*/ ! -perm -044"), "")
	equal(t, "the installer's mode", mode(t, filepath.Join(h.dir, filepath.Base(built(t).unpacked), "bin/setup")), 0o755)
}

func TestGitArchiveKnowsItsVersion(t *testing.T) {
	need(t, "git")
	if !strings.Contains(read(t, "../internal/setup/build.sh"), "$Format:") {
		skip(t, "needs a clone: git archive has already filled in this source's version")
	}
	h := newHome(t)
	copyTree(t, source(t), filepath.Join(h.dir, "origin"))
	commit := h.sh(`cd origin && ` + commitSource + ` && git archive --prefix=export/ HEAD | tar -xf - -C .. && git log --format=%h`)
	equal(t, "version", h.sh("export/install.sh --version"), "clayworks-lite-nudge "+commit)
}
