package hookcmd

import (
	"regexp"
	"strings"
)

const variable = `\$(\w+)|\$\{(\w+)(?::?-((?:\$\{\w+\}|[^{}(\x60])*))?\}`

var (
	variableParts = regexp.MustCompile(variable)
	barePiece     = regexp.MustCompile(`'[^']*'|"(?:[^"\\]|\\(?s:.))*"|\\.|` + variable)
	quotedPiece   = regexp.MustCompile(`\\[$"\\\x60]|` + variable)
)

// substitutes reports whether word has in it what expand cannot read, such as a command to run.
func substitutes(word string) bool {
	rest := barePiece.ReplaceAllStringFunc(word, func(piece string) string {
		if piece[0] == '"' {
			return quotedPiece.ReplaceAllString(piece, "")
		}
		return ""
	})
	return strings.ContainsAny(rest, "$`")
}

// expand returns the first field that sh makes of a word's tilde, quotes and variables, and what follows that.
func expand(word string, getenv func(string) string) (first, rest string) {
	all := fields(word, getenv)
	first, _, _ = strings.Cut(all, fieldEnd)
	return first, strings.ReplaceAll(all[len(first):], fieldEnd, " ")
}

const fieldEnd = "\x00"

func fields(word string, getenv func(string) string) string {
	value := func(piece string, quote string) string {
		if piece[0] == '\\' {
			return piece[1:]
		}
		parts := variableParts.FindStringSubmatch(piece)
		set := getenv(parts[1] + parts[2])
		switch {
		case set == "":
			return fields(quote+parts[3]+quote, getenv)
		case quote == "":
			return strings.ReplaceAll(set, " ", fieldEnd)
		}
		return set
	}
	if strings.HasPrefix(word, "~/") {
		word = `"$HOME"` + word[1:]
	}
	return barePiece.ReplaceAllStringFunc(word, func(piece string) string {
		switch piece[0] {
		case '\'':
			return piece[1 : len(piece)-1]
		case '"':
			return quotedPiece.ReplaceAllStringFunc(piece[1:len(piece)-1], func(inner string) string { return value(inner, `"`) })
		}
		return value(piece, "")
	})
}
