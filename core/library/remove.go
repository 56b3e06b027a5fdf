package library

import (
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
	delete(l.drop.inputs, held)
}

// StartListing forgets what Skip and Unreadable noted, for a host that is about to list its files again.
func (l *Library) StartListing() {
	clear(l.drop.skipped)
	clear(l.drop.hidden)
	for id, held := range l.inputs {
		if strings.HasPrefix(id, unreadablePrefix) {
			delete(l.inputs, id)
			delete(l.drop.inputs, held)
		}
	}
}
