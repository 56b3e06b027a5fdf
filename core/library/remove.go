package library

import (
	"maps"
	"strings"
)

// Remove forgets the input with an id, as when its file was deleted.
func (l *Library) Remove(id string) {
	held := l.inputs[id]
	if held == nil {
		return
	}
	l.forget(held)
	delete(l.inputs, id)
}

// StartListing forgets what Skip and Unreadable noted, for a host that is about to list its files again.
func (l *Library) StartListing() {
	clear(l.skipped)
	maps.DeleteFunc(l.inputs, func(id string, _ *input) bool { return strings.HasPrefix(id, "\x00") })
}
