package survey

import "testing"

func TestAnEntryThatWasNeverClassifiedIsTheUsersOwn(t *testing.T) {
	var unclassified Entry
	if unclassified.Kind != UsersOwn {
		t.Errorf("its kind is %d", unclassified.Kind)
	}
}
