package codex

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
)

// words is a message of the user's role, taken apart by who wrote what.
type words struct {
	typed, injected []string
	label           string // of the first injected piece
	request         string // the typed words that say what is asked
	standIn         string // what names the thread if nothing was typed, such as a goal's objective
	sender          string // the thread that wrote the typed words, if no person did
	attachments     string // the list above a request that is empty
	hasImage        bool
	reworded        bool // typed is not the message's text as it stands
}

// contentOf returns a message's content. Codex Desktop also delivers messages as the output of no call.
func contentOf(item jsonl.Value) jsonl.Value { return values.First(item, "content", "output") }

// wordsOf takes a message apart.
func wordsOf(item jsonl.Value) *words {
	w := &words{}
	content := contentOf(item)
	labels := statedLabels(item)
	if !content.IsArray() {
		w.addText(content.String(), labels[0])
	}
	position := 0
	for _, part := range content.All() {
		switch text := part.Get("text"); {
		case text.IsString():
			w.addText(text.String(), labels[position])
		case values.IsImage(part.Get("type").String()):
			w.hasImage = true
		default:
			w.typed = append(w.typed, string(part.Raw()))
		}
		position++
	}
	// Attaching a file and sending no words is a request too.
	if len(w.typed) == 0 && w.attachments != "" {
		w.typed = []string{w.attachments}
		w.attachments = ""
	}
	if w.attachments != "" {
		w.inject(w.attachments, attachmentLabel(w.attachments))
	}
	return w
}

// statedLabels names, by position, the parts that no person typed. Newer files state a kind for each part,
// such as "user.text" or "permissions.instructions".
func statedLabels(item jsonl.Value) map[int]string {
	labels := map[int]string{}
	for _, kind := range item.Get("internal_chat_message_metadata_passthrough").Get("content_item_kinds").All() {
		source, label, _ := strings.Cut(kind.String(), ".")
		switch {
		case source == "user":
			label = ""
		case label == "instructions":
			label = source
		}
		labels[len(labels)] = strings.ReplaceAll(label, "_", " ")
	}
	return labels
}

// addText takes one part. Its stated kind cannot prove that it was typed: apps send their context as "user.text".
func (w *words) addText(text, statedLabel string) {
	text = strings.TrimSpace(text)
	if imageFrame.MatchString(text) {
		w.reworded = true
		return
	}
	for {
		label, length := injectedBlock(text)
		if length == 0 {
			break
		}
		w.inject(text[:length], label)
		text = strings.TrimSpace(text[length:])
	}
	switch tag := tagAtStart(text); {
	case text == "":
	case tag == delegationTag && inside(text, "input") != "":
		w.sender = senderOf(text)
		w.unwrapped(xmlEscapes.Replace(inside(text, "input")))
	case tag == "realtime_delegation" && inside(text, "input") != "":
		w.inject(inside(text, "transcript_delta"), "voice")
		w.unwrapped(xmlEscapes.Replace(inside(text, "input")))
	case tag == questionReplyTag:
		w.unwrapped(answersIn(inside(text, tag)))
	case statedLabel != "":
		w.inject(text, statedLabel)
	default:
		w.addRequest(text)
	}
}

// addRequest takes words that may stand under what an app attached to them.
func (w *words) addRequest(text string) {
	label := attachmentLabel(text)
	heading := findRequestHeading(text)
	if heading == nil {
		if label == "" || commentsHeading.MatchString(text) {
			w.say(text, text)
		} else {
			w.inject(text, label)
		}
		return
	}
	above := strings.TrimSpace(text[:heading[0]])
	request := strings.TrimSpace(text[heading[1]:])
	switch {
	case above == "":
		w.unwrapped(request)
	case !strings.HasPrefix(above, "#"): // a person is quoting the heading
		w.say(text, text)
	case label == "" || commentsHeading.MatchString(above):
		w.say(text, cmp.Or(request, above))
	case request == "":
		w.attachments = above
		w.standIn = cmp.Or(w.standIn, firstAttachment(above))
		w.reworded = true
	default:
		w.inject(above, label)
		w.say(request, request)
	}
}

func (w *words) say(text, request string) {
	w.typed = append(w.typed, text)
	w.request = cmp.Or(w.request, imageMarks.ReplaceAllString(request, ""))
}

// unwrapped takes typed words that were found inside markup.
func (w *words) unwrapped(text string) {
	w.reworded = true
	if text != "" {
		w.say(text, text)
	}
}

func (w *words) inject(text, label string) {
	if text == "" {
		return
	}
	w.injected = append(w.injected, text)
	w.label = cmp.Or(w.label, label)
	w.reworded = true
	switch label {
	case "goal":
		w.standIn = cmp.Or(w.standIn, objectiveIn(text))
	case "automation":
		w.standIn = cmp.Or(w.standIn, xmlEscapes.Replace(inside(text, "instructions")))
	}
}

func (w *words) typedText() string { return strings.Join(w.typed, "\n") }

func (w *words) injectedText() string { return strings.Join(w.injected, "\n") }

// objectiveIn returns the goal that a block restates, or "".
func objectiveIn(block string) string {
	if _, quoted, found := strings.Cut(block, "User set the goal: "); found {
		return gjson.Parse(quoted).Str
	}
	return xmlEscapes.Replace(cmp.Or(inside(block, "objective"), inside(block, "untrusted_objective")))
}

const questionReplyTag = "send_user_message_question_reply"

// answersIn writes out the user's answers to the model's questions, each under its question.
func answersIn(list string) string {
	if !values.HoldsJSON(list) {
		return list
	}
	var answers []string
	for _, reply := range gjson.Parse(list).Array() {
		if !reply.Get("answer").Exists() {
			return list
		}
		answers = append(answers, "> "+reply.Get("question").String()+"\n\n"+reply.Get("answer").String())
	}
	return strings.Join(answers, "\n\n")
}
