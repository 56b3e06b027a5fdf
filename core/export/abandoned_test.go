package export_test

import (
	"testing"

	"banyan/core/export"
	"banyan/core/export/exporttest"
)

const rewound = `{"banyan_bundle":1,"session":"s","title":"Fix the cart"}
{"type":"prompt","text":"Fix the cart"}
{"type":"call","name":"Agent","tool":"delegate","call_id":"c1","text":"Watch the tests."}
{"type":"call","name":"Agent","tool":"delegate","call_id":"c2","text":"Read the cart."}
{"type":"prompt","flags":["abandoned"],"text":"zz-pasted"}
{"type":"call","flags":["abandoned"],"name":"Agent","tool":"delegate","call_id":"c3","text":"zz-brief"}
{"type":"call","flags":["abandoned"],"tool":"send","call_id":"c4","peer":"watcher","text":"zz-message"}
{"type":"call","flags":["abandoned"],"tool":"send","call_id":"c5","peer":"reader","text":"zz-follow-up"}
{"type":"call","flags":["abandoned"],"tool":"send","call_id":"c6","peer":"zz-name","text":"zz-hello"}
{"type":"prompt","text":"Now the tax"}
{"type":"call","tool":"send","call_id":"c7","peer":"watcher","text":"Watch the tax."}
{"type":"agent","id":"a1","call_id":"c1","name":"watcher"}
{"type":"prompt","agent":"a1","text":"Watch the tests."}
{"type":"message","agent":"a1","text":"zz-message"}
{"type":"reply","agent":"a1","text":"zz-answer"}
{"type":"message","agent":"a1","text":"Watch the tax."}
{"type":"reply","agent":"a1","text":"The tax is watched."}
{"type":"agent","id":"a2","call_id":"c2","name":"reader"}
{"type":"prompt","agent":"a2","text":"Read the cart."}
{"type":"reply","agent":"a2","text":"The cart is read."}
{"type":"prompt","agent":"a2","text":"zz-follow-up"}
{"type":"reply","agent":"a2","text":"zz-second-report"}
{"type":"agent","id":"a3","call_id":"c3","name":"zz-name","description":"zz-description","group":"zz-group"}
{"type":"prompt","agent":"a3","text":"zz-brief"}
{"type":"call","agent":"a3","name":"Agent","tool":"delegate","call_id":"c8","text":"zz-inner-brief"}
{"type":"agent","id":"a4","parent":"a3","call_id":"c8","description":"zz-inner-description"}
{"type":"call","agent":"a4","name":"Read","tool":"read","path":"zz-path"}
{"type":"reply","agent":"a4","text":"zz-inner-report","model":"claude-haiku-4-5","usage":{"input":1000}}
`

func TestAnAbandonedBranchStaysOutWithTheWorkThatItCaused(t *testing.T) {
	s := only(t, map[string]string{"s.jsonl": rewound})
	selection := exporttest.Select(t, s, s.Root, export.Options{})
	wantInNone(t, selection, "zz-")
	wantInAll(t, selection, "Fix the cart", "Now the tax", "The tax is watched.", "The cart is read.")
	if got := selection.Extras[export.Abandoned]; got != 13 {
		t.Errorf("%d steps count as abandoned, want 13", got)
	}
	exporttest.CheckRoundTrip(t, s)

	asked := exporttest.Select(t, s, s.Root, export.Options{Abandoned: true})
	wantInAll(t, asked, "zz-pasted", "zz-answer", "zz-second-report", "zz-description", "zz-inner-report")
}

func TestASubtreeIsAbandonedOnlyWhereItWasNotChosen(t *testing.T) {
	s := only(t, map[string]string{"s.jsonl": rewound})
	wantInNone(t, exporttest.Select(t, s, agentNamed(s, "watcher"), export.Options{}), "zz-")

	chosen := exporttest.Select(t, s, agentNamed(s, "zz-description"), export.Options{})
	wantInAll(t, chosen, "zz-brief", "zz-inner-description", "zz-inner-report")
	wantInNone(t, chosen, "zz-pasted")
}

func TestATitleFromAnAbandonedBranchIsReplaced(t *testing.T) {
	const (
		kept      = `{"type":"prompt","text":"Fix the cart for ann@mailbox.org"}` + "\n"
		abandoned = `{"type":"prompt","flags":["abandoned"],"text":"Draft this:\nthe Initech merger"}` + "\n"
		fromKept  = "Fix the cart for [email-1]"
	)
	for _, c := range []struct{ title, steps, want string }{
		{"Draft this: the Initech merger", abandoned + kept, fromKept},
		{"Acquisition paperwork", abandoned + kept, fromKept},
		{"Cart repair and Initech papers", kept + abandoned, fromKept},
		{"Repair the checkout", kept + abandoned, "Repair the checkout"},
		{"Acquisition paperwork", abandoned, ""},
	} {
		header := `{"banyan_bundle":1,"session":"s","title":"` + c.title + `"}` + "\n"
		s := only(t, map[string]string{"s.jsonl": header + c.steps})
		if got := exporttest.Select(t, s, s.Root, export.Options{}).Session.Title; got != c.want {
			t.Errorf("%q became %q, want %q", c.title, got, c.want)
		}
		if got := exporttest.Select(t, s, s.Root, export.Options{Abandoned: true}).Session.Title; got != c.title {
			t.Errorf("with the branch included, %q became %q", c.title, got)
		}
	}
}
