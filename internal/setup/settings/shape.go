package settings

import (
	"cmp"
	"fmt"

	"clayworks-lite-nudge/internal/setup/jsontree"
)

// These are the events that we edit, and PermissionRequest. A malformed entry
// there or under PreToolUse makes Claude Code ignore the whole file, as does a
// malformed "permissions".
var checkedEvents = []string{"UserPromptSubmit", "PreToolUse", "PostToolUse", "PermissionRequest"}

func checkShape(root *jsontree.Node) error {
	err := cmp.Or(
		expect(root, "the top level", jsontree.Object),
		expect(root.Get("hooks"), "hooks", jsontree.Object),
		expect(root.Get("permissions"), "permissions", jsontree.Object),
		expect(root.Get("permissions", "allow"), "permissions.allow", jsontree.Array),
	)
	for _, event := range checkedEvents {
		err = cmp.Or(err, checkEvent(root.Get("hooks", event), "hooks."+event))
	}
	return err
}

func checkEvent(groups *jsontree.Node, name string) error {
	err := expect(groups, name, jsontree.Array)
	for i, group := range groups.List() {
		name := fmt.Sprintf("%s[%d]", name, i)
		entries := group.Get("hooks")
		err = cmp.Or(err, expect(group, name, jsontree.Object), expect(entries, name+".hooks", jsontree.Array))
		if err == nil && entries == nil {
			return fmt.Errorf(`%s: %s lacks its "hooks" array`, group.Place(), name)
		}
		for j, entry := range entries.List() {
			err = cmp.Or(err, expect(entry, fmt.Sprintf("%s.hooks[%d]", name, j), jsontree.Object))
		}
	}
	return err
}

// expect accepts a node that is absent or of the wanted kind.
func expect(n *jsontree.Node, name string, want jsontree.Kind) error {
	if n == nil || n.Kind == want {
		return nil
	}
	found := string(n.Kind)
	if n.Kind == jsontree.Scalar {
		found = n.Text
	}
	return fmt.Errorf("%s: %s must be %s, not %s", n.Place(), name, want, found)
}
