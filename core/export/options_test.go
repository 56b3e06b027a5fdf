package export_test

import (
	"testing"

	"banyan/core/export"
	"banyan/core/export/exporttest"
	"banyan/example/script"
)

func TestATermIsReplacedEvenIfItIsAlsoKept(t *testing.T) {
	run := script.New("kept term")
	run.Main.Prompt("Write to ann@mailbox.org about Nightjar.")
	s := only(t, run.Files())
	options := export.Options{
		Terms: []string{" nightjar", "ann@mailbox.org"},
		Keep:  []string{"NIGHTJAR", "ann@mailbox.org"},
	}
	wantInNone(t, exporttest.Select(t, s, s.Root, options), "ightjar", "mailbox")

	partOfKept := export.Options{Terms: []string{"mailbox"}, Keep: []string{"ann@mailbox.org"}}
	wantInNone(t, exporttest.Select(t, s, s.Root, partOfKept), "mailbox")
}
