//go:build unix

package main

import (
	"path"
	"slices"
	"strings"
)

// unwrap holds the rule about which word is the command: the first that is not
// an assignment, a keyword, a wrapper such as env or "uv run", or a wrapper's
// option or number. It returns the words from there on.
func unwrap(words []string) []string {
	var valued []string
	for len(words) > 0 {
		word := words[0]
		if options, ok := wrapper(programName(word)); ok {
			valued = strings.Fields(options)
		} else if options, ok := runner(programName(word)); ok {
			at := subcommandAt(words[1:], "run")
			if at < 0 {
				break
			}
			valued, words = strings.Fields(options), words[at+1:]
		} else if (word == "function" || slices.Contains(valued, word)) && len(words) > 1 {
			words = words[1:]
		} else if !isPreamble(word) {
			break
		}
		words = words[1:]
	}
	return words
}

// isPreamble reports whether word is an option, an assignment or a number such as 1.5m.
func isPreamble(word string) bool {
	name, _, assigns := strings.Cut(word, "=")
	isNumber := strings.IndexAny(word, "0123456789") == 0
	return strings.HasPrefix(word, "-") || (assigns || isNumber) && !strings.Contains(name, "/")
}

// wrapper reports whether name runs the words after it, and lists its options
// that take the next word as their value.
func wrapper(name string) (valued string, ok bool) {
	switch name {
	case "!", "{", "if", "then", "elif", "else", "while", "until", "do",
		"nohup", "nice", "setsid", "watch", "caffeinate", "bunx":
		return "", true
	case "command":
		return "-v -V", true // These only look the name up.
	case "env":
		return "-u --unset -C --chdir", true
	case "exec":
		return "-a", true
	case "npx":
		return "-p --package", true
	case "stdbuf":
		return "-i -o -e", true
	case "sudo", "doas":
		return "-u --user -g --group -D --chdir", true
	case "time":
		return "-f --format -o --output", true
	case "timeout", "gtimeout":
		return "-s --signal", true
	case "uvx":
		return "--from --with -p --python", true
	case "xargs":
		return "-I -J -a --arg-file -d --delimiter -E", true
	}
	return "", false
}

// runner reports whether name runs the words after its "run", and lists its options as wrapper does.
func runner(name string) (valued string, ok bool) {
	switch name {
	case "uv", "pipx", "poetry", "pdm", "pipenv", "hatch", "rye", "pixi", "conda", "mamba", "micromamba",
		"npm", "pnpm", "yarn", "bun":
		return "--with --from --spec -p --python --project --directory --package --extra --group --env-file " +
			"-n --name --prefix -e --environment", true
	}
	return "", false
}

func programName(word string) string {
	return strings.ToLower(path.Base(word))
}
