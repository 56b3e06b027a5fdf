package render

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"banyan/core/text"
)

// The size of a page of a block's text, and of the excerpt that stands for it while it is folded.
const (
	pageLines    = 250
	pageBytes    = 24 << 10
	excerptLines = 16
	excerptBytes = 1600
)

// Excerpt is the number of the page that a block shows while it is folded.
const Excerpt = 0

// Page is a block with only a part of its text.
type Page struct {
	Block
	HTML    string   `json:"html,omitempty"`    // of Prose, in place of Text
	Numbers [][2]int `json:"numbers,omitempty"` // of each line of a Diff, before and after; 0 where it has none
	Number  int      `json:"number"`            // from 1, or Excerpt
	Pages   int      `json:"pages"`
	Short   bool     `json:"short,omitempty"` // the excerpt is all of it
	Extent  string   `json:"extent"`          // the size of the whole, in words
	Marks   []string `json:"marks,omitempty"` // the texts on this page that a search matched
}

// Paged is a block that is divided into pages.
type Paged struct {
	Block
	starts []int // offset of each page, then the end
	lines  []int // line breaks before each offset
}

// Paginate divides a block's text, between lines where it can.
func Paginate(b Block) *Paged {
	p := &Paged{Block: b, starts: []int{0}, lines: []int{0}}
	if b.Style == Picture {
		p.starts = append(p.starts, len(b.Text))
		p.lines = append(p.lines, 0)
		return p
	}
	for at, lines := 0, 0; at < len(b.Text) || len(p.starts) == 1; {
		size, breaks := fit(b.Text[at:], pageLines, pageBytes)
		at = at + size
		lines = lines + breaks
		p.starts = append(p.starts, at)
		p.lines = append(p.lines, lines)
	}
	return p
}

// fit measures the longest start of text that is within both limits.
func fit(text string, maxLines, maxBytes int) (size, breaks int) {
	window := text[:min(len(text), maxBytes)]
	for breaks < maxLines {
		next := strings.IndexByte(window[size:], '\n')
		if next < 0 {
			break
		}
		size = size + next + 1
		breaks = breaks + 1
	}
	switch {
	case breaks == maxLines:
		return size, breaks
	case len(window) == len(text):
		return len(text), breaks
	case size > maxBytes/2:
		return size, breaks
	}
	size = len(window)
	for back := 1; back < utf8.UTFMax && !utf8.RuneStart(text[size]); back++ {
		size--
	}
	return size, breaks
}

// PageWith gives the number of the first page, the excerpt included, on which a match begins. With none it is Excerpt.
func (p *Paged) PageWith(matches func(text string) iter.Seq2[int, int]) int {
	plain := text.StripEscapes(p.Text)
	for from, to := range matches(plain) {
		if to <= len(text.StripEscapes(p.excerpt())) {
			return Excerpt
		}
		for number := 1; number < len(p.starts); number++ {
			from -= len(text.StripEscapes(p.Text[p.starts[number-1]:p.starts[number]]))
			if from < 0 {
				return number
			}
		}
		break
	}
	return Excerpt
}

// excerpt is all of a text that folding would hardly shorten.
func (p *Paged) excerpt() string {
	if size, _ := fit(p.Text, excerptLines*3/2, excerptBytes*3/2); size == len(p.Text) || p.Style == Picture {
		return p.Text
	}
	size, _ := fit(p.Text, excerptLines, excerptBytes)
	return p.Text[:size]
}

// Page gives one page, or the nearest that exists. If marks is not nil, it lists the texts to highlight in a text.
func (p *Paged) Page(number int, marks func(text string) []string) Page {
	pages := len(p.starts) - 1
	page := Page{Block: p.Block, Number: max(Excerpt, min(number, pages)), Pages: pages, Extent: p.extent()}
	page.Text = p.excerpt()
	page.Short = len(page.Text) == len(p.Text)
	start := 0
	if page.Number != Excerpt {
		start = p.starts[page.Number-1]
		page.Text = p.Text[start:p.starts[page.Number]]
		if page.FirstLine > 0 {
			page.FirstLine += p.lines[page.Number-1]
		}
	}
	if p.Style == Picture {
		if page.Number == Excerpt {
			page.Text = "" // it is asked for once it comes into view
		}
		return page
	}
	if p.Style == Console {
		page.Text = text.KeepColours(page.Text)
	} else {
		page.Text = text.StripEscapes(page.Text)
	}
	page.Items = nil
	for _, item := range p.Items {
		page.Items = append(page.Items, Item{text.StripEscapes(item.Name), text.StripEscapes(item.Text)})
	}
	if marks != nil {
		page.mark(marks)
	}
	switch p.Style {
	case Diff:
		page.Numbers = diffNumbers(p.Text[:start], page.Text)
	case Address:
		if !Linkable(page.Text) {
			page.Style = Plain
		}
	case Prose:
		page.renderProse(openFence(p.Text[:start]))
	}
	return page
}

// mark looks in each text by itself, since they are drawn apart.
func (p *Page) mark(marks func(text string) []string) {
	found := marks(text.StripEscapes(p.Text))
	for _, item := range p.Items {
		found = slices.Concat(found, marks(item.Name), marks(item.Text))
	}
	for _, each := range found {
		if !slices.Contains(p.Marks, each) {
			p.Marks = append(p.Marks, each)
		}
	}
}

// renderProse leaves the text plain if it is too costly as Markdown, or if a match lies in what Markdown hides,
// such as a link's address.
func (p *Page) renderProse(fence string) {
	rendered, err := Markdown(fence + p.Text)
	switch {
	case err != nil:
		p.Style = Plain
		p.Label = joined(". ", p.Label, "Shown plain: "+err.Error())
	case len(p.Marks) > 0 && !strings.Contains(visibleText(rendered), p.Marks[0]):
		p.Style = Plain
	default:
		p.HTML = rendered
		p.Text = ""
	}
}

func (p *Paged) extent() string {
	lines := p.lines[len(p.lines)-1]
	if !strings.HasSuffix(p.Text, "\n") {
		lines++
	}
	if len(p.Text) < 10_000 && lines > 1 {
		return text.Count(lines, "line")
	}
	return text.Count(lines, "line") + ", " + text.Bytes(int64(len(p.Text)))
}

// openFence gives the line that opened a code fence which is still open at the end of text.
func openFence(text string) string {
	fence := ""
	for line := range strings.Lines(text) {
		switch {
		case !strings.HasPrefix(line, "```"):
		case fence == "":
			fence = ended(head(line))
		default:
			fence = ""
		}
	}
	return fence
}

// diffNumbers numbers the lines of the part of a patch that follows before. It is nil if the patch has no positions.
func diffNumbers(before, part string) [][2]int {
	if !strings.HasPrefix(before, "@@") && !strings.HasPrefix(part, "@@") {
		return nil
	}
	var at [2]int
	next := func(line string) (numbers [2]int) {
		if strings.HasPrefix(line, "@@") {
			at = [2]int{}
			if _, added, ok := strings.Cut(line, " +"); ok {
				_, _ = fmt.Sscanf(line, "@@ -%d", &at[0]) // a header without positions leaves them 0
				_, _ = fmt.Sscanf(added, "%d", &at[1])
			}
			return numbers
		}
		for side, sign := range [2]byte{'-', '+'} {
			if at[side] > 0 && (line[0] == ' ' || line[0] == sign) {
				numbers[side] = at[side]
				at[side]++
			}
		}
		return numbers
	}
	for line := range strings.Lines(before) {
		next(line)
	}
	var numbers [][2]int
	for line := range strings.Lines(part) {
		numbers = append(numbers, next(line))
	}
	return numbers
}
