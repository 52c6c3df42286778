package shell

import (
	"os/exec"
	"testing"
)

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"/a/b-c_d.e@%+=:,": "/a/b-c_d.e@%+=:,",
		"":                 "''",
		"/a b/c":           "'/a b/c'",
		"=ls":              "'=ls'",
		"~/a":              "'~/a'",
		"/café":            "'/café'",
		"o'clock":          `'o'"'"'clock'`,
		"a$HOME`id`\\\n*b": "'a$HOME`id`\\\n*b'",
	} {
		if got := Quote(text); got != want {
			t.Errorf("Quote(%q) = %q, want %q", text, got, want)
		}
		if got, err := exec.Command("sh", "-c", "printf %s "+Quote(text)).Output(); string(got) != text || err != nil {
			t.Errorf("sh read %q back as %q, %v", text, got, err)
		}
	}
}
