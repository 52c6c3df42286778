package pyint

import (
	"errors"
	"math"
	"strconv"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]int64{
		"3": 3, " \t3\n": 3, "+3": 3, "-3": -3, "-0": 0, "010": 10, "1_0": 10, "-0_0_7": -7,
		"000000000000000000000001": 1, "-9223372036854775808": math.MinInt64,
	} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("Parse(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, text := range []string{"", " ", "+", "++1", "+-1", "- 1", "_1", "+_1", "1_", "1__0", "1 0", "1.0", "1e3", "0x10", "0b1", "٣"} {
		if _, err := Parse(text); !errors.Is(err, strconv.ErrSyntax) {
			t.Errorf("Parse(%q) gave %v, want a syntax error", text, err)
		}
	}
	if _, err := Parse("9223372036854775808"); !errors.Is(err, strconv.ErrRange) {
		t.Errorf("2^63 gave %v, want a range error", err)
	}
}
