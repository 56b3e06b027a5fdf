package rows

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"banyan/core/render"
	"banyan/core/search"
	"banyan/core/text"
	"banyan/core/transcript"
)

// Detail is what an open row shows.
type Detail struct {
	Lines  int           `json:"lines,omitempty"` // about how many it adds to its row, at least
	Blocks []render.Page `json:"blocks"`
	// Split is set for an agent: the blocks before it are its brief, and its result comes next.
	Split int `json:"split,omitempty"`
	// FollowUps is set for a resumed agent: the blocks at which each later brief begins, and its result, in turn.
	FollowUps []int `json:"followUps,omitempty"`
}

// Subject names a detail.
type Subject struct {
	RowID
	Raw bool `json:"raw,omitempty"` // its records, in place of its view
}

type detail struct {
	slot   slot
	raw    bool
	blocks []*render.Paged
	starts []int // of an agent's briefs and results, in turn
}

// Detail gives every block folded, except that with a matcher each shows the page with its first match.
func (r *Reader) Detail(subject Subject, find *search.Matcher) (Detail, error) {
	d, err := r.detail(subject)
	if err != nil {
		return Detail{}, err
	}
	if find == nil || subject.Raw {
		return d.first(find), nil
	}
	return r.withMatch(d.first(find), d.slot, find), nil
}

// Page gives one page of one block.
func (r *Reader) Page(subject Subject, block, number int, find *search.Matcher) (render.Page, error) {
	d, err := r.detail(subject)
	if err != nil {
		return render.Page{}, err
	}
	if block < 0 || block >= len(d.blocks) {
		return render.Page{}, fmt.Errorf("the step has no part %d", block)
	}
	return d.blocks[block].Page(number, marks(find)), nil
}

// Copy gives the whole of one block as plain text, or with a negative number all but the asides, if there is more.
func (r *Reader) Copy(subject Subject, block int) (string, error) {
	d, err := r.detail(subject)
	if err != nil {
		return "", err
	}
	var parts []string
	hasMain := slices.ContainsFunc(d.blocks, func(b *render.Paged) bool { return !b.Aside })
	for i, b := range d.blocks {
		wanted := i == block || block < 0 && b.Aside != hasMain
		if wanted && b.Style != render.Picture {
			parts = append(parts, text.StripEscapes(b.Copy()))
		}
	}
	return strings.Join(parts, "\n\n"), nil
}

func marks(find *search.Matcher) func(string) []string {
	if find == nil {
		return nil
	}
	return find.Marks
}

func (d *detail) first(find *search.Matcher) Detail {
	shown := Detail{Blocks: []render.Page{}}
	if len(d.starts) > 0 {
		shown.Split = d.starts[1]
		shown.FollowUps = d.starts[2:]
	}
	for _, b := range d.blocks {
		number := render.Excerpt
		if find != nil && b.Style != render.Picture {
			number = b.PageWith(find.Matches)
		}
		shown.Blocks = append(shown.Blocks, b.Page(number, marks(find)))
	}
	shown.Lines = linesOf(shown.Blocks[shown.Split:])
	return shown
}

// firstDetail is what a row that starts open shows, or nil if its file cannot be read.
func (r *Reader) firstDetail(s slot) *Detail {
	d, err := layOut(r.session.Agents[s.agent], s, false)
	if err != nil {
		return nil
	}
	return new(d.first(nil))
}

func (r *Reader) detail(subject Subject) (*detail, error) {
	s, found := r.slotOf(subject.RowID)
	if !found {
		return nil, errors.New("this session has no such step")
	}
	if at := slices.IndexFunc(r.details, func(d *detail) bool { return d.slot == s && d.raw == subject.Raw }); at >= 0 {
		return r.details[at], nil
	}
	d, err := layOut(r.session.Agents[s.agent], s, subject.Raw)
	if err == nil {
		r.details = append([]*detail{d}, r.details[:min(len(r.details), keptDetails-1)]...)
	}
	return d, err
}

func layOut(agent *transcript.Agent, s slot, raw bool) (*detail, error) {
	d := &detail{slot: s, raw: raw}
	var blocks []render.Block
	var err error
	switch {
	case raw && s.step < 0:
		blocks, err = exchangeRecords(agent)
	case raw:
		blocks, err = records(stepsOf(agent, int(s.step))...)
	case s.step < 0:
		blocks, d.starts, err = exchangeBlocks(agent)
	case continuesRun(agent, int(s.step)+1):
		blocks, err = runBlocks(stepsOf(agent, int(s.step)))
	default:
		blocks, err = stepBlocks(&agent.Steps[s.step], resultOf(agent, int(s.step)))
	}
	for _, b := range blocks {
		d.blocks = append(d.blocks, render.Paginate(b))
	}
	return d, err
}

func resultOf(agent *transcript.Agent, index int) *transcript.Step {
	if step := &agent.Steps[index]; step.Kind == transcript.Call && step.Pair >= 0 {
		return &agent.Steps[step.Pair]
	}
	return nil
}

func stepBlocks(step, result *transcript.Step) ([]render.Block, error) {
	if step.Flags.Has(transcript.Omitted) {
		return []render.Block{{Style: render.Plain, Text: leftOut}}, nil
	}
	own, err := read(step)
	joined, resultErr := read(result)
	if err := cmp.Or(err, resultErr); err != nil {
		return nil, err
	}
	return render.Blocks(own, joined), nil
}

const leftOut = "This step was left out when the session was shared."

// read decodes a step, which may be nil.
func read(step *transcript.Step) (c *render.Content, err error) {
	if step == nil {
		return nil, nil
	}
	c = &render.Content{Step: step, Body: transcript.Body{Text: leftOut}}
	if !step.Flags.Has(transcript.Omitted) {
		c.Body, err = step.Body()
	}
	return c, err
}

func records(steps ...*transcript.Step) ([]render.Block, error) {
	var blocks []render.Block
	for _, step := range slices.DeleteFunc(steps, func(s *transcript.Step) bool { return s == nil }) {
		all, err := step.Raw()
		if err != nil {
			return nil, err
		}
		label := fmt.Sprintf("%s, line %d", step.Thread.File.Path, step.Line)
		for _, record := range all {
			blocks = append(blocks, render.Record(label, record))
			label = "A further record"
		}
	}
	return blocks, nil
}

// linesOf estimates, on the low side, how many lines some blocks add to their row.
func linesOf(blocks []render.Page) int {
	const wide, tallest = 160, 10
	lines := 0
	for _, page := range blocks {
		if text := page.Text + page.HTML; !page.Aside {
			lines += min(tallest, max(strings.Count(strings.TrimSpace(text), "\n")*3/4, len(text)/wide))
		}
	}
	return lines
}
