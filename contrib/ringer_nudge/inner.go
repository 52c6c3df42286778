//go:build unix

package main

import (
	"slices"
	"strings"
)

// Options that take the next word as their value.
const (
	sshValued    = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w"
	dockerValued = "-e --env --env-file -u --user -w --workdir --detach-keys --index"
)

// innerScript returns the text that words hand to another shell or machine, if any.
func innerScript(words []string) string {
	if words = unwrap(words); len(words) == 0 {
		return ""
	}
	switch programName(words[0]) {
	case "eval":
		return strings.Join(words[1:], " ")
	case "ssh":
		return strings.Join(afterOperand(words[1:], sshValued), " ")
	case "docker", "podman", "docker-compose":
		if at := slices.Index(words, "exec"); at > 0 {
			return requoted(afterOperand(words[at+1:], dockerValued))
		}
	case "sh", "bash", "zsh", "dash":
		for i, word := range words[:len(words)-1] {
			if strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--") && strings.Contains(word, "c") {
				return words[i+1]
			}
		}
	}
	return ""
}

// afterOperand returns what follows the host or container in args.
func afterOperand(args []string, valued string) []string {
	options := strings.Fields(valued)
	for i := 0; i < len(args); i++ {
		if slices.Contains(options, args[i]) {
			i++
		} else if !strings.HasPrefix(args[i], "-") {
			return args[i+1:]
		}
	}
	return nil
}

// requoted keeps each argument whole. The first word may itself be a whole command.
func requoted(words []string) string {
	var script strings.Builder
	for i, word := range words {
		if i > 0 {
			word = " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		script.WriteString(word)
	}
	return script.String()
}
