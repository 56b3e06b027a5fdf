package codex

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// What an event's Part says that it shows of its message.
const (
	wholeMessage = iota
	typedPart
	injectedPart
)

const shellCommandTag = "user_shell_command"

// input reads a message of the user's role, which a person, Codex itself or another thread may have written.
func (r *reader) input(item jsonl.Value) {
	content := contentOf(item)
	head := strings.TrimSpace(values.Head(content, 48))
	switch {
	case strings.HasPrefix(head, notificationOpen):
		r.notification(item, content)
		return
	case strings.HasPrefix(head, "<"+shellCommandTag+">\n"):
		r.shellCommand(item, content)
		return
	}
	w := wordsOf(item)
	if r.chore != "" || len(w.injected) > 0 && len(w.typed) == 0 && !w.hasImage {
		r.add(r.text(transcript.Context, item, content)).Name = cmp.Or(r.chore, w.label)
		r.name(w.standIn, fromContext)
		return
	}
	e := r.text(r.kindOfInput(item, w), item, content)
	if len(w.injected) > 0 {
		context := r.next(transcript.Context, e.ID.With(injectedPart))
		context.Name = w.label
		context.Part = injectedPart
		context.Size = int32(len(w.injectedText()))
		r.add(context)
	}
	if w.reworded {
		e.Part = typedPart
		e.Size = int32(len(w.typedText()))
		e.Digest = transcript.KeyOf(w.typedText())
	}
	if e.Kind == transcript.Message && w.sender != "" {
		e.Detail = &transcript.Detail{Peer: w.sender}
	}
	r.add(e)
	if e.Kind == transcript.Prompt {
		r.startedBy(w.sender)
		r.brief(w.request)
		r.name(w.standIn, fromAttachment)
	}
}

// kindOfInput tells a prompt, which a thread's brief is too, from what another agent sent later.
func (r *reader) kindOfInput(item jsonl.Value, w *words) transcript.Kind {
	copiedFollowUp := r.history.inherited && item.Get("name").Is(sendToThread)
	if w.sender != "" && (r.briefed || copiedFollowUp) {
		return transcript.Message
	}
	surelyOwn := !r.thread.Forked || r.history.ownFrom > 0 || r.history.ownSeen
	if r.child && r.briefed && surelyOwn {
		return transcript.Message
	}
	return transcript.Prompt
}

// shellCommand reads a command that the user ran with "!", and what it printed.
func (r *reader) shellCommand(item, content jsonl.Value) {
	text := values.Decode(gjson.ParseBytes(content.Raw())).Text
	command := r.text(transcript.Command, item, content)
	command.Part = typedPart
	command.Size = int32(len(typedCommand(text)))
	r.add(command)
	output := r.next(transcript.Output, command.ID.With(injectedPart))
	output.Part = injectedPart
	output.Size = int32(len(inside(text, "result")))
	r.add(output)
	r.name(typedCommand(text), fromAttachment)
}

func typedCommand(text string) string {
	beforeResult, _, _ := strings.Cut(text, "<result>")
	return "!" + cmp.Or(inside(beforeResult, "command"), inside(beforeResult, shellCommandTag))
}

// decodePart makes the body of an event that shows only a part of its message.
func decodePart(e *transcript.Event, item gjson.Result) transcript.Body {
	body := values.Decode(values.Pick(item, "content", "output"))
	switch e.Kind {
	case transcript.Command:
		return transcript.Body{Command: typedCommand(body.Text)}
	case transcript.Output:
		body.Text, body.Exit = unframe(inside(body.Text, "result"))
		return body
	}
	jsonl.Parse([]byte(item.Raw), func(item jsonl.Value) {
		if e.Part == typedPart {
			body.Text = wordsOf(item).typedText()
		} else {
			body = transcript.Body{Text: wordsOf(item).injectedText()}
		}
	})
	return body
}
