package outline_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"banyan/cmd/banyan/outline"
	"banyan/core/library/librarytest"
	"banyan/core/query"
	"banyan/core/report"
	"banyan/core/source"
	"banyan/core/text"
	"banyan/example/script"
)

// randomHistory is three sessions on two models, whose agents consult an advisor on a third.
func randomHistory(seed uint64) map[string]string {
	r := rand.New(rand.NewPCG(seed, 0))
	files := map[string]string{}
	for i := range 3 {
		s := script.New(fmt.Sprint(seed, i))
		if i == 1 {
			s.Main.Model = "claude-haiku-4-5"
		}
		s.Main.Prompt("Go.")
		s.Main.Improvise(r, 8, new(5))
		advice := script.Object{"type": "advisor_message", "model": "claude-opus-4-6", "input_tokens": r.IntN(99_999)}
		s.Main.Record(script.Object{"type": "assistant", "message": script.Object{
			"id": "advised" + s.ID, "model": s.Main.Model, "stop_reason": "end_turn",
			"content": []any{script.Object{"type": "text", "text": "So advised."}},
			"usage":   script.Object{"input_tokens": 10, "output_tokens": 50, "iterations": []any{advice}},
		}})
		maps.Copy(files, s.Files())
	}
	return files
}

// page asks the engine as the page does.
type page struct {
	t       *testing.T
	engine  *query.Engine
	sources []string
}

func (*page) Yield()                              {}
func (*page) NewSpill() (source.Spill, error)     { return source.NewMemorySpill() }
func (*page) Fetch(r []source.Range) source.Wait  { return source.Fetch(context.Background(), r) }
func (p *page) Source(n int, _ int64) io.ReaderAt { return strings.NewReader(p.sources[n]) }

func openPage(t *testing.T, files map[string]string) *page {
	p := &page{t: t}
	p.engine = query.New(p)
	var batch []query.BatchFile
	for path, content := range files {
		batch = append(batch, query.BatchFile{Source: len(p.sources), Path: path, Size: int64(len(content))})
		p.sources = append(p.sources, content)
	}
	ask[struct{}](p, "add", script.Object{"files": batch})
	return p
}

func ask[Out any](p *page, name string, request script.Object) Out {
	p.t.Helper()
	encoded, _ := json.Marshal(request)
	answer, err := p.engine.Answer(p.t.Context(), query.Request{Name: name, JSON: encoded, OnPartial: func([]byte) {}})
	if err != nil {
		p.t.Fatal(err)
	}
	return decode[Out](p.t, answer)
}

func decode[Out any](t *testing.T, encoded []byte) Out {
	t.Helper()
	var out Out
	if err := json.Unmarshal(encoded, &out); err != nil {
		t.Fatal(err)
	}
	return out
}

type printedNode struct {
	ID     string
	Status string
	Total  float64 `json:"total_cost_usd"`
	Agents []printedNode
}

func (n printedNode) count() (agents, failed int) {
	for _, child := range n.Agents {
		below, failedBelow := child.count()
		agents += 1 + below
		failed += failedBelow
		if child.Status == "failed" {
			failed++
		}
	}
	return agents, failed
}

type printedHistory struct {
	Sessions []printedNode
	Totals   struct {
		Cost float64 `json:"cost_usd"`
	}
}

func sum(parts []report.Part) (dollars float64) {
	for _, part := range parts {
		dollars += *part.Spend.USD
	}
	return dollars
}

func agree(t *testing.T, what string, want float64, views map[string]float64) {
	t.Helper()
	for view, got := range views {
		if math.Abs(got-want) > 1e-8 {
			t.Errorf("%s is %v in %s, and %v in the command's JSON", what, got, view, want)
		}
	}
}

func TestEveryViewOfAFigureAgrees(t *testing.T) {
	for seed := range uint64(25) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			files := randomHistory(seed)
			p := openPage(t, files)
			scope := report.Scope{Sessions: librarytest.Load(t, files).Sessions()}
			encoded, _ := outline.JSON(scope, nil, true)
			history := decode[printedHistory](t, encoded)
			list := ask[report.SessionList](p, "sessions", nil)
			overview := ask[report.Overview](p, "overview", nil)
			agree(t, "the history's cost", history.Totals.Cost, map[string]float64{
				"the list": *list.Total.USD, "its group": *list.Groups[0].Total.USD,
				"the projects": sum(overview.Projects),
				"the days":     sum(overview.Days), "the models": sum(overview.Models), "the types": sum(overview.Types),
			})
			printed := string(outline.Text(scope, 0, time.Now()))
			if !strings.Contains(printed, text.Dollars(history.Totals.Cost)+" at list prices") {
				t.Errorf("the text does not say $%v:\n%s", history.Totals.Cost, printed)
			}
			byModel := map[string]float64{}
			for _, session := range history.Sessions {
				for _, model := range checkSession(t, p, session) {
					byModel[model.Name] += *model.Spend.USD
				}
			}
			for _, model := range overview.Models {
				agree(t, model.Name, *model.Spend.USD, map[string]float64{"the Cost tabs": byModel[model.Name]})
			}
			if len(overview.Models) != 3 {
				t.Errorf("the advisor's model is missing from %+v", overview.Models)
			}
		})
	}
}

// checkSession compares one session's views, and returns its Cost tab's split by model.
func checkSession(t *testing.T, p *page, printed printedNode) []report.Part {
	t.Helper()
	request := script.Object{"session": printed.ID, "limit": 99}
	tree := ask[query.SessionTree](p, "tree", request)
	money := ask[report.Money](p, "money", request)
	line := ask[report.SessionList](p, "sessions", script.Object{"filter": script.Object{"text": printed.ID}})
	rows := 0.0
	for _, node := range tree.Nodes {
		if node.Members == 0 && node.Own.USD != nil {
			rows += *node.Own.USD
		}
	}
	agree(t, "the session's cost", printed.Total, map[string]float64{
		"the header": *tree.Nodes[0].Total.USD, "the tree's rows": rows, "the list": *line.Total.USD,
		"the Cost tab": *money.Total.USD, "its causes": sum(money.Causes), "its models": sum(money.Models),
		"the share dialog": *ask[query.Review](p, "shareReview", request).Spend.USD,
	})
	agents, failed := printed.count()
	agree(t, "the number of agents", float64(agents), map[string]float64{
		"the header": float64(tree.Agents), "the list": float64(line.Agents), "the Cost tab": float64(money.Delegated),
	})
	agree(t, "the number that failed below", float64(failed), map[string]float64{
		"the tree": float64(tree.Nodes[0].FailedBelow),
	})
	if printed.Status == "failed" {
		failed++
	}
	agree(t, "the number that failed", float64(failed), map[string]float64{
		"the header": float64(tree.Failed), "the list": float64(line.Failed),
	})
	waits := ask[report.Waits](p, "waits", request)
	agree(t, "the most at work", float64(tree.Peak), map[string]float64{"the Time tab": float64(waits.Peak)})
	return money.Models
}
