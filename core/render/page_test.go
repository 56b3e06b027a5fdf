package render

import (
	"fmt"
	"iter"
	"maps"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"banyan/core/transcript"
)

func TestPagesHoldAllTheText(t *testing.T) {
	piece := rapid.Custom(func(t *rapid.T) string {
		return strings.Repeat(
			rapid.SampledFrom([]string{"\n", "line\n", "語", "x"}).Draw(t, "unit"), rapid.IntRange(0, 12000).Draw(t, "times"),
		)
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 0, 4).Draw(t, "pieces"), "")
		paged := Paginate(Block{Style: Code, Text: text, FirstLine: 1})
		var whole strings.Builder
		line := 1
		for n := 1; n <= paged.Page(1, nil).Pages; n++ {
			page := paged.Page(n, nil)
			if len(page.Text) > pageBytes || !utf8.ValidString(page.Text) || page.FirstLine != line {
				t.Fatalf("page %d has %d bytes from line %d", n, len(page.Text), page.FirstLine)
			}
			at := whole.Len()
			match := func(string) iter.Seq2[int, int] { return maps.All(map[int]int{at: at + 1}) }
			if n > 1 && paged.PageWith(match) != n {
				t.Fatalf("offset %d is not on page %d", at, n)
			}
			whole.WriteString(page.Text)
			line += strings.Count(page.Text, "\n")
		}
		if whole.String() != text {
			t.Fatal("the pages differ from the text")
		}
	})
}

func TestCodeFenceContinuesOnTheNextPage(t *testing.T) {
	page := Paginate(Block{
		Style: Prose, Text: "```go\n" + strings.Repeat("a * b * c\n", pageLines+5) + "```",
	}).Page(2, nil)
	if !strings.HasPrefix(page.HTML, `<pre><code class="language-go">a * b * c`) {
		t.Errorf("page 2 is %q", page.HTML)
	}
}

func TestPatch(t *testing.T) {
	for _, c := range []struct {
		change transcript.Change
		want   string
	}{
		{transcript.Change{Old: "a\nb\nc", New: "a\nB\nc"}, " a\n-b\n+B\n c\n"},
		{transcript.Change{New: "new"}, "+new\n"},
		{transcript.Change{Old: "gone\n"}, "-gone\n"},
		{transcript.Change{Old: "x", Patch: "@@ -1 +1 @@\n-a\n+b\n"}, "@@ -1 +1 @@\n-a\n+b\n"},
	} {
		if got := Patch(c.change); got != c.want {
			t.Errorf("Patch(%+v) = %q, want %q", c.change, got, c.want)
		}
	}
}

func TestDiffLinesAreNumbered(t *testing.T) {
	page := Paginate(Block{Style: Diff, Text: "@@ -7,2 +9,2 @@\n same\n-old\n+new\n"}).Page(Excerpt, nil)
	if diff := cmp.Diff([][2]int{{0, 0}, {7, 9}, {8, 0}, {0, 10}}, page.Numbers); diff != "" {
		t.Error(diff)
	}
}

func TestBlocksShowEveryText(t *testing.T) {
	full := func(kind transcript.Kind, tool transcript.Tool) *Content {
		c := &Content{Step: &transcript.Step{Event: &transcript.Event{Kind: kind, Tool: tool}}}
		c.Body.Todos = make([]transcript.TodoItem, 1)
		c.Body.Questions = []transcript.Question{{Options: make([]string, 1)}}
		for i, text := range c.Body.Texts() {
			*text = fmt.Sprintf("(%s text %d)", kind, i)
		}
		return c
	}
	check := func(step, result *Content) {
		var shown strings.Builder
		for _, b := range Blocks(step, result) {
			shown.WriteString(b.Copy())
		}
		texts := step.Body.Texts()
		if result != nil {
			texts = append(texts, result.Body.Texts()...)
		}
		for _, text := range texts {
			if !strings.Contains(shown.String(), *text) {
				t.Errorf("%s of tool %s is not shown", *text, step.Tool)
			}
		}
	}
	for tool := range transcript.ToolNames {
		check(full(transcript.Call, transcript.Tool(tool)), full(transcript.Result, 0))
	}
	for kind := range transcript.KindNames {
		check(full(transcript.Kind(kind), 0), nil)
	}
}

func TestTextsPastMaxDiffReplaceEachOtherWhole(t *testing.T) {
	for size, want := range map[int]int{MaxDiff/2 - 10: 1, MaxDiff / 2: 2} {
		same := strings.Repeat("x", size) + "\n"
		if added, removed := Changed([]transcript.Change{{Old: same + "a", New: same + "b"}}); added != want ||
			removed != want {
			t.Errorf("with %d bytes in common: +%d -%d", size, added, removed)
		}
	}
}

func TestDeepJSONIsNotIndented(t *testing.T) {
	for depth, want := range map[int]string{indentedDepth: "json", indentedDepth + 1: ""} {
		if got := Record("", strings.Repeat("[", depth)+strings.Repeat("]", depth)).Language; got != want {
			t.Errorf("at depth %d the language is %q", depth, got)
		}
	}
}
