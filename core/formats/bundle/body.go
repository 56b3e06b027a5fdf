package bundle

import (
	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

func decode(e *transcript.Event, records []string) (body transcript.Body) {
	if e.Flags.Has(transcript.Omitted) {
		return body
	}
	jsonl.Parse([]byte(records[0]), func(record jsonl.Value) {
		if e.Kind == transcript.Unknown && !record.Get("type").Is("unknown") {
			body = values.Unknown(string(record.Raw()))
			return
		}
		for key, v := range record.All() {
			readBodyField(&body, key, v)
		}
	})
	return body
}

func readBodyField(b *transcript.Body, key []byte, v jsonl.Value) {
	switch string(key) {
	case "text":
		b.Text = v.String()
	case "title":
		b.Title = v.String()
	case "note":
		b.Note = v.String()
	case "call_id":
		b.CallID = v.String()
	case "command":
		b.Command = v.String()
	case "path":
		b.Path = v.String()
	case "pattern":
		b.Pattern = v.String()
	case "url":
		b.URL = v.String()
	case "report":
		b.Report = v.String()
	case "first_line":
		b.FirstLine = int(min(v.Int(), 1<<30))
	case "exit":
		if v.Exists() {
			b.Exit = new(int(min(max(v.Float(), -1<<31), 1<<32)))
		}
	case "input":
		if v.Exists() {
			b.Input = values.RawJSON(string(v.Raw()))
		}
	case "images":
		b.Images = list(v, func(v jsonl.Value) transcript.Image {
			return transcript.Image{MediaType: v.Get("media_type").String(), Data: v.Get("data").String()}
		})
	case "edits":
		b.Edits = list(v, func(v jsonl.Value) transcript.Change {
			return transcript.Change{
				Path: v.Get("path").String(), Old: v.Get("old").String(), New: v.Get("new").String(),
				Patch: v.Get("patch").String(),
			}
		})
	case "todos":
		b.Todos = list(v, func(v jsonl.Value) transcript.TodoItem {
			return transcript.TodoItem{Text: v.Get("text").String(), Status: v.Get("status").String()}
		})
	case "questions":
		b.Questions = list(v, func(v jsonl.Value) transcript.Question {
			return transcript.Question{Text: v.Get("text").String(), Options: list(v.Get("options"), jsonl.Value.String)}
		})
	}
}

func list[T any](array jsonl.Value, read func(jsonl.Value) T) (items []T) {
	for _, v := range array.All() {
		items = append(items, read(v))
	}
	return items
}
