// Package hookcmd tells what a hook's shell command does with a program, without
// running any of it: the command may be a stranger's, from a project's settings.
package hookcmd

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Call is the use that a command makes of a program, or of its Python original.
type Call struct {
	Path      string // the file that runs, or "" if only running the command could tell
	Python    bool
	Alone     bool   // the command is this call and nothing else
	Args      string // if Alone
	Discarded bool   // its output is thrown away
}

var (
	// A comment, a word, or else one character, such as an operator's.
	token      = regexp.MustCompile(`#.*|(?:[^\s;&|<>()'"\\\x60]|\\.|'[^']*'|"(?:[^"\\]|\\(?s:.))*")+|[^ \t]`)
	notAWord   = regexp.MustCompile(`^(?:#.*|[\s;&|<>()'"\\\x60])$`)
	fileName   = regexp.MustCompile(`[\w.-]+`)
	launcher   = regexp.MustCompile(`(?:^|[/\\])["']?(?:py(?:thon[\d.]*)?|run-python\.sh|env|sh|bash|-[BEIOSsu3]+)(?:\.exe)?["']?$`)
	assignment = regexp.MustCompile(`^\w+=`)
	takesCode  = regexp.MustCompile(`^-\w*c$`)
	toStderr   = regexp.MustCompile(`\s2>+\s*\S+`)
	toNowhere  = regexp.MustCompile(`^[^;&|\n]*&?>+\s*(?:/dev/null|&2)`)
)

// Mentions reports whether text has name as a whole part of a path.
func Mentions(text, name string) bool {
	return strings.Contains(text, name) && slices.Contains(fileName.FindAllString(text, -1), name)
}

// Find returns the call of program in command, if command mentions it at all.
func Find(command, program string, getenv func(string) string) (call Call, found bool) {
	if !strings.Contains(command, program) {
		return Call{}, false
	}
	tokens := token.FindAllString(strings.TrimSpace(command), -1)
	at := -1
	for i, word := range tokens {
		mentioned := Mentions(word, program) || Mentions(word, program+".py") || Mentions(word, program+".exe")
		printed := i > 0 && (tokens[i-1] == "echo" || tokens[i-1] == "printf") && !substitutes(word)
		if mentioned && !printed && !notAWord.MatchString(word) {
			// The last one is taken, since a test that the file exists comes first.
			if found = true; !assignment.MatchString(word) {
				at = i
			}
		}
	}
	if at < 0 {
		return Call{}, found
	}
	before, word, after := tokens[:at], tokens[at], tokens[at+1:]
	discarded := toNowhere.MatchString(toStderr.ReplaceAllString(command[strings.LastIndex(command, word)+len(word):], ""))
	if at > 0 && takesCode.MatchString(before[at-1]) {
		inner, _ := Find(expand(word, getenv), program, getenv)
		return Call{Path: inner.Path, Python: inner.Python, Discarded: inner.Discarded || discarded}, true
	}

	call = Call{Path: locate(before, word, getenv), Python: Mentions(word, program+".py"), Discarded: discarded}
	launched := call.Python && !slices.ContainsFunc(before, func(w string) bool { return assignment.MatchString(w) || !launcher.MatchString(w) })
	if call.Alone = (at == 0 || launched) && !slices.ContainsFunc(tokens, notAWord.MatchString) && !substitutes(word); call.Alone {
		call.Args = strings.NewReplacer(`"`, "", `'`, "").Replace(strings.Join(after, " "))
	}
	return call, true
}

// locate returns the path that word names once the tokens before it have run.
func locate(before []string, word string, getenv func(string) string) string {
	ownVariables := strings.Contains(word, "$") && slices.ContainsFunc(before, assignment.MatchString)
	if ownVariables || substitutes(word) || slices.Contains(before, "$") || slices.Contains(before, "`") {
		return ""
	}
	path := expand(word, getenv)
	if cd := slices.Index(before, "cd"); cd >= 0 && cd+1 < len(before) && !filepath.IsAbs(path) {
		if dir := locate(before[:cd], before[cd+1], getenv); dir != "" {
			return filepath.Join(dir, path)
		}
		return ""
	}
	return path
}
