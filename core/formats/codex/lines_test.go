package codex_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

type object = map[string]any

// line is a record without its time and ordinal.
type line struct {
	kind    string
	payload object
}

func threadID(n int) string { return fmt.Sprintf("01a0b000-%04x-7000-8000-000000000000", n) }

func fileName(ids string) string { return "rollout-2026-09-15T09-00-00-" + ids + ".jsonl" }

func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// rollout writes lines a millisecond apart, from a minute and an ordinal.
func rollout(minute, ordinal int, lines ...line) string {
	var out strings.Builder
	for i, l := range lines {
		stamp := fmt.Sprintf("2026-09-15T09:%02d:00.%03dZ", minute, i)
		out.WriteString(encode(object{"timestamp": stamp, "ordinal": ordinal + i, "type": l.kind, "payload": l.payload}))
		out.WriteString("\n")
	}
	return out.String()
}

// with returns the line with one more member.
func (l line) with(key string, value any) line {
	l.payload[key] = value
	return l
}

func meta(thread int) line { return line{"session_meta", object{"id": threadID(thread)}} }

func turn(n int) line {
	return line{"turn_context", object{"turn_id": threadID(1000 + n), "model": "gpt-5.5"}}
}

func event(kind string) line { return line{"event_msg", object{"type": kind}} }

func item(kind string) line { return line{"response_item", object{"type": kind}} }

func message(role string, texts ...string) line {
	var parts []object
	for _, text := range texts {
		if text == picture {
			parts = append(parts, object{"type": "input_image", "image_url": "data:image/png;base64,AAAA"})
		} else {
			parts = append(parts, object{"type": "input_text", "text": text})
		}
	}
	return item("message").with("role", role).with("content", parts)
}

// picture stands for an image among the texts of a message.
const picture = "(picture)"

func user(texts ...string) line { return message("user", texts...) }

func reply(text string) line { return message("assistant", text) }

// usage costs $0.53 at the standard rates of gpt-5.5, and $1.325 at the fast ones.
func usage(id string) line {
	counts := object{"input_tokens": 100_000, "output_tokens": 1000}
	return line{"token_usage_record", object{"response_id": id, "usage": counts}}
}

func toolCall(id, name string, arguments object) line {
	return item("function_call").with("call_id", id).with("name", name).with("arguments", encode(arguments))
}

func toolResult(id, output string) line {
	return item("function_call_output").with("call_id", id).with("output", output)
}

func onlySession(t librarytest.T, files map[string]string) *transcript.Session {
	t.Helper()
	lib := librarytest.Load(t, files)
	if len(lib.Sessions()) != 1 {
		t.Fatalf("want one session, got:\n%s", librarytest.Dump(lib))
	}
	return lib.Sessions()[0]
}

// sessionOf loads one thread with the given lines after its first two.
func sessionOf(t librarytest.T, lines ...line) *transcript.Session {
	t.Helper()
	return onlySession(t, map[string]string{"r.jsonl": rollout(0, 0, append([]line{meta(1), turn(1)}, lines...)...)})
}

// textsOf returns the text of each step of a kind that was not undone.
func textsOf(t librarytest.T, a *transcript.Agent, kind transcript.Kind) []string {
	t.Helper()
	var texts []string
	for _, step := range a.Steps {
		body, err := step.Body()
		if err != nil {
			t.Fatalf("%v", err)
		}
		if step.Kind == kind && !step.Flags.Has(transcript.Abandoned) {
			texts = append(texts, body.Text)
		}
	}
	return texts
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}
