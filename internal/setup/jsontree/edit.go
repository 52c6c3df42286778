package jsontree

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// Quote returns text as a JSON string, with &, < and > left readable.
func Quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.Encode(text)
	return strings.TrimSuffix(out.String(), "\n")
}

// Get follows keys through objects, and returns nil where one is missing.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		members := n.Members()
		at := slices.IndexFunc(members, func(member *Node) bool { return member.Key == key })
		if at < 0 {
			return nil
		}
		n = members[at]
	}
	return n
}

// Members returns the items of n if it is an object. Of two with equal keys it
// takes the last, as JavaScript does.
func (n *Node) Members() []*Node {
	if n == nil || n.Kind != Object {
		return nil
	}
	last := map[string]*Node{}
	for _, item := range n.Items {
		last[item.Key] = item
	}
	return slices.DeleteFunc(slices.Clone(n.Items), func(item *Node) bool { return last[item.Key] != item })
}

// Elements returns the items of n if it is an array.
func (n *Node) Elements() []*Node {
	if n == nil || n.Kind != Array {
		return nil
	}
	return n.Items
}

// Strings returns the Text of each of n's Elements.
func (n *Node) Strings() (texts []string) {
	for _, item := range n.Elements() {
		texts = append(texts, item.Text)
	}
	return texts
}

// TextAt returns the Text under key, or "" if there is none.
func (n *Node) TextAt(key string) string {
	if item := n.Get(key); item != nil {
		return item.Text
	}
	return ""
}

// SetText replaces the content of a string.
func (n *Node) SetText(text string) {
	n.Text, n.open = text, Quote(text)
}

// Ensure returns the value under key, first appending fallback if there is none.
func (n *Node) Ensure(key, fallback string) *Node {
	if item := n.Get(key); item != nil {
		return item
	}
	return n.Append(key, fallback)
}

// Append adds value, which must be valid compact JSON, in the layout of its
// neighbours. An array ignores key.
func (n *Node) Append(key, value string) *Node {
	newline, step := n.root().layout()
	lead, colon := "", ":"
	if len(n.Items) > 0 {
		lead = n.Items[len(n.Items)-1].lead
	} else if n.parent == nil || strings.Contains(n.lead, "\n") {
		lead = newline + n.indent() + step
		n.close = newline + n.indent() + strings.TrimLeft(n.close, space)
	}
	if at := strings.LastIndexByte(lead, '\n'); at >= 0 {
		var indented bytes.Buffer
		json.Indent(&indented, []byte(value), lead[at+1:], step)
		lead, colon, value = newline+lead[at+1:], ": ", strings.ReplaceAll(indented.String(), "\n", newline)
	}
	item, err := Parse(value)
	if err != nil {
		panic(err)
	}
	item.parent, item.lead = n, lead
	if n.Kind == Object {
		item.Key, item.label = key, Quote(key)+colon
	}
	n.Items = append(n.Items, item)
	return item
}

// layout returns a document's line ending and its step of indentation.
func (n *Node) layout() (newline, step string) {
	newline, step = "\n", "  "
	if strings.Contains(n.String(), "\r\n") {
		newline = "\r\n"
	}
	if len(n.Items) > 0 && strings.Contains(n.Items[0].lead, "\n") {
		step = strings.TrimPrefix(n.Items[0].indent(), n.indent())
	}
	return newline, step
}

// indent returns the white space before n, if n starts a line.
func (n *Node) indent() string {
	if at := strings.LastIndexByte(n.lead, '\n'); at >= 0 {
		return n.lead[at+1:]
	}
	return ""
}

// Remove takes n out of its parent.
func (n *Node) Remove() {
	parent := n.parent
	i := slices.Index(parent.Items, n)
	parent.Items = slices.Concat(parent.Items[:i], parent.Items[i+1:])
	if len(parent.Items) == 0 {
		parent.close = strings.TrimLeft(parent.close, space)
	} else if i == 0 {
		parent.Items[0].lead = n.lead
	}
}

// Prune removes the member n if it is empty, and then likewise its parents. It
// spares one that hides an earlier equal key, which would come into force.
func (n *Node) Prune() {
	for ; n.parent != nil && len(n.Items) == 0; n = n.parent {
		if slices.ContainsFunc(n.parent.Items, func(other *Node) bool { return other != n && other.Key == n.Key }) {
			return
		}
		n.Remove()
	}
}
