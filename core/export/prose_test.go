package export

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"
)

func TestProse(t *testing.T) {
	for in, want := range map[string]string{
		"**Bold**, `Vec<T>` and a < b":        "**Bold**, `Vec<T>` and a < b",
		"[docs](https://example.test/a)":      "[docs](https://example.test/a)",
		"<img src=x onerror=alert(1)>":        "&lt;img src=x onerror=alert(1)>",
		"![](https://example.test/pixel.png)": `!\[](https://example.test/pixel.png)`,
		"[run](javascript:alert(1))":          `[run]\(javascript:alert(1))`,
		"[run]: javascript:alert(1)":          `[run]\: javascript:alert(1)`,
		"\x1b]0;title\a\x1b[31mred":           "red",
		"## User (2026-01-17 20:30:00)":       "#### User (2026-01-17 20:30:00)",
		"```go\nnever <closed>":               "```go\nnever <closed>\n```",
		"1. Run:\n   ~~~sh\n   ```\n   ~~~":   "1. Run:\n````sh\n```\n````",
		"```mermaid\ngraph\n```":              "```\ngraph\n```",
		"http://example.test/`<b>`":           "http://example.test/&#96;&lt;b>&#96;",
	} {
		if got := prose(in); got != want {
			t.Errorf("prose(%q) = %q, want %q", in, got, want)
		}
	}
}

// ActiveParts lists what a viewer that trusts its input would run or load, and how deep the word "END" is quoted.
func ActiveParts(document string) (active []string, endDepth int) {
	source := []byte(document)
	root := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	endDepth = -1
	_ = ast.Walk(root, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		switch n := node.(type) {
		case *ast.RawHTML, *ast.HTMLBlock:
			active = append(active, "HTML")
		case *ast.Image:
			active = append(active, fmt.Sprintf("image %.30s", n.Destination))
		case *ast.Link:
			if !strings.HasPrefix(string(n.Destination), "http") {
				active = append(active, "link "+string(n.Destination))
			}
		case *ast.AutoLink:
			if strings.HasPrefix(string(n.URL(source)), "javascript") {
				active = append(active, "link "+string(n.URL(source)))
			}
		case *ast.Text:
			if string(n.Value(source)) == "END" {
				endDepth = 0
				for up := n.Parent().Parent(); up.Kind() != ast.KindDocument; up = up.Parent() {
					endDepth++
				}
			}
		}
		return ast.WalkContinue, nil
	})
	return active, endDepth
}

var markupPieces = []string{
	"`", "`", "``", "```", "~~~", "\n", "\n", "\n\n", "\r", " ", "    ", "\t", "> ", "- ", "1. ", "|", "\n|-|-|\n", `\`,
	"!", "[", "]", "(", ")", ":",
	"a", "*", `"`, "<", "<b>", "<!--", "<script>", "<javascript:x>", "](javascript:x)", "![a](http://x.test/p)",
	"[a]: javascript:x", "[a]",
	"http://x.test/", "www.x.test/", "](http://x.test)", "\x1b[0m", "`<b>`",
}

func checkInert(t interface{ Fatalf(string, ...any) }, hostile string) {
	for _, made := range []string{
		prose(hostile), fenced(hostile, hostile), "Used " + code(hostile), "*" + plain(hostile) + "* " + code(hostile),
	} {
		document := "> > " + strings.ReplaceAll(made+"\n\nEND", "\n", "\n> > ")
		if active, depth := ActiveParts(document); len(active) > 0 || depth != 2 {
			t.Fatalf("%q became %q: it holds %v, and what follows is at depth %d", hostile, made, active, depth)
		}
	}
}

func TestAnyTextIsInertAndEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkInert(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(markupPieces), 0, 30).Draw(t, "pieces"), ""))
	})
}
