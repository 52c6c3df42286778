package jsontree

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAppendFollowsTheLayoutAndRemoveRestoresIt(t *testing.T) {
	for before, want := range map[string]string{
		"{}":                           "{\n  \"k\": [\n    1\n  ]\n}",
		`{"a":1e999}`:                  `{"a":1e999,"k":[1]}`,
		`{ "a" : "\u00e9&" , "b": 2 }`: `{ "a" : "\u00e9&" , "b": 2, "k":[1] }`,
		"{\n\n    \"a\": 1\n}\n\n":     "{\n\n    \"a\": 1,\n    \"k\": [\n        1\n    ]\n}\n\n",
		"\uFEFF{\r\n\t\"a\": 1\r\n}":   "\uFEFF{\r\n\t\"a\": 1,\r\n\t\"k\": [\r\n\t\t1\r\n\t]\r\n}",
	} {
		root, err := Parse(before)
		if err != nil {
			t.Fatal(err)
		}
		added := root.Append("k", "[1]")
		if diff := cmp.Diff(want, root.String()); diff != "" {
			t.Errorf("after Append (-want +got):\n%s", diff)
		}
		added.Remove()
		if diff := cmp.Diff(before, root.String()); diff != "" {
			t.Errorf("after Remove (-want +got):\n%s", diff)
		}
	}
}

func TestEdits(t *testing.T) {
	for _, c := range []struct {
		before, want string
		edit         func(root *Node)
	}{
		{`{"a":[1],"a":[2]}`, `{"a":[1],"a":[2,3]}`, func(root *Node) { root.Get("a").Append("", "3") }},
		{`{"a":[1],"a":[]}`, `{"a":[1],"a":[]}`, func(root *Node) { root.Get("a").Prune() }},
		{`[1, 2, 3]`, `[2, 3]`, func(root *Node) { root.Items[0].Remove() }},
		{`["x"]`, `["a && b <c> \"d\""]`, func(root *Node) { root.Items[0].SetText(`a && b <c> "d"`) }},
	} {
		root, err := Parse(c.before)
		if err != nil {
			t.Fatal(err)
		}
		if c.edit(root); root.String() != c.want {
			t.Errorf("%s became %s, want %s", c.before, root, c.want)
		}
	}
}

func TestErrorsGiveThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"é\": 1,}":      "line 2, column 10: invalid character '}'",
		"\uFEFF// note\n{}":    "line 1, column 1: invalid character '/'",
		"{\r\n\"a\": [1,\r\n2": "line 3, column 1: unexpected end",
		"{}\n{}":               "line 2, column 1: invalid character '{'",
	} {
		if _, err := Parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("Parse(%q) gave %v, want %s", text, err, want)
		}
	}
}
