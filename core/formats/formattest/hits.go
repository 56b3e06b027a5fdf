package formattest

import (
	"context"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"banyan/core/render"
	"banyan/core/rows"
	"banyan/core/search"
	"banyan/core/text"
	"banyan/core/transcript"
)

// HitsShowTheirMatches searches for pieces of the sessions' own texts, and opens each hit as the page does.
// Every text is tried whole once, so that no kind of step is left to chance.
func HitsShowTheirMatches(t *testing.T, sessions []*transcript.Session) {
	const longest = search.MaxQuery / 8 // letters, of up to 4 bytes and perhaps escaped
	for _, s := range sessions {
		texts := searchedTexts(t, s)
		if len(texts) == 0 {
			continue
		}
		for _, letters := range texts {
			if err := checkHits(s, search.Query{Text: string(letters[:min(len(letters), longest)])}); err != nil {
				t.Fatal(err)
			}
		}
		rapid.Check(t, func(t *rapid.T) {
			letters := rapid.SampledFrom(texts).Draw(t, "text")
			from := rapid.IntRange(0, len(letters)-1).Draw(t, "from")
			to := rapid.IntRange(from+1, min(len(letters), from+longest)).Draw(t, "to")
			query := search.Query{Text: string(letters[from:to])}
			if rapid.Bool().Draw(t, "regex") {
				query = search.Query{Text: regexp.QuoteMeta(query.Text) + `.*\s*\S*`, Regex: true}
			}
			if err := checkHits(s, query); err != nil {
				t.Fatal(err)
			}
		})
	}
}

// searchedTexts lists each different text of a session's steps, with the names and values of their other input.
func searchedTexts(t *testing.T, s *transcript.Session) [][]rune {
	var all []string
	err := s.EachBody(t.Context(), func(_ transcript.StepRef, body transcript.Body) error {
		for _, field := range body.Texts() {
			all = append(all, *field)
		}
		gjson.ParseBytes(body.Input).ForEach(func(name, value gjson.Result) bool {
			all = append(all, name.Str, value.Str)
			return true
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(all)
	var texts [][]rune
	for _, field := range slices.Compact(all) {
		if plain := text.StripEscapes(field); plain != "" {
			texts = append(texts, []rune(plain))
		}
	}
	return texts
}

// checkHits fails at the first hit that opens no row, or one with nothing to highlight.
func checkHits(s *transcript.Session, query search.Query) error {
	matcher, err := search.Compile(query)
	if err != nil {
		return err
	}
	var hits []search.Hit
	run := search.Search{Matcher: matcher, Sessions: []*transcript.Session{s}}
	run.Found = func(hit search.Hit) bool {
		hits = append(hits, hit)
		return true
	}
	if _, err := run.Run(context.Background()); err != nil {
		return err
	}
	reader := rows.New(s)
	for _, hit := range hits {
		if err := checkHit(reader, hit, matcher); err != nil {
			return fmt.Errorf("the hit for %q in %s at %s:%d: %w", query.Text, hit.Label, hit.Path, hit.Line, err)
		}
	}
	return nil
}

func checkHit(reader *rows.Reader, hit search.Hit, matcher *search.Matcher) error {
	place := rows.RowID{Agent: hit.Agent, Step: hit.Step}
	window, err := reader.Window(rows.View{Layout: rows.Nested}, &rows.Anchor{RowID: place, Reveal: true}, 0, 1)
	if err != nil {
		return err
	}
	// The page asks for the hit's detail, and asks again by the row's own id whenever the row changes.
	for _, id := range []rows.RowID{place, window.Rows[window.At-window.First].RowID} {
		detail, err := reader.Detail(rows.Subject{RowID: id}, matcher)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(detail.Blocks, showsAMark) {
			return fmt.Errorf("row %v highlights nothing in %+v", id, detail.Blocks)
		}
	}
	return nil
}

var htmlTag = regexp.MustCompile(`<[^>]*>`)

func showsAMark(page render.Page) bool {
	drawn := []string{text.StripEscapes(page.Text), html.UnescapeString(htmlTag.ReplaceAllString(page.HTML, ""))}
	for _, item := range page.Items {
		drawn = append(drawn, item.Name, item.Text)
	}
	return slices.ContainsFunc(page.Marks, func(mark string) bool {
		return slices.ContainsFunc(drawn, func(shown string) bool { return strings.Contains(shown, mark) })
	})
}
