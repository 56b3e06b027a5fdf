package rows

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"banyan/core/library/librarytest"
	"banyan/core/render"
	"banyan/core/search"
	"banyan/core/transcript"
	"banyan/example/audit"
	"banyan/example/script"
)

func load(t *testing.T, files map[string]string) *Reader {
	t.Helper()
	return New(librarytest.Load(t, files).Sessions()[0])
}

// shop has two agents side by side, one with an agent of its own.
func shop(t *testing.T) *Reader {
	s := script.New("reading")
	s.Main.Prompt("Audit the shop.")
	s.Main.Think("Split it.")
	cart := s.Main.Delegate("Cart", "Check the cart.")
	stock := s.Main.Delegate("Stock", "Check the stock.")
	cart.Bash("npm test", "1 failed", 1, 9*time.Second)
	vat := cart.Delegate("VAT", "Trace VAT.")
	vat.Read("vat.js", "rate = 7\n")
	vat.Reply("Rounded twice.")
	cart.Await(vat)
	cart.Reply("One bug.")
	stock.Wait(5 * time.Second)
	stock.Fail(400, "Too long.")
	s.Main.Await(cart, stock)
	s.Main.Reply("Not ready.")
	return load(t, s.Files())
}

func (r *Reader) named(label string) *transcript.Agent {
	return r.session.Agents[slices.IndexFunc(r.session.Agents, func(a *transcript.Agent) bool {
		return a.Label() == label
	})]
}

func (r *Reader) all(view View) []Row {
	window, _ := r.Window(view, nil, 0, MaxWindow)
	return window.Rows
}

// outline gives each row as its indented label, with an agent's in brackets.
func outline(rows []Row) string {
	var lines []string
	for _, row := range rows {
		label := row.Label
		if row.Type == AgentRow {
			label = "[" + label + "]"
		}
		lines = append(lines, strings.Repeat(">", row.Depth)+label)
	}
	return strings.Join(lines, " ")
}

func TestViews(t *testing.T) {
	r := shop(t)
	cart, vat := r.named("Cart"), r.named("VAT")
	open := func(f StepFilter) View { return View{Layout: Nested, AllOpen: true, Filter: f} }
	for name, c := range map[string]struct {
		view View
		want string
	}{
		"closed": {View{Layout: Nested}, "Prompt Thinking >[Cart] Result >[Stock] Result Reply"},
		"one open": {
			View{Layout: Nested, Toggled: []string{cart.ID}},
			"Prompt Thinking >[Cart] >Brief >Bash >>[VAT] >Result >Reply Result >[Stock] Result Reply",
		},
		"focused": {
			View{Layout: Nested, Focus: cart.ID, AllOpen: true},
			"Brief and result Brief Bash >[VAT] >Brief >Read >Reply Result Reply",
		},
		"alone":   {View{Layout: Alone, Focus: cart.ID, AllOpen: true}, "Brief Bash >[VAT] Result Reply"},
		"outline": {View{Layout: Outline}, "Prompt"},
		"timeline": {
			View{Layout: Timeline, Filter: StepFilter{AgentsOnly: true}},
			"[Cart] Brief Bash [Stock] Brief API error [VAT] Brief Read Reply Result Reply",
		},

		"no thinking": {
			View{Layout: Nested, Filter: StepFilter{NoThinking: true}}, "Prompt >[Cart] Result >[Stock] Result Reply",
		},
		"agents only": {View{Layout: Nested, Filter: StepFilter{AgentsOnly: true}}, ">[Cart] >[Stock]"},
		"errors only": {open(StepFilter{ErrorsOnly: true}), ">[Cart] >Bash >[Stock] >API error Result"},
		"by tool":     {open(StepFilter{Tools: []string{"Read"}}), ">[Cart] >>[VAT] >>Read"},
		"by agent":    {open(StepFilter{Agents: []string{vat.ID}}), ">[Cart] >>[VAT] >>Brief >>Read >>Reply"},
		"by time":     {open(StepFilter{Since: vat.Steps[1].Time, Until: vat.Steps[1].Time}), ">[Cart] >>[VAT] >>Read"},
	} {
		if diff := cmp.Diff(c.want, outline(r.all(c.view))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestACallIsJoinedToItsResult(t *testing.T) {
	r := shop(t)
	row := r.all(View{Layout: Alone, Focus: r.named("Cart").ID})[1]
	if row.Summary != "npm test" || !row.Failed || !slices.Equal(row.Tags, []string{"exit 1"}) || *row.Duration != 9000 {
		t.Errorf("the row is %+v", row)
	}
	if text, err := r.Copy(Subject{RowID: row.RowID}, -1); !strings.HasPrefix(text, "npm test\n\n") ||
		!strings.HasSuffix(text, "1 failed") {
		t.Errorf("its copy is %q, %v", text, err)
	}
	if raw, _ := r.Detail(Subject{row.RowID, true}, nil); len(raw.Blocks) != 2 ||
		!strings.Contains(raw.Blocks[1].Label, ".jsonl, line 3") {
		t.Errorf("its records are %+v", raw)
	}
}

func TestBriefBesideResult(t *testing.T) {
	r := shop(t)
	for label, want := range map[string][]string{
		"Cart":  {"Brief: Check the cart.", "Result: One bug.", "What its parent received: the same in full: One bug."},
		"Stock": {"Brief: Check the stock.", "Ended with an API error: Too long.", "What its parent received"},
	} {
		subject := Subject{RowID: RowID{r.named(label).ID, Start}}
		d, _ := r.Detail(subject, nil)
		for i, block := range []int{0, d.Split, d.Split + 1} {
			text, _ := r.Copy(subject, block)
			heading, words, _ := strings.Cut(want[i], ": ")
			if shown := d.Blocks[block].Label + ": " + text; !strings.HasPrefix(shown, heading) ||
				!strings.Contains(shown, words) {
				t.Errorf("%s shows %q, want %q", label, shown, want[i])
			}
		}
	}
}

func TestNextErrorEntersClosedAgentsAndWraps(t *testing.T) {
	r := shop(t)
	var at RowID
	var stops []string
	for _, backwards := range []bool{false, false, false, false, true} {
		at, _ = r.NextError(View{Layout: Nested}, at, backwards)
		window, _ := r.Window(View{Layout: Nested}, &Anchor{RowID: at, Reveal: true}, 0, 1)
		stops = append(stops, window.Rows[0].Label)
	}
	if diff := cmp.Diff([]string{"Bash", "Stock", "API error", "Bash", "API error"}, stops); diff != "" {
		t.Error(diff)
	}
}

func TestProblemsAreShownInPlace(t *testing.T) {
	s := script.New("problems")
	s.Main.Prompt("Go.")
	lost := s.Main.Delegate("Lost", "Vanish.")
	loop := s.Main.Delegate("Loop", "Call yourself.")
	lost.Reply("Gone.")
	loop.Line(`{"type": broken`)
	loop.Result(loop.Call("Task", script.Object{"prompt": "Again."}), "agentId: "+loop.ID)
	loop.Reply("Looped.")
	s.Main.Await(lost, loop)
	files := s.Files()
	delete(files, lost.Path())
	got := outline(load(t, files).all(View{Layout: Nested, AllOpen: true}))
	for _, want := range []string{">[Lost] >Log not found Result", ">Brief >Damaged line", ">Task >Cycle >Reply Result"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

func TestAChainPastTheDepthLimit(t *testing.T) {
	s := script.New("deep")
	s.Main.Prompt("Go.")
	agent := s.Main
	for depth := range transcript.MaxDepth + 1 {
		agent = agent.Delegate(fmt.Sprint("Level ", depth+1), "Go on.")
	}
	r := load(t, s.Files())
	window, err := r.Window(View{Layout: Nested}, &Anchor{RowID: RowID{agent.ID, Start}, Reveal: true}, -3, 6)
	if err != nil || !slices.ContainsFunc(window.Rows, func(row Row) bool {
		return row.Label == "Too deep" && row.Depth == transcript.MaxDepth
	}) {
		t.Errorf("no warning near the last agent: %v", err)
	}
}

func TestMessagesLinkBothWays(t *testing.T) {
	s := script.New("team")
	s.Main.Prompt("Go.")
	ada := s.Main.Spawn(script.Start{Name: "ada", Description: "Review", Brief: "Review it."})
	ada.Send(s.Main, "Verdict", "It is fine.")
	ada.Send(s.Main, "", `{"type":"shutdown_approved"}`)
	r := load(t, s.Files())
	rows := r.all(View{Layout: Timeline})
	sent := rows[slices.IndexFunc(rows, func(row Row) bool { return row.Tool == "send" })]
	received := rows[slices.IndexFunc(rows, func(row Row) bool { return row.RowID == sent.Links[0].RowID })]
	if want := []Link{{sent.RowID, "Sent by ada"}}; !cmp.Equal(received.Links, want) {
		t.Errorf("the message links to %+v", received.Links)
	}
	if text, _ := r.Copy(Subject{RowID: RowID{ada.ID, Start}}, -1); !strings.HasSuffix(text, "It is fine.") {
		t.Errorf("its brief and result are %q", text)
	}
}

func TestInjectedNotesShareARow(t *testing.T) {
	s := script.New("notes")
	s.Main.Prompt("Go.")
	for _, name := range []string{"date", "skills", "date"} {
		s.Main.Record(script.Object{
			"type": "attachment", "attachment": script.Object{"type": name, "content": "About " + name},
		})
	}
	s.Main.Reply("Done.")
	r := load(t, s.Files())
	last := RowID{Step: r.session.Root.Steps[3].ID.String()}
	window, _ := r.Window(View{Layout: Nested}, &Anchor{RowID: last, Reveal: true}, 0, 1)
	if window.Total != 3 || window.Rows[0].Summary != "3 notes: date, skills" {
		t.Errorf("the rows are %+v", window)
	}
	if text, _ := r.Copy(Subject{RowID: last}, -1); strings.Count(text, "About") != 3 {
		t.Errorf("the row holds %q", text)
	}
}

func TestAMatchOpensItsPage(t *testing.T) {
	s := script.New("long")
	s.Main.Prompt("Go.")
	s.Main.Bash("make", strings.Repeat("\x1b[32mok\x1b[0m\n", 600)+"a Needle\n", 0, time.Second)
	r := load(t, s.Files())
	find, _ := search.Compile(search.Query{Text: "needle"})
	subject := Subject{RowID: r.all(View{Layout: Nested})[1].RowID}
	folded, _ := r.Detail(subject, nil)
	found, _ := r.Detail(subject, find)
	if page := folded.Blocks[1]; page.Number != render.Excerpt || page.Short || page.Pages != 3 {
		t.Errorf("folded, it is %+v", page)
	}
	if page := found.Blocks[1]; page.Number != 3 || !slices.Equal(page.Marks, []string{"Needle"}) {
		t.Errorf("found, it is %+v", page)
	}
}

func TestEveryStepCanBeRevealedFromAnyView(t *testing.T) {
	r := load(t, audit.Files())
	agents := rapid.SampledFrom(r.session.Agents)
	rapid.Check(t, func(t *rapid.T) {
		view := View{
			Focus: agents.Draw(t, "focus").ID, Layout: rapid.SampledFrom([]Layout{Nested, Timeline}).Draw(t, "layout"),
			AllOpen: rapid.Bool().Draw(t, "allOpen"), Toggled: []string{agents.Draw(t, "toggled").ID},
			Filter: StepFilter{ErrorsOnly: rapid.Bool().Draw(t, "errorsOnly"), AgentsOnly: rapid.Bool().Draw(t, "agentsOnly")},
		}
		agent := agents.Draw(t, "agent")
		index := rapid.IntRange(0, len(agent.Steps)-1).Draw(t, "step")
		window, err := r.Window(view, &Anchor{RowID: RowID{agent.ID, agent.Steps[index].ID.String()}, Reveal: true}, 0, 1)
		if want := r.idOf(slotOfStep(agent, index)); err != nil || window.Rows[0].RowID != want {
			t.Fatalf("revealed %+v, want %+v: %v", window.Rows, want, err)
		}
	})
}

func TestNestedAndTimelineHoldTheSameRowsOnce(t *testing.T) {
	r := load(t, audit.Files())
	keys := func(layout Layout) (all []string) {
		for _, row := range r.all(View{Layout: layout, AllOpen: true}) {
			all = append(all, row.Key)
		}
		slices.Sort(all)
		return all
	}
	nested := keys(Nested)
	if diff := cmp.Diff(slices.Compact(slices.Clone(nested)), keys(Timeline)); diff != "" ||
		len(nested) != len(keys(Timeline)) {
		t.Errorf("the views differ, or repeat a row: %s", diff)
	}
	if !slices.IsSortedFunc(r.all(View{Layout: Timeline}), func(a, b Row) int { return int(a.Time - b.Time) }) {
		t.Error("the timeline is not in time order")
	}
}

// BenchmarkArrange lists the rows of a chain of 1,000 agents with 1,000 steps each.
func BenchmarkArrange(b *testing.B) {
	session := &transcript.Session{}
	var parent *transcript.Agent
	for depth := range 1000 {
		agent := &transcript.Agent{ID: fmt.Sprint(depth), Index: depth, Depth: depth, Below: 999 - depth, Parent: parent}
		for i := range 1000 {
			agent.Steps = append(agent.Steps, transcript.Step{
				Event: &transcript.Event{Kind: transcript.Reply, Time: int64(i*1000 + depth)}, Pair: -1,
			})
		}
		if parent != nil {
			parent.Children = []*transcript.Agent{agent}
		}
		session.Agents, parent = append(session.Agents, agent), agent
	}
	session.Root = session.Agents[0]
	for _, layout := range []Layout{Nested, Timeline} {
		b.Run(string(layout), func(b *testing.B) {
			for b.Loop() {
				arrange(session, session.Root, View{Layout: layout, AllOpen: true})
			}
		})
	}
}
