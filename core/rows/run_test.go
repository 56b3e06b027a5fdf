package rows

import (
	"slices"
	"strings"
	"testing"

	"banyan/example/script"
)

const (
	caveat   = "<local-command-caveat>Do not answer these.</local-command-caveat>"
	noOutput = "<local-command-stdout></local-command-stdout>"
)

func command(name string) string { return "<command-name>" + name + "</command-name>" }

// typed is a session of some user records and one reply.
func typed(t *testing.T, texts ...string) *Reader {
	s := script.New("opening")
	for _, text := range texts {
		s.Main.Prompt(text)
	}
	s.Main.Reply("Done.")
	return load(t, s.Files())
}

func TestWhatPrecedesTheFirstPromptIsOneRow(t *testing.T) {
	for name, c := range map[string]struct {
		texts            []string
		nested, outlined string
	}{
		"a prompt": {[]string{caveat, command("/clear"), noOutput, "Go."}, "Start-up Prompt Reply", "Prompt"},
		"a command to the model": {
			[]string{caveat, command("/clear"), noOutput, command("/review")}, "Start-up Command Reply", "Command",
		},
		"two commands": {
			[]string{command("/model"), noOutput, caveat, command("/clear"), noOutput, "Go."},
			"Start-up Prompt Reply", "Prompt",
		},
		"a later command": {
			[]string{"Go.", command("/clear"), noOutput}, "Prompt Command Output Reply", "Prompt Command",
		},
	} {
		r := typed(t, c.texts...)
		if got := outline(r.all(View{Layout: Nested})); got != c.nested {
			t.Errorf("%s: the rows are %q, want %q", name, got, c.nested)
		}
		if got := outline(r.all(View{Layout: Outline})); got != c.outlined {
			t.Errorf("%s: the outline is %q, want %q", name, got, c.outlined)
		}
	}
}

func TestAStepOfTheOpeningCanBeRevealedAndRead(t *testing.T) {
	r := typed(t, caveat, command("/model"), "<local-command-stdout>Set to small</local-command-stdout>", "Go.")
	output := RowID{Step: r.session.Root.Steps[2].ID.String()}
	view := View{Layout: Nested, Filter: StepFilter{NoContext: true}}
	if got := outline(r.all(view)); got != "Prompt Reply" {
		t.Errorf("without context, the rows are %q", got)
	}
	window, err := r.Window(view, &Anchor{RowID: output, Reveal: true}, 0, 1)
	if err != nil || window.Rows[0].Summary != "/model and 2 notes" {
		t.Fatalf("the rows are %+v, %v", window, err)
	}
	if text, _ := r.Copy(Subject{RowID: output}, -1); !strings.Contains(text, "Set to small") {
		t.Errorf("the row holds %q", text)
	}
}

func TestAFailedEditChangedNoLines(t *testing.T) {
	s := script.New("edits")
	s.Main.Prompt("Go.")
	call := s.Main.Call("Edit", script.Object{"file_path": "/a", "old_string": "a", "new_string": "a\nb"})
	s.Main.Error(call, "Not found.")
	row := load(t, s.Files()).all(View{Layout: Nested})[1]
	if !slices.Equal(row.Tags, []string{"error"}) {
		t.Errorf("its tags are %q", row.Tags)
	}
}
