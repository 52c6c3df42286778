package safefile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func holding(t *testing.T, content string) (path string) {
	path = filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReplaceSparesWhatItDidNotRead(t *testing.T) {
	for _, old := range []string{"", "as it was read"} {
		path := holding(t, "theirs")
		err := Replace(path, []byte(old), []byte("ours"), 0o600)
		if got, _ := os.ReadFile(path); !errors.Is(err, ErrChanged) || string(got) != "theirs" {
			t.Errorf("Replace gave %v and left %q", err, got)
		}
	}
}

// A hook can create the database between an install's look and its link.
func TestLinkSparesAFile(t *testing.T) {
	for _, old := range []string{"", "the link that was seen"} {
		path := holding(t, "alerts")
		err := Link(path, old, "elsewhere")
		if got, _ := os.ReadFile(path); err == nil || string(got) != "alerts" {
			t.Errorf("Link gave %v and left %q", err, got)
		}
	}
}

func TestLinkReplacesOnlyTheLinkThatWasSeen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "link")
	for _, step := range []struct{ old, text, want string }{{"", "a", "a"}, {"", "b", "a"}, {"c", "b", "a"}, {"a", "b", "b"}} {
		err := Link(path, step.old, step.text)
		if got, _ := os.Readlink(path); got != step.want || (err == nil) != (got == step.text) {
			t.Errorf("%+v gave %v and left %q", step, err, got)
		}
	}
}
