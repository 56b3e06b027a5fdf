package library_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"banyan/core/index"
	"banyan/core/jsonl"
	"banyan/core/library/librarytest"
	"banyan/example/script"
)

func TestLimitsOnOneFile(t *testing.T) {
	good := session("good")
	user := func(content string) string {
		return `{"type":"user","sessionId":"s","uuid":"u","message":{"content":` + content + "}}\n"
	}
	blocks := "[" + strings.Repeat(`{"type":"text","text":"a"},`, 10_000) + `{"type":"text","text":"one too many"}]`
	for name, c := range map[string]struct {
		content  string
		sessions int
		problem  string
	}{
		"200 unknown records first": {strings.Repeat("{}\n", 200) + good, 1, "[]"},
		"201 unknown records first": {strings.Repeat("{}\n", 201) + good, 0, "JSON of some other kind"},
		"3 MB of text first":        {strings.Repeat(strings.Repeat("a", 1023)+"\n", 3<<10) + good, 1, "3072 lines of text"},
		"6 MB of text first":        {strings.Repeat(strings.Repeat("a", 1023)+"\n", 6<<10) + good, 0, "plain text"},
		"damaged lines":             {good + strings.Repeat("{x\n", 105), 1, "skipped 5 more damaged records"},
		"blocks of a prompt":        {user(blocks), 1, "limit of 10000 blocks"},
		"blocks of a reply":         {strings.Replace(user(blocks), "user", "assistant", 1), 1, "limit of 10000 blocks"},
		"messages": {
			user(`"` + strings.Repeat("<teammate-message>a</teammate-message>", 10_001) + `"`), 1,
			"limit of 10000 blocks or messages",
		},
		"a zstd window of 256 MB": {"\x28\xb5\x2f\xfd\x00\x90\x01\x00\x00", 0, "limit of 128 MB"},
	} {
		lib := librarytest.Load(t, files{"a.jsonl": c.content})
		if got := fmt.Sprint(lib.Problems()); len(lib.Sessions()) != c.sessions || !strings.Contains(got, c.problem) {
			t.Errorf("%s: %d sessions and %.300s, want %d and %q", name, len(lib.Sessions()), got, c.sessions, c.problem)
		}
	}
}

func TestTranscriptsInsideStringsNestOnlySoFar(t *testing.T) {
	content := `{"role":"user","content":"Go."}`
	for depth := 1; depth <= index.MaxNesting+1; depth++ {
		content = `{"subagents":[],"main":` + strconv.Quote(content) + "}"
		lib := librarytest.Load(t, files{"a.json": content})
		refused := strings.Contains(fmt.Sprint(lib.Problems()), "4 files inside each other")
		if refused != (depth > index.MaxNesting) || refused != (len(lib.Sessions()) == 0) {
			t.Errorf("at depth %d: %s", depth, librarytest.Dump(lib))
		}
	}
}

func TestAbsurdFiguresCannotOverflowASum(t *testing.T) {
	s := librarytest.Load(t, files{"a.jsonl": `{"type":"cost-state","sessionId":"s","uuid":"b","totalCostUSD":1e308}
{"type":"assistant","sessionId":"s","uuid":"a","message":{"id":"m","content":"Hi.",` +
		`"usage":{"input_tokens":8796093022209,"output_tokens":8796093022208}}}`}).Sessions()[0]
	if usage := s.Root.Total.Usage; usage.Input != 0 || usage.Output != 1<<43 || s.Bill.CostUSD != 1e9 {
		t.Errorf("usage %+v, bill %+v", usage, s.Bill)
	}
}

func TestAnOutputPastTheLimitLeavesItsStart(t *testing.T) {
	const start = "<persisted-output>\nFull output saved to: /p/s/tool-results/b1.txt\nstart"
	s := script.New("output")
	s.Main.Result(s.Main.Call("Bash", script.Object{"command": "make"}), start)
	lib := librarytest.Load(t, s.Files())
	if err := lib.Add(t.Context(), inputOf("s/tool-results/b1.txt", nil, jsonl.MaxRecord+1)); err != nil {
		t.Fatal(err)
	}
	if body, err := lib.Sessions()[0].Root.Steps[1].Body(); err != nil || body.Text != start {
		t.Errorf("%q, %v", body.Text, err)
	}
}
