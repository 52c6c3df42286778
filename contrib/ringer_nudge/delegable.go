//go:build unix

package main

import (
	"path"
	"slices"
	"strings"
)

var (
	providers = []string{"api.anthropic.com", "api.openai.com", "openrouter.ai", "generativelanguage.googleapis",
		"/v1/chat/completions", "/v1/messages"}

	interpreters     = []string{"node", "python", "python3", "bun", "deno"}
	scriptExtensions = []string{".mjs", ".js", ".ts", ".py"}
	harnessHints     = []string{"simulat", "probe", "smoke", "harness", "persona", "grader", "eval"}
)

// looksDelegable reports whether a Bash command calls a model, runs a harness or starts an agent.
func looksDelegable(script string) bool {
	lower := strings.ToLower(script)
	if strings.Contains(lower, "ringer.py") {
		return false
	}
	found := containsAny(lower, providers)
	if !found {
		eachCommand(script, func(words []string) {
			found = found || runsHarness(words) || startsAgent(unwrap(words))
		})
	}
	return found
}

// runsHarness accepts the interpreter at any place, as in "uv run python eval.py".
func runsHarness(words []string) bool {
	afterInterpreter := false
	for _, word := range words {
		word = strings.ToLower(word)
		if strings.HasPrefix(word, "-") || word == "run" {
			continue
		}
		if afterInterpreter && slices.Contains(scriptExtensions, path.Ext(word)) && containsAny(word, harnessHints) {
			return true
		}
		afterInterpreter = slices.Contains(interpreters, programName(word))
	}
	return false
}

func startsAgent(words []string) bool {
	if len(words) == 0 {
		return false
	}
	args := words[1:]
	has := func(options ...string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(options, strings.ToLower(arg)) })
	}
	var starts bool
	switch programName(words[0]) {
	case "claude":
		starts = has("-p", "--print")
	case "codex":
		starts = subcommandAt(args, "exec") >= 0
	case "opencode":
		starts = subcommandAt(args, "run") >= 0
	case "aider":
		starts = true
	}
	return starts && !has("--version", "--help", "-h")
}

// subcommandAt looks past options, each of which may have a value. It returns -1 for another subcommand.
func subcommandAt(args []string, name string) int {
	afterOption := false
	for i, arg := range args {
		if strings.EqualFold(arg, name) {
			return i
		}
		isOption := strings.HasPrefix(arg, "-")
		if !isOption && !afterOption {
			break
		}
		afterOption = isOption
	}
	return -1
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
