package render

import (
	"regexp"
	"strings"
	"testing"
)

func TestMarkdown(t *testing.T) {
	for text, want := range map[string]string{
		"**bold**\nnext":            "<p><strong>bold</strong><br>\nnext</p>",
		"<script>alert(1)</script>": `<p class="verbatim">&lt;script&gt;alert(1)&lt;/script&gt;</p>`,
		"a Vec<T> b":                "<p>a Vec&lt;T&gt; b</p>",
		"[go](javascript:alert(1))": "<p>go (javascript:alert(1))</p>",
		"<javascript:alert(1)>":     "<p>javascript:alert(1)</p>",
		"[cart](src/cart.js)":       "<p>cart (src/cart.js)</p>",
		"![logo](https://shop.test/a.png)": `<p><a href="https://shop.test/a.png" target="_blank" rel="noopener ` +
			`noreferrer">Image: logo</a></p>`,
		"- [x] done": "<ul>\n<li>☑ done</li>\n</ul>",
	} {
		if got, _ := Markdown(text); strings.TrimSpace(got) != want {
			t.Errorf("Markdown(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCostlyMarkdownIsRefused(t *testing.T) {
	for _, c := range [][2]string{
		{"131,072 bytes", strings.Repeat("word ", MaxMarkdown)},
		{"40 levels", strings.Repeat(">", MaxMarkdownDepth+1) + " deep"},
		{"40 levels", strings.Repeat("- ", MaxMarkdownDepth+1) + "deep"},
		{"2,000 Markdown marks", strings.Repeat("[a](", MaxMarkdownMarks)},
		{"2,000 cells", strings.Repeat("|a", 100) + "\n" + strings.Repeat("|-", 100) + strings.Repeat("\nx", 100)},
		{"bytes of HTML", "[r]: https://x.test/" + strings.Repeat("a", 1900) + strings.Repeat("\n\n[r]", 1200)},
	} {
		if _, err := Markdown(c[1]); err == nil || !strings.Contains(err.Error(), c[0]) {
			t.Errorf("%.20q gives the error %v, want one that names %s", c[1], err, c[0])
		}
	}
	text := strings.Repeat(">", MaxMarkdownDepth+1) + " deep"
	if page := Paginate(Block{Style: Prose, Text: text}).Page(1, nil); page.Style != Plain || page.Text != text ||
		!strings.Contains(page.Label, "40 levels") {
		t.Errorf("the page is %+v", page)
	}
}

var allowedTag = regexp.MustCompile(`</?(p|br|hr|em|strong|del|code|pre|blockquote|` +
	`ul|ol|li|h[1-6]|table|thead|tbody|tr|th|td|a)` +
	`( (class|start|align|target|rel)="[^"<>]*"| href="(?i:https?://|mailto:)[^"<>]*")*>`)

func FuzzMarkdown(f *testing.F) {
	for _, seed := range []string{
		"<img src=x onerror=alert(1)>", "[a](jav&#97;script:x)", `[a](https://x.test/"onclick="x "title")`,
		"![a](data:image/png;base64,AA)",
		"```\"><b>\ncode\n```", "|a|b|\n|:-|-:|\n|<i>|www.x.test|", "[r]: vbscript:x\n\n[r]", "<!-- c --><?php ?>",
		"3. a\n   - [ ] b",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rendered, _ := Markdown(text)
		if rest := allowedTag.ReplaceAllString(rendered, ""); strings.Contains(rest, "<") {
			t.Fatalf("%q gives %q", text, rendered)
		}
	})
}
