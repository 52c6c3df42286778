package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

// runStep runs the script of a named step in the GitHub workflow, as the runner would.
func (h *home) runStep(name string) result {
	need(h.T, "bash")
	script := found(h.T, `- name: `+name+`.*\n(?: +if: .*\n)? +run: \|\n((?: {10}.*\n)+)`, read(h.T, "../.github/workflows/test.yml"))
	return run(h.T, h.command("bash", "-eo", "pipefail", "-c", script))
}

func TestWorkflowTriesTheArchive(t *testing.T) {
	h := newHome(t)
	h.sh("cp -R '" + built(t).archive + "' '" + source(t) + "/.ci' .")
	got := h.runStep("Try the archive")
	equal(t, "status after\n"+got.Stderr, got.Status, 0)
	contains(t, got.Stdout, "Alert 1 acknowledged", "No check failed", "Uninstalled")
}

func TestWorkflowRefusesAnArchiveForLaterMacs(t *testing.T) {
	h := newHome(t)
	for version, status := range map[string]int{"12.0": 0, "13.0": 0, "13.5": 1, "26.0": 1, "": 1} {
		h.withScript("otool", "echo '    minos "+version+"'; echo '      sdk 13.0'")
		equal(t, "status for "+version, h.runStep("Check that it needs no more than macOS 13").Status, status)
	}
}

func TestWorkflowPublishesWhetherOrNotTheReleaseExists(t *testing.T) {
	h := newHome(t)
	h.env = append(h.env, "GITHUB_REF_NAME=v1")
	write(t, filepath.Join(h.dir, "clayworks-lite-nudge-a.zip"), "")
	h.withScript("gh", `case $2 in view) test -e release ;; create) mkdir release && echo "$*" ;; *) cd release && echo "$*" ;; esac`)
	equal(t, "the first run", h.runStep("Publish"), result{Stdout: "release create v1 ./clayworks-lite-nudge-a.zip --verify-tag --generate-notes\n"})
	equal(t, "a rerun", h.runStep("Publish"), result{Stdout: "release upload v1 ./clayworks-lite-nudge-a.zip --clobber\n"})
}

// asOnAMac has go say that this is one. Only a Mac can link for one, so a build only records its flags in the file returned.
func (h *home) asOnAMac() (flags string) {
	goProgram := strings.TrimSpace(h.sh("command -v go"))
	h.withScript("go", `case $* in
		'env GOHOSTOS') echo darwin ;;
		'list -trimpath -compiled runtime/cgo') ;;
		build*) printf '%s\n' "$CGO_CFLAGS" "${CGO_LDFLAGS:-}" >"$HOME/flags"; exit 1 ;;
		*) exec '`+goProgram+`' "$@" ;; esac`)
	return filepath.Join(h.dir, "flags")
}

func TestMacArchiveIsBuiltForMacOS13(t *testing.T) {
	h := newHome(t).fromSource(source(t), "CC=true")
	flags := h.asOnAMac()
	for target, times := range map[string]int{"darwin/arm64": 2, "darwin/amd64": 2, "linux/arm64": 0} {
		h.try("--package", "--target", target)
		equal(t, "minimums for "+target, strings.Count(read(t, flags), "-mmacosx-version-min=13.0\n"), times)
	}
}

// With the archive's minimum, it would not run on an older Mac that built it.
func TestMacInstallIsBuiltForThatMac(t *testing.T) {
	h := newHome(t).fromSource(source(t), "CC="+goEnv(t, "CC"))
	flags := h.asOnAMac()
	h.try()
	contains(t, read(t, flags), "-O2")
	lacks(t, read(t, flags), "-mmacosx-version-min")
}
