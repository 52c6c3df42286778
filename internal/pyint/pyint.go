// Package pyint reads whole numbers as Python's int reads ASCII text.
package pyint

import (
	"strconv"
	"strings"
)

// Parse accepts surrounding white space, one sign, leading zeros and single
// underscores between digits. Errors wrap strconv.ErrSyntax or strconv.ErrRange.
func Parse(text string) (int64, error) {
	text = strings.TrimSpace(text)
	for _, group := range strings.Split(strings.TrimLeft(text, "+-"), "_") {
		if group == "" {
			return 0, strconv.ErrSyntax
		}
	}
	return strconv.ParseInt(strings.ReplaceAll(text, "_", ""), 10, 64)
}
