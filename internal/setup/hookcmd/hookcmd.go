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
	Path        string // the file that runs, or "" if only running the command could tell
	CutOff      string // the rest of the path, if an unquoted variable splits it at a space
	Python      bool
	Interpreted bool   // the file is handed to Python or a shell
	Alone       bool   // the command is this call and nothing else
	Args        string // if Alone
	Output      Output
}

// IsUnclear reports whether only running the command could tell if it passes on what the program prints.
func (c Call) IsUnclear() bool { return c.Path == "" || c.Output == Piped }

// Output says where what a call prints goes.
type Output int

const (
	Straight Output = iota // to the hook's own stdout
	Piped                  // to another command, which may or may not pass it on
	Diverted               // to a file, or nowhere
)

var (
	// A comment, a word, or else one character, such as an operator's.
	token       = regexp.MustCompile(`#.*|(?:[^\s;&|<>()'"\\\x60]|\\.|'[^']*'|"(?:[^"\\]|\\(?s:.))*")+|[^ \t]`)
	notAWord    = regexp.MustCompile(`^(?:#.*|[\s;&|<>()'"\\\x60])$`)
	fileName    = regexp.MustCompile(`[\w.-]+`)
	launcher    = regexp.MustCompile(`(?:^|[/\\])["']?(?:py(?:thon[\d.]*)?|run-python\.sh|env|sh|bash|-[BEIOSsu3]+)(?:\.exe)?["']?$`)
	assignment  = regexp.MustCompile(`^\w+=`)
	takesCode   = regexp.MustCompile(`^-\w*c$`)
	toStderr    = regexp.MustCompile(`\s2>+\s*(?:&\d|[^\s;&|]+)`)
	toFile      = regexp.MustCompile(`^[^;&|\n]*&?>`)
	toPipe      = regexp.MustCompile(`^[^;&|\n]*\|[^|]`)
	groupGoesOn = regexp.MustCompile(`(?:[})]|\bfi|\bdone)\s*(?:&?>|\|[^|])`)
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
	command = strings.TrimSpace(command)
	tokens := token.FindAllString(command, -1)
	at, found := callAmong(tokens, program)
	if at < 0 {
		return Call{}, found
	}
	before, word, after := tokens[:at], tokens[at], tokens[at+1:]
	wordEnd := token.FindAllStringIndex(command, -1)[at][1]
	output := outputOf(command[wordEnd:], at > 0)
	if at > 0 && takesCode.MatchString(before[at-1]) {
		code, _ := expand(word, getenv)
		call, _ = Find(code, program, getenv)
		call.Alone, call.Args, call.Output = false, "", max(call.Output, output)
		return call, true
	}

	call = Call{Python: Mentions(word, program+".py"), Output: output}
	call.Path, call.CutOff = locate(before, word, getenv)
	call.Interpreted = endsInInterpreter(before)
	launched := (call.Python || call.Interpreted) && !slices.ContainsFunc(before, func(w string) bool { return !isLauncher(w) })
	if call.Alone = (at == 0 || launched) && !slices.ContainsFunc(tokens, notAWord.MatchString) && !substitutes(word); call.Alone {
		call.Args = strings.NewReplacer(`"`, "", `'`, "").Replace(strings.Join(after, " "))
	}
	return call, true
}

// callAmong returns the index of the token that calls program, or -1. That is the first token
// if it does, and otherwise the last that may, since a test that the file exists comes earlier.
func callAmong(tokens []string, program string) (at int, mentioned bool) {
	at = -1
	for i, word := range tokens {
		names := Mentions(word, program) || Mentions(word, program+".py") || Mentions(word, program+".exe")
		printed := i > 0 && (tokens[i-1] == "echo" || tokens[i-1] == "printf") && !substitutes(word)
		if names && !printed && !notAWord.MatchString(word) {
			mentioned = true
			if at != 0 && !assignment.MatchString(word) {
				at = i
			}
		}
	}
	return at, mentioned
}

func isLauncher(word string) bool { return launcher.MatchString(word) && !assignment.MatchString(word) }

// endsInInterpreter looks past options, as in python3 -u.
func endsInInterpreter(tokens []string) bool {
	for i := len(tokens) - 1; i >= 0 && isLauncher(tokens[i]); i-- {
		if !strings.HasPrefix(tokens[i], "-") {
			return !Mentions(tokens[i], "env")
		}
	}
	return false
}

// outputOf reads what follows a call.
func outputOf(rest string, mayBeInGroup bool) Output {
	switch rest = toStderr.ReplaceAllString(rest, ""); {
	case toFile.MatchString(rest):
		return Diverted
	case toPipe.MatchString(rest), mayBeInGroup && groupGoesOn.MatchString(rest):
		return Piped
	}
	return Straight
}

// locate returns the path that word names once the tokens before it have run.
func locate(before []string, word string, getenv func(string) string) (path, cutOff string) {
	ownVariables := strings.Contains(word, "$") && slices.ContainsFunc(before, assignment.MatchString)
	if ownVariables || substitutes(word) || slices.Contains(before, "$") || slices.Contains(before, "`") {
		return "", ""
	}
	path, cutOff = expand(word, getenv)
	if cd := slices.Index(before, "cd"); cd >= 0 && cd+1 < len(before) && !filepath.IsAbs(path) {
		if dir, _ := locate(before[:cd], before[cd+1], getenv); dir != "" {
			return filepath.Join(dir, path), cutOff
		}
		return "", ""
	}
	return path, cutOff
}
