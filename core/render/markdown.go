package render

import (
	"bytes"
	"fmt"
	"html"
	"strings"
	"sync"

	"banyan/core/text"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

// Limits on Markdown. Text past any of them is shown plain, since the parser's time or its output
// would grow faster than the text.
const (
	MaxMarkdown      = 128 << 10 // bytes
	MaxMarkdownDepth = 40        // quote and list markers at the start of one line
	MaxMarkdownMarks = 2000      // stars, backticks and the like in one paragraph; an opening bracket counts as 4
	MaxMarkdownCells = 2000      // cells of all tables
	maxHTML          = 2 << 20   // bytes; a reference link repeats its address wherever it is used
)

var markdown = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.Strikethrough, extension.Linkify, extension.TaskList,
		),
		goldmark.WithRendererOptions(goldhtml.WithHardWraps(), renderer.WithNodeRenderers(util.Prioritized(inert{}, 1))),
	)
})

// Markdown turns text into HTML that can run nothing and load nothing: HTML in the text is shown as text,
// an image becomes a link, and only web and mail addresses are links. Its error names the limit that the
// text is past, and the caller then shows it plain.
func Markdown(text string) (string, error) {
	if err := checkCost(text); err != nil {
		return "", err
	}
	var out bytes.Buffer
	if err := markdown().Convert([]byte(text), &out); err != nil {
		return "", err
	}
	if out.Len() > maxHTML {
		return "", overLimit(maxHTML, "byte", "of HTML")
	}
	return out.String(), nil
}

// visibleText is what a reader sees of the HTML that Markdown made, in which every < and > belongs to a tag.
func visibleText(rendered string) string {
	var visible strings.Builder
	for rendered != "" {
		before, tag, _ := strings.Cut(rendered, "<")
		visible.WriteString(before)
		_, rendered, _ = strings.Cut(tag, ">")
	}
	return html.UnescapeString(visible.String())
}

func overLimit(limit int, noun, where string) error {
	return fmt.Errorf("over the limit of %s %s", text.Count(limit, noun), where)
}

func checkCost(text string) error {
	if len(text) > MaxMarkdown {
		return overLimit(MaxMarkdown, "byte", "of Markdown")
	}
	marks, columns, cells := 0, 0, 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" {
			marks = 0
			columns = 0
			continue
		}
		for i := range len(line) {
			switch line[i] {
			case '[':
				marks += 4
			case '*', '_', '~', '`', '<':
				marks++
			}
		}
		// Short rows are padded to the width of the table's head.
		if strings.Trim(line, "|-:> \t\r\n") == "" {
			columns = max(columns, strings.Count(line, "|"))
		}
		cells += columns
		switch {
		case marks > MaxMarkdownMarks:
			return overLimit(MaxMarkdownMarks, "Markdown mark", "in a paragraph")
		case cells > MaxMarkdownCells:
			return overLimit(MaxMarkdownCells, "cell", "in tables")
		case openings(line) > MaxMarkdownDepth:
			return overLimit(MaxMarkdownDepth, "level", "of quotes and lists")
		}
	}
	return nil
}

// openings counts the quotes and list items that a line may open.
func openings(line string) int {
	lead := line[:len(line)-len(strings.TrimLeft(line, ">-+*.)0123456789 \t"))]
	return max(strings.Count(lead, ">"), len(strings.Fields(lead)))
}

// inert replaces goldmark's rendering of the nodes that could hold markup, an address or a control.
type inert struct{}

func (inert) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindHTMLBlock, htmlBlock)
	r.Register(ast.KindRawHTML, rawHTML)
	r.Register(ast.KindLink, link)
	r.Register(ast.KindImage, link)
	r.Register(ast.KindAutoLink, autoLink)
	r.Register(gfm.KindTaskCheckBox, checkBox)
}

func write(w util.BufWriter, parts ...string) (ast.WalkStatus, error) {
	_, err := w.WriteString(strings.Join(parts, ""))
	return ast.WalkContinue, err
}

func htmlBlock(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	block := node.(*ast.HTMLBlock)
	text := string(block.Lines().Value(source))
	if block.HasClosure() {
		text += string(block.ClosureLine.Value(source))
	}
	return write(w, `<p class="verbatim">`, html.EscapeString(strings.TrimRight(text, "\n")), "</p>\n")
}

func rawHTML(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	return write(w, html.EscapeString(string(node.(*ast.RawHTML).Segments.Value(source))))
}

func link(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	var address, label string
	switch n := node.(type) {
	case *ast.Link:
		address = string(n.Destination)
	case *ast.Image:
		address = string(n.Destination)
		label = "Image: "
	}
	switch {
	case entering && Linkable(address):
		return write(w, anchor(address), label)
	case entering:
		return write(w, label)
	case Linkable(address):
		return write(w, "</a>")
	case address == "":
		return ast.WalkContinue, nil
	}
	return write(w, " (", html.EscapeString(text.Line(address, 200)), ")")
}

func autoLink(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	n := node.(*ast.AutoLink)
	address := string(n.URL(source))
	label := html.EscapeString(string(n.Label(source)))
	if !Linkable(address) {
		return write(w, label)
	}
	return write(w, anchor(address), label, "</a>")
}

func checkBox(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	switch {
	case !entering:
		return ast.WalkContinue, nil
	case node.(*gfm.TaskCheckBox).IsChecked:
		return write(w, "☑ ")
	}
	return write(w, "☐ ")
}

func anchor(address string) string {
	href := html.EscapeString(string(util.URLEscape([]byte(address), true)))
	return `<a href="` + href + `" target="_blank" rel="noopener noreferrer">`
}

// Linkable reports whether an address may be a link: a web or mail address of up to 2,000 bytes.
func Linkable(address string) bool {
	if len(address) > 2000 {
		return false
	}
	address = strings.ToLower(address)
	return strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://") ||
		strings.HasPrefix(address, "mailto:")
}
