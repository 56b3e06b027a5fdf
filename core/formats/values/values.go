// Package values measures, identifies and decodes the JSON values that formats have in common,
// such as a text that is a string or a list of parts.
package values

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// SpanOf returns where a value lies in its file.
func SpanOf(v jsonl.Value) transcript.Span {
	offset, length := v.Span()
	return transcript.Span{Offset: offset, Length: length}
}

// First returns the first of an object's members that exists.
func First(v jsonl.Value, keys ...string) jsonl.Value {
	for _, key := range keys {
		if member := v.Get(key); member.Exists() {
			return member
		}
	}
	return jsonl.Value{}
}

// Element returns an array's first element.
func Element(v jsonl.Value) jsonl.Value {
	for _, element := range v.All() {
		return element
	}
	return jsonl.Value{}
}

// IsImage reports whether a part's type is one that the APIs give to pictures.
func IsImage(partType string) bool {
	return partType == "image" || partType == "image_url" || partType == "input_image"
}

// Measure sets the event's Size and HasImage from its content, and a Prompt's or Message's Digest.
func Measure(e *transcript.Event, v jsonl.Value) {
	size := v.Len()
	switch {
	case v.IsArray():
		for _, part := range v.All() {
			if text := part.Get("text"); text.IsString() {
				size += text.Len()
			} else if IsImage(string(part.Get("type").Bytes())) {
				e.Flags |= transcript.HasImage
			} else {
				size += len(part.Raw())
			}
		}
	case v.Exists() && !v.IsString():
		size = len(v.Raw())
	}
	e.Size = int32(size)
	if e.Kind == transcript.Prompt || e.Kind == transcript.Message {
		e.Digest = Digest(v)
	}
}

// Digest returns the key of the content's trimmed text.
func Digest(v jsonl.Value) transcript.Key {
	text := v.AppendText(nil)
	for _, part := range v.All() {
		if piece := part.Get("text"); piece.IsString() {
			text = append(piece.AppendText(text), '\n')
		}
	}
	return transcript.KeyOf(bytes.TrimSpace(text))
}

// Head returns the start of the content's first text, made from at most limit bytes of the file.
func Head(v jsonl.Value, limit int) string {
	if v.IsArray() {
		v = Element(v).Get("text")
	}
	raw := v.Bytes()
	if len(raw) <= limit {
		return v.String()
	}
	return strings.ToValidUTF8(gjson.Parse(`"`+string(raw[:limit])+`"`).Str, "")
}

// Opening returns enough of a prompt to name a thread or an agent by. Of one that starts with a tag that is all
// of it, since the request may follow a long block of context.
func Opening(v jsonl.Value) string {
	head := strings.TrimSpace(Head(v, transcript.OpeningBytes))
	if strings.HasPrefix(head, "<") {
		return strings.TrimSpace(Head(v, jsonl.MaxRecord))
	}
	return head
}

// Append adds an event whose content is v to a thread, which its first prompt names.
// The pointer is good until the thread next grows.
func Append(t *transcript.Thread, e transcript.Event, v jsonl.Value) *transcript.Event {
	Measure(&e, v)
	if e.Kind == transcript.Prompt && t.Opening == "" {
		t.Open([]byte(Opening(v)))
	}
	t.Events = append(t.Events, e)
	return &t.Events[len(t.Events)-1]
}

// Decode returns the content's text and inline pictures. Whatever is neither stays JSON.
func Decode(v gjson.Result) transcript.Body {
	if !v.IsArray() {
		return transcript.Body{Text: v.String()}
	}
	var body transcript.Body
	var texts []string
	for _, part := range v.Array() {
		if text := part.Get("text"); text.Type == gjson.String {
			texts = append(texts, text.Str)
		} else if image, ok := inlineImage(part); ok {
			body.Images = append(body.Images, image)
		} else {
			texts = append(texts, part.String())
		}
	}
	body.Text = strings.Join(texts, "\n")
	return body
}

func inlineImage(part gjson.Result) (transcript.Image, bool) {
	if !IsImage(part.Get("type").Str) {
		return transcript.Image{}, false
	}
	for _, holder := range []gjson.Result{part, part.Get("source")} {
		if data := holder.Get("data").Str; data != "" {
			return transcript.Image{MediaType: Pick(holder, "media_type", "mediaType", "mimeType").Str, Data: data}, true
		}
	}
	url, inline := strings.CutPrefix(Pick(part, "image_url.url", "image_url").Str, "data:")
	mediaType, data, encoded := strings.Cut(url, ";base64,")
	return transcript.Image{MediaType: mediaType, Data: data}, inline && encoded
}

// Pick returns the first of the paths that leads to something other than null.
func Pick(v gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if found := v.Get(path); found.Type != gjson.Null {
			return found
		}
	}
	return gjson.Result{}
}

// HoldsJSON reports whether a text is an object or an array within the scanner's limits. The scanner goes
// first: a string may hold any nesting, and gjson recurses for each level.
func HoldsJSON(text string) bool {
	return jsonl.Parse([]byte(text), func(jsonl.Value) {}) && gjson.Valid(text)
}

// APIError returns an API's error in words. Clients pass it on as JSON, some after a status: `400 {"error":{…}}`.
func APIError(text string) string {
	at := strings.IndexByte(text, '{')
	if at < 0 {
		return text
	}
	return text[:at] + cmp.Or(gjson.Get(text[at:], "error.message").Str, text[at:])
}

// Dollars returns an amount, within bounds that keep every sum of amounts finite and not negative.
func Dollars(v jsonl.Value) float64 { return min(max(v.Float(), 0), 1e9) }

// Unknown returns the body of a record that its reader does not know.
func Unknown(record string) transcript.Body {
	return transcript.Body{Input: RawJSON(record)}
}

// RawJSON returns a value for Body.Input. The index lets a bad escape or number pass, which makes the value a string.
func RawJSON(raw string) json.RawMessage {
	if !gjson.Valid(raw) {
		return gjson.AppendJSONString(nil, raw)
	}
	return json.RawMessage(raw)
}
