package report

import (
	"fmt"
	"math/rand"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"clayworks-lite-nudge/store"
)

const (
	dueAt  = "2026-06-01 09:30"
	footer = "(Dismiss with: '/a b/ack_alert' <id>)\n"
)

func render(messages ...string) string {
	var r Report
	for i, message := range messages {
		if !r.Add(store.Alert{ID: int64(i + 1), DueAt: dueAt, Message: message}) {
			break
		}
	}
	return r.Text(len(messages), "/a b/ack_alert")
}

func uncapped(messages ...string) string {
	text := "ALERTS DUE:\n"
	for i, message := range messages {
		text += fmt.Sprintf("  [%d] %s: %s\n", i+1, dueAt, message)
	}
	return text + footer
}

func units(text string) int { return len(utf16.Encode([]rune(text))) }

func TestText(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	withRest := func(rest int, messages ...string) string {
		return strings.TrimSuffix(uncapped(messages...), footer) +
			fmt.Sprintf("  ... and %d more due, shown once these are dismissed\n", rest) + footer
	}
	spare := func(text string) int { return 10_000 - units(text) }
	full := x(spare(uncapped("")))

	for name, c := range map[string]struct{ got, want string }{
		"two alerts":         {render("a", "b\nc"), uncapped("a", "b\nc")},
		"broken UTF-8":       {render("caf\xe9"), uncapped("caf\uFFFD")},
		"exactly the cap":    {render(full), uncapped(full)},
		"one past the cap":   {render(full + "x"), uncapped(full[10:] + " [clipped]")},
		"second must wait":   {render(x(6000), x(6000), "c"), withRest(2, x(6000))},
		"no room for a clip": {render(x(9800), x(20000)), withRest(1, x(9800))},
		"second is clipped": {render("a", x(20000), "c"),
			withRest(1, "a", x(spare(withRest(1, "a", " [clipped]")))+" [clipped]")},
		"last line is shorter than a count": {render(x(spare(uncapped("", "b"))), "b"), uncapped(x(spare(uncapped("", "b"))), "b")},
	} {
		if diff := cmp.Diff(c.want, c.got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestEveryAlertIsShownOrCounted(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for range 500 {
		messages := make([]string, 1+random.Intn(1<<random.Intn(10)))
		longest := 1 << random.Intn(15)
		for i := range messages {
			messages[i] = strings.Repeat([]string{"x", "会", "🎉"}[random.Intn(3)], random.Intn(longest))
		}
		got := render(messages...)
		shown, rest := strings.Count(got, "\n  ["), 0
		if _, count, ok := strings.Cut(got, "... and "); ok {
			fmt.Sscan(count, &rest)
		}
		if units(got) > 10_000 || !utf8.ValidString(got) || !strings.HasSuffix(got, footer) || shown == 0 || shown+rest != len(messages) {
			t.Fatalf("%d alerts: %d shown and %d counted in %d units:\n%s", len(messages), shown, rest, units(got), got)
		}
		if len(messages) < 400 && longest < 1000 && units(uncapped(messages...)) <= 10_000 && got != uncapped(messages...) {
			t.Fatalf("%d alerts fit but were cut:\n%s", len(messages), got)
		}
	}
}
