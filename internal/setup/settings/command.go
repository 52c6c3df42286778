package settings

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Skill is the name of the skill and of its folder.
const Skill = "clayworks-lite-nudge"

// A Form says how much of an entry's command is ours to change.
type Form int

const (
	Binary Form = iota // just our program
	Python             // just the Python original
	Custom             // either of them, within a longer command of the user's
)

var (
	// A shell word that has no operator or command substitution in it.
	plainWord = regexp.MustCompile(`(?:[^\s;&|<>()'"\\\x60]|\\.|'[^']*'|"(?:[^"\\\x60$]|\\.|\$[^("\x60])*")+`)
	fileName  = regexp.MustCompile(`[\w.-]+`)
	launcher  = regexp.MustCompile(`^(?:python[\d.]*|run-python\.sh|env|sh|bash|-[BEIOSsu]+)$`)
	unquoter  = strings.NewReplacer(`"`, "", `'`, "")
)

// Names reports whether the entry has name as a whole part of a path.
func (e Entry) Names(name string) bool {
	return names(e.Command, name)
}

func names(command, name string) bool {
	return slices.Contains(fileName.FindAllString(command, -1), name)
}

// isNamedIn tells our programs from other tools' of the same name by their folder.
func (h Hook) isNamedIn(command string) bool {
	return (h.Standalone || names(command, Skill)) && (names(command, h.Program) || names(command, h.Program+".py"))
}

func (h Hook) classify(command string) (form Form, pathWord string) {
	words := plainWord.FindAllString(command, -1)
	at := slices.IndexFunc(words, func(word string) bool { return strings.TrimSuffix(baseName(word), ".py") == h.Program })
	if at < 0 {
		return Custom, ""
	}
	onlyWords := strings.Trim(plainWord.ReplaceAllString(strings.TrimSpace(command), ""), " \t") == ""
	onlyLaunchers := !slices.ContainsFunc(words[:at], func(word string) bool { return !launcher.MatchString(baseName(word)) })
	switch {
	case !onlyWords || !onlyLaunchers || unquoter.Replace(strings.Join(words[at+1:], " ")) != h.Arg:
		return Custom, words[at]
	case baseName(words[at]) != h.Program:
		return Python, words[at]
	case at == 0 && names(command, Skill):
		return Binary, words[at]
	}
	return Custom, words[at]
}

// baseName returns the file that a word names, or "" for a variable assignment.
func baseName(word string) string {
	if name, _, ok := strings.Cut(word, "="); ok && !strings.Contains(name, "/") {
		return ""
	}
	return path.Base(unquoter.Replace(word))
}
