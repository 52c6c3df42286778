package e2e

import "testing"

func TestACureNamesOnlyASetupThatIsThereAndThisVersion(t *testing.T) {
	const again = "install again with --claude-dir ~/.claude-work"
	namesTheFolder := func(copyFirstFolder func(*home)) setup {
		return func(t *testing.T, h *home) {
			copyFirstFolder(h)
			work, first := h.inSecondFolder(), h.snapshot()
			verified, foreseen := work.verifies(1, "works for this install; "+again+"\n"), work.unchanged("--dry-run").Stdout
			for _, out := range []string{verified, foreseen} {
				contains(t, out, "delete the entry and "+again+", adding", "delete the entry and "+again+" --status-line, adding")
				lacks(t, found(t, `(?s)\nChecked: (.*)`, out), ".setup")
			}
			write(t, work.settings(), "{}")
			h.sh("'" + h.installer + "' " + found(t, `FAILED .*install again with (.*)`, verified))
			work.nudgeFires()
			equal(t, "the first folder", h.snapshot(), first)
		}
	}
	trySetups(t, map[string]setup{
		"a clone has none": namesTheFolder(func(h *home) {
			need(h.T, "git")
			h.install("--status-line")
			h.sh("cd .claude && git init -q && git add -A && " + git + "commit -qm all && git clone -q . ../.claude-work")
		}),
		"a copy has an earlier release's": namesTheFolder(func(h *home) {
			h.installRelease(thirdRelease)
			h.sh("cp -pR .claude .claude-work")
		}),
		"a copy has one that cannot run": namesTheFolder(func(h *home) {
			h.install("--status-line")
			h.sh("cp -pR .claude .claude-work && chmod a-x " + inWork(kept))
		}),
		"a faulty hook": func(t *testing.T, h *home) {
			h.install()
			h.writeHooks(pythonHook)
			h.verifies(1, "Python script; install again with "+kept+"\n")
			h.sh("rm " + kept)
			lacks(t, h.verifies(1, "Python script; install again with --claude-dir ~/.claude\n"), ".setup")
		},
		"Claude Code uses another folder": func(t *testing.T, h *home) {
			h.installRelease(lastRelease)
			out := h.inSecondFolder().install("--verify", "--claude-dir", h.claudeDir)
			contains(t, out, again+"\n")
			lacks(t, out, ".setup")
		},
	})
}
