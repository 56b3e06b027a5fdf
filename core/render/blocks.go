package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/text"
	"banyan/core/transcript"
)

// Style says how a block is drawn.
type Style string

// The styles.
const (
	Prose     Style = "prose"     // Markdown
	Plain     Style = "plain"     // text with its line breaks
	Code      Style = "code"      // highlighted as Language
	Command   Style = "command"   // a shell command
	Console   Style = "console"   // output that may hold colour escapes
	Diff      Style = "diff"      // see Patch
	Matches   Style = "matches"   // lines that start with a path
	Address   Style = "address"   // a web address
	Checklist Style = "checklist" // Items with a status
	Choices   Style = "choices"   // a question in Text, and Items to choose from
	Fields    Style = "fields"    // Items with a name
	Picture   Style = "picture"   // Text is base64 of the media type in Language
)

// Styles lists every Style.
var Styles = []Style{Prose, Plain, Code, Command, Console, Diff, Matches, Address, Checklist, Choices, Fields, Picture}

// Block is one part of a step's view.
type Block struct {
	Style     Style  `json:"style"`
	Label     string `json:"label,omitempty"`
	Text      string `json:"text,omitempty"`
	Language  string `json:"language,omitempty"`  // a file's extension, or its name if it has none
	FirstLine int    `json:"firstLine,omitempty"` // number the lines from this one on
	Items     []Item `json:"items,omitempty"`
	Failed    bool   `json:"failed,omitempty"`
	Aside     bool   `json:"aside,omitempty"` // seldom wanted, so it starts folded
}

// Item is an entry of a list.
type Item struct {
	Name string `json:"name,omitempty"` // a field's name, or an entry's status
	Text string `json:"text"`
}

// Past these, items are shown as text, which can be paged.
const (
	maxItems      = 100
	maxItemLength = 2000
	maxField      = 200
)

// Content is a step with its body.
type Content struct {
	*transcript.Step
	Body transcript.Body
}

// Blocks lays out a step, and for a call its result, which may be nil. Every text of both is in some block.
func Blocks(step, result *Content) []Block {
	var v view
	switch {
	case step.Kind != transcript.Call:
		v.event(step)
	case result == nil:
		v.call(step, step.Body.Edits)
	default:
		edits := step.Body.Edits
		if len(result.Body.Edits) > 0 && step.Tool == transcript.Edit {
			edits = result.Body.Edits
		}
		v.call(step, edits)
		v.result(step, result)
	}
	return v
}

type view []Block

func (v *view) add(b Block) {
	if len(b.Items) > maxItems || slices.ContainsFunc(b.Items, func(i Item) bool {
		return len(i.Name)+len(i.Text) > maxItemLength
	}) {
		b = Block{Style: Plain, Label: b.Label, Text: b.Copy()}
	}
	if b.Text != "" || len(b.Items) > 0 {
		*v = append(*v, b)
	}
}

// Copy gives the block as plain text.
func (b *Block) Copy() string {
	if len(b.Items) == 0 {
		return b.Text
	}
	var text strings.Builder
	text.WriteString(ended(b.Text))
	for _, item := range b.Items {
		text.WriteString(cmp.Or(item.Name, "-"))
		if item.Name != "" {
			text.WriteByte(':')
		}
		text.WriteString(" " + item.Text + "\n")
	}
	return text.String()
}

var textLabels = map[transcript.Tool]string{
	transcript.WebFetch: "Question", transcript.Plan: "Plan", transcript.Skill: "Arguments", transcript.Delegate: "Brief",
}

func (v *view) call(call *Content, edits []transcript.Change) {
	text := Block{Style: Prose, Label: textLabels[call.Tool], Text: call.Body.Text}
	switch call.Tool {
	case transcript.Write:
		text = Block{Style: Code, Text: text.Text, Language: language(call.Body.Path), FirstLine: 1}
	case transcript.OtherTool, transcript.MCP, transcript.Await, transcript.Shell, transcript.Edit:
		text.Style = Code
	}
	v.body(call, text, edits)
}

func (v *view) result(call, result *Content) {
	body := &result.Body
	text := Block{Style: Console, Label: "Result", Text: body.Text, Failed: result.Flags.Has(transcript.IsError)}
	switch {
	case result.Flags.Has(transcript.Denied):
		text.Label = "Refused"
	case call.Tool == transcript.Shell:
		text.Label = "Output"
		if body.Exit != nil {
			text.Label = fmt.Sprintf("Output, exit status %d", *body.Exit)
		}
	case text.Failed:
		text.Label = "Error"
	case body.FirstLine > 0:
		text = Block{Style: Code, Text: body.Text, Language: language(call.Body.Path), FirstLine: body.FirstLine}
	case isJSON(body.Text):
		text = Record("Result", body.Text)
	default:
		text.Style = cmp.Or(resultStyles[call.Tool], Console)
	}
	switch call.Tool {
	case transcript.Write, transcript.Edit, transcript.Todo, transcript.Send:
		// These answer with an acknowledgement, unless the call only asked for a list.
		text.Aside = !text.Failed && len(call.Body.Text)+len(call.Body.Edits)+len(call.Body.Todos) > 0
	case transcript.Ask:
		if !text.Failed {
			text.Label = "Answer"
		}
	}
	if len(body.Text)+len(body.Report)+len(body.Images)+len(body.Todos)+len(body.Input) == 0 {
		text.Style = Plain
		text.Text = "(empty)"
	}
	edits := body.Edits
	if call.Tool == transcript.Edit {
		edits = nil
	}
	v.body(result, text, edits)
}

var resultStyles = map[transcript.Tool]Style{
	transcript.Grep: Matches, transcript.Glob: Matches, transcript.WebSearch: Prose, transcript.WebFetch: Prose,
	transcript.Plan: Prose, transcript.Ask: Plain, transcript.Skill: Prose, transcript.Delegate: Prose,
}

func (v *view) event(step *Content) {
	text := Block{Style: Plain, Text: step.Body.Text, Failed: step.Flags.Has(transcript.IsError)}
	switch step.Kind {
	case transcript.Prompt, transcript.Reply, transcript.Thinking, transcript.Message, transcript.Summary,
		transcript.Notice:
		text.Style = Prose
		if isJSON(text.Text) {
			text = Record("", text.Text)
		}
	case transcript.Result, transcript.Output, transcript.Hook, transcript.Damage, transcript.Unknown:
		text.Style = Console
	case transcript.Failure:
		text.Failed = true
	}
	v.body(step, text, step.Body.Edits)
}

// body lays out every field of a body around the block made for its Text.
func (v *view) body(c *Content, text Block, edits []transcript.Change) {
	body := &c.Body
	v.add(Block{Style: Plain, Text: body.Title})
	v.add(Block{Style: Command, Text: body.Command})
	v.add(Block{Style: Address, Text: body.URL})
	v.fields(c)
	for i, edit := range edits {
		diff := Block{Style: Diff, Text: Patch(edit), Language: language(edit.Path)}
		if edit.Path != body.Path && (i == 0 || edit.Path != edits[i-1].Path) {
			diff.Label = edit.Path
		}
		if i >= maxItems {
			diff.Text = patches(edits[i:])
			v.add(diff)
			break
		}
		v.add(diff)
	}
	todos := Block{Style: Checklist}
	for _, todo := range body.Todos {
		todos.Items = append(todos.Items, Item{todo.Status, todo.Text})
	}
	v.add(todos)
	for _, question := range body.Questions {
		choices := Block{Style: Choices, Text: question.Text}
		for _, option := range question.Options {
			choices.Items = append(choices.Items, Item{Text: option})
		}
		v.add(choices)
	}
	if body.Report != "" && body.Report != body.Text {
		v.add(Block{Style: Prose, Label: text.Label, Text: body.Report, Failed: text.Failed})
		text = Block{Style: Plain, Label: "As received", Text: body.Text, Aside: true}
	}
	v.add(text)
	for _, image := range body.Images {
		v.add(picture(image))
	}
	v.add(Block{Style: Plain, Label: "Added by the client", Text: body.Note, Aside: true})
}

func patches(edits []transcript.Change) string {
	var all strings.Builder
	for _, edit := range edits {
		all.WriteString("@@ " + edit.Path + "\n" + ended(Patch(edit)))
	}
	return all.String()
}

// fields lays out a body's short inputs as one list, and each long one as a block of its own.
func (v *view) fields(c *Content) {
	short := Block{Style: Fields}
	var long []Block
	field := func(name, value string, json bool) {
		switch {
		case len(value) <= maxField && !strings.Contains(value, "\n") || len(long) == maxItems:
			short.Items = append(short.Items, Item{name, value})
		case json:
			long = append(long, Record(text.Line(name, maxField), value))
		default:
			long = append(long, Block{Style: Console, Label: text.Line(name, maxField), Text: value})
		}
	}
	if c.Body.Pattern != "" && c.Tool == transcript.WebSearch {
		field("query", c.Body.Pattern, false)
	} else if c.Body.Pattern != "" {
		field("pattern", c.Body.Pattern, false)
	}
	if c.Body.Path != "" {
		field("path", c.Body.Path, false)
	}
	if input := gjson.ParseBytes(c.Body.Input); input.IsObject() && c.Kind != transcript.Unknown {
		input.ForEach(func(name, value gjson.Result) bool {
			field(name.Str, cmp.Or(value.Str, value.Raw), value.Type == gjson.JSON)
			return true
		})
	} else if input.Exists() {
		long = append(long, Record("", input.Raw))
	}
	v.add(short)
	for _, b := range long {
		v.add(b)
	}
}

// Showable reports whether an image is in a format that holds nothing but pixels, and is nothing but base64.
func Showable(image transcript.Image) bool {
	switch image.MediaType {
	case "image/png", "image/jpeg", "image/gif", "image/webp":
		return strings.Trim(image.Data, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=") == ""
	}
	return false
}

func picture(image transcript.Image) Block {
	if Showable(image) {
		return Block{Style: Picture, Language: image.MediaType, Text: image.Data}
	}
	return Block{Style: Plain, Text: "An attachment of type " + text.Line(image.MediaType, 60) + " is not shown."}
}

func language(path string) string {
	return strings.ToLower(path[strings.LastIndexAny(path, `./\`)+1:])
}
