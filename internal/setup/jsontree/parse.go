// Package jsontree edits a JSON document and keeps every byte that an edit
// does not concern: order, spacing, escapes and the spelling of numbers.
package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Kind is a JSON type, worded to fit in a sentence.
type Kind string

const (
	Object Kind = "an object"
	Array  Kind = "an array"
	String Kind = "a string"
	Scalar Kind = "a number, boolean or null"
)

// A Node is a value, with the text that surrounds it in its parent.
type Node struct {
	Kind  Kind
	Key   string  // its name, in an object
	Text  string  // the content of a string, or the spelling of a scalar
	Items []*Node // of an object or array

	parent *Node
	before string // the parsed text up to the value

	// A node is written as lead, label, open, items, close, trail.
	lead  string // white space
	label string // the key and its colon
	open  string // the opening bracket, or a whole string or scalar
	close string // white space and the closing bracket
	trail string // white space before a comma or the end of the document
}

const (
	bom   = "\uFEFF"
	space = " \t\r\n"
)

// Parse reads a document, which may start with a byte order mark. A blank one
// is read as an empty object. An error gives the line and column.
func Parse(text string) (*Node, error) {
	body := strings.TrimPrefix(text, bom)
	mark := text[:len(text)-len(body)]
	if strings.Trim(body, space) == "" {
		body = "{}\n"
	}
	// The token reader's errors carry no reliable offset, so validate first.
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(body), new(json.RawMessage)); errors.As(err, &syntax) {
		return nil, fmt.Errorf("%s: %w", place(body[:max(syntax.Offset-1, 0)]), err)
	}
	p := parser{text: body, decoder: json.NewDecoder(strings.NewReader(body))}
	p.decoder.UseNumber()
	root := p.value(nil)
	root.lead, root.trail = mark+root.lead, body[p.offset:]
	return root, nil
}

// place describes the position that follows the given text.
func place(before string) string {
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("line %d, column %d", strings.Count(before, "\n")+1, utf8.RuneCountInString(line)+1)
}

// A parser reads text that is known to be valid.
type parser struct {
	text    string
	decoder *json.Decoder
	offset  int // the end of the last token
}

// next returns the separators before the next token, its spelling, and its
// content if it is a string.
func (p *parser) next() (gap, spelling, content string) {
	token, _ := p.decoder.Token()
	content, _ = token.(string)
	read := p.text[p.offset:p.decoder.InputOffset()]
	p.offset += len(read)
	spelling = strings.TrimLeft(read, space+",:")
	return read[:len(read)-len(spelling)], spelling, content
}

func (p *parser) value(parent *Node) *Node {
	n := &Node{parent: parent}
	n.lead, n.open, n.Text = p.next()
	if trail, lead, ok := strings.Cut(n.lead, ","); ok {
		parent.Items[len(parent.Items)-1].trail, n.lead = trail, lead
	}
	if parent != nil && parent.Kind == Object {
		key, colon := n.open, ""
		n.Key = n.Text
		colon, n.open, n.Text = p.next()
		n.label = key + colon
	}
	n.before = p.text[:p.offset-len(n.open)]
	switch n.open[0] {
	case '{':
		n.Kind = Object
	case '[':
		n.Kind = Array
	case '"':
		n.Kind = String
		return n
	default:
		n.Kind, n.Text = Scalar, n.open
		return n
	}
	for p.decoder.More() {
		n.Items = append(n.Items, p.value(n))
	}
	gap, bracket, _ := p.next()
	n.close = gap + bracket
	return n
}

// String returns the text of n, which for a root is the whole document.
func (n *Node) String() string {
	var out strings.Builder
	n.write(&out)
	return out.String()
}

func (n *Node) write(out *strings.Builder) {
	out.WriteString(n.lead + n.label + n.open)
	for i, item := range n.Items {
		if i > 0 {
			out.WriteByte(',')
		}
		item.write(out)
	}
	out.WriteString(n.close + n.trail)
}

// Compact returns the value of n on one line.
func (n *Node) Compact() string {
	var out bytes.Buffer
	json.Compact(&out, []byte(n.String()[len(n.lead+n.label):]))
	return out.String()
}

// Place returns the line and column at which n's value was read.
func (n *Node) Place() string {
	return place(n.before)
}

func (n *Node) root() *Node {
	for n.parent != nil {
		n = n.parent
	}
	return n
}
