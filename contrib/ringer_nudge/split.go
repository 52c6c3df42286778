//go:build unix

package main

import "strings"

const (
	// Deeper nesting than this is not looked into, which bounds stack and time.
	maxNesting = 32

	// These, and a closing parenthesis, end a word.
	separators = " \t\r\n;&|<>("
)

// eachCommand calls visit with the unquoted words of each simple command in
// script, those in substitutions and in "sh -c" included. It follows the
// shell's grammar just far enough to tell commands from arguments, and takes
// any text.
func eachCommand(script string, visit func(words []string)) {
	(&splitter{rest: script, visit: visit}).list("")
}

type splitter struct {
	rest     string // not yet read
	visit    func(words []string)
	depth    int
	heredocs []heredoc // whose bodies start on the next line
}

type heredoc struct {
	delimiter string
	expands   bool
}

// list reads commands up to closer, or to the end if that is "".
func (s *splitter) list(closer string) {
	if s.depth++; s.depth > maxNesting {
		s.rest = ""
	}
	var words []string
	for s.skipBlanks(); s.rest != "" && !(closer != "" && s.take(closer)); s.skipBlanks() {
		switch {
		case s.take("#"):
			comment, _, _ := strings.Cut(s.rest, "\n")
			s.take(comment)
		case s.take("(("):
			s.skipPast("))")
		case s.take("()"): // What came before names a function.
			words = nil
		case s.take("("), s.take("<("), s.take(">("):
			s.list(")")
		case s.redirection(closer):
		case s.take(";;"):
			s.emit(words)
			words = nil
			s.skipWords()
		case s.take("\n"):
			s.skipHeredocs()
			fallthrough
		case s.take(";"), s.take("&"), s.take("|"), s.take(")"):
			s.emit(words)
			words = nil
		default:
			word := s.word(closer)
			startsCase := word == "in" && len(words) >= 2 && words[len(words)-2] == "case"
			if startsCase || strings.HasSuffix(word, "=") && s.take("(") {
				s.skipWords()
				words = nil
			} else {
				words = append(words, word)
			}
		}
	}
	s.emit(words)
	s.depth--
}

// redirection reads one, with its target, if one is next.
func (s *splitter) redirection(closer string) (found bool) {
	switch {
	case s.take("<<<"):
		s.word(closer)
	case s.take("<<-"), s.take("<<"):
		start := s.rest
		delimiter := s.word(closer)
		quoted := strings.ContainsAny(start[:len(start)-len(s.rest)], `'"\`)
		s.heredocs = append(s.heredocs, heredoc{delimiter, !quoted})
	case s.take("<"), s.take(">"), s.take("&>"):
		s.rest = strings.TrimLeft(s.rest, ">&|")
		s.word(closer)
	default:
		return false
	}
	return true
}

// skipWords passes the items of an array or the patterns of a case, which are not run.
func (s *splitter) skipWords() {
	for {
		s.rest = strings.TrimLeft(s.rest, separators)
		if s.rest == "" || s.take(")") || s.word("") == "esac" {
			return
		}
	}
}

func (s *splitter) emit(words []string) {
	if len(words) == 0 {
		return
	}
	s.visit(words)
	if script := innerScript(words); script != "" {
		s.inner(script).list("")
	}
}

func (s *splitter) inner(text string) *splitter {
	return &splitter{rest: text, visit: s.visit, depth: s.depth}
}

// word reads the next word. A substitution in it is visited and leaves a "$".
func (s *splitter) word(closer string) string {
	var word strings.Builder
	for s.skipBlanks(); s.rest != "" && !strings.Contains(separators+")", s.rest[:1]); {
		switch {
		case closer == "`" && s.rest[0] == '`':
			return word.String()
		case s.take("'"):
			word.WriteString(s.skipPast("'"))
		case s.take("$'"):
			for s.rest != "" && !s.take("'") {
				s.take(`\`)
				s.copyByte(&word)
			}
		case s.take(`"`):
			for s.rest != "" && !s.take(`"`) {
				s.expandNext(&word)
			}
		default:
			s.expandNext(&word)
		}
	}
	return word.String()
}

// expandNext reads one piece of text in which substitutions and backslashes work.
func (s *splitter) expandNext(word *strings.Builder) {
	switch {
	case s.take("\\\n"):
	case s.take("$(("):
		s.skipPast("))")
		word.WriteByte('$')
	case s.take("$("):
		s.list(")")
		word.WriteByte('$')
	case s.take("`"):
		s.list("`")
		word.WriteByte('$')
	default:
		s.take(`\`)
		s.copyByte(word)
	}
}

func (s *splitter) skipHeredocs() {
	for _, doc := range s.heredocs {
		start, length := s.rest, 0
		for s.rest != "" && strings.TrimSpace(s.skipPast("\n")) != doc.delimiter {
			length = len(start) - len(s.rest)
		}
		var ignored strings.Builder
		for body := s.inner(start[:length]); doc.expands && body.rest != ""; {
			body.expandNext(&ignored)
		}
	}
	s.heredocs = nil
}

func (s *splitter) take(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

func (s *splitter) copyByte(word *strings.Builder) {
	if s.rest != "" {
		word.WriteByte(s.rest[0])
		s.rest = s.rest[1:]
	}
}

func (s *splitter) skipBlanks() {
	for s.take(" ") || s.take("\t") || s.take("\r") || s.take("\\\n") {
	}
}

// skipPast moves beyond end and returns what lay before it.
func (s *splitter) skipPast(end string) (skipped string) {
	skipped, s.rest, _ = strings.Cut(s.rest, end)
	return skipped
}
