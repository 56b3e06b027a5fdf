// Package cost prices responses and adds them up over a tree of agents.
package cost

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"banyan/core/cost/modelname"
	"banyan/core/transcript"
)

// Table holds prices by model and date. It is safe for concurrent use.
type Table struct {
	hasOwn    bool
	ownModels []string         // as the user's table spells them, in its order
	ownByName map[string][]row // by the name in lower case, so that azure/gpt-5 and gpt-5 may differ
	ownByKey  map[string][]row // by modelname.Key
	found     sync.Map         // *modelRows, by the name as a transcript spells it
}

// modelRows are the rows that may price one model, in the order in which they are tried.
type modelRows struct{ own, list []row }

// NewTable returns the list prices, with the rows of a user's table, if any, ahead of them.
func NewTable(userTable []byte) (*Table, error) {
	if userTable == nil {
		return &Table{}, nil
	}
	rows, err := readFile(userTable)
	if err != nil {
		return nil, fmt.Errorf("price table: %w", err)
	}
	t := &Table{hasOwn: true, ownByName: map[string][]row{}, ownByKey: map[string][]row{}}
	for _, r := range rows {
		r.custom = true
		name := strings.ToLower(r.model)
		key := modelname.Key(name)
		if t.ownByName[name] == nil {
			t.ownModels = append(t.ownModels, r.model)
		}
		t.ownByName[name] = append(t.ownByName[name], r)
		t.ownByKey[key] = append(t.ownByKey[key], r)
	}
	return t, nil
}

// MatchesAny reports whether the user's table has a row for one of the models. If it has none, warning is the sentence
// to show. With no user's table, or no models, there is nothing to warn of, and matches is true.
func (t *Table) MatchesAny(models []string) (matches bool, warning string) {
	models = slices.DeleteFunc(slices.Clone(models), func(model string) bool { return model == "" })
	hasOwnRow := func(model string) bool { return len(t.rowsOf(model).own) > 0 }
	if !t.hasOwn || len(models) == 0 || slices.ContainsFunc(models, hasOwnRow) {
		return true, ""
	}
	if len(t.ownModels) == 0 {
		return false, "Your price table has no rows, so it changes no cost."
	}
	slices.Sort(models)
	return false, fmt.Sprintf(
		"Your price table matches no loaded model, so it changes no cost: it has %s, and the transcripts have %s.",
		firstFew(t.ownModels), firstFew(slices.Compact(models)))
}

// firstFew quotes some names, which also keeps a terminal's escapes out of a message.
func firstFew(names []string) string {
	const most = 3
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.60q", name))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-most)
	}
	return strings.Join(quoted, ", ")
}

// row returns the prices of a model at a time, or nil. With no time they are the latest.
func (t *Table) row(model string, at transcript.Time) *row {
	rows := t.rowsOf(model)
	own := firstValid(rows.own, at)
	list := firstValid(rows.list, at)
	switch {
	case own == nil:
		return list
	case list == nil:
		return own
	default:
		return new(own.withRatiosOf(list))
	}
}

func firstValid(rows []row, at transcript.Time) *row {
	for i := range rows {
		if rows[i].validAt(at) {
			return &rows[i]
		}
	}
	return nil
}

func (t *Table) rowsOf(model string) *modelRows {
	if rows, ok := t.found.Load(model); ok {
		return rows.(*modelRows)
	}
	rows := &modelRows{own: slices.Clone(t.ownByName[strings.ToLower(model)])}
	spellings := modelname.Spellings(model)
	for i, key := range slices.Concat(spellings, modelname.Relatives(model)) {
		listed := listRows()[key]
		if i >= len(spellings) && listed != nil && rows.list != nil {
			continue // a model of its own: the user's row for kimi-k2 is not for kimi-k2-thinking
		}
		rows.own = append(rows.own, t.ownByKey[key]...)
		if rows.list == nil {
			rows.list = listed
		}
	}
	t.found.Store(model, rows)
	return rows
}
