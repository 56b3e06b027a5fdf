package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// decoded is what encoding/json makes of the same value.
func decoded(v Value) any {
	switch {
	case v.IsObject():
		object := map[string]any{}
		for key, member := range v.All() {
			var name string
			_ = json.Unmarshal([]byte(`"`+string(key)+`"`), &name)
			object[name] = decoded(member)
		}
		return object
	case v.IsArray():
		array := []any{}
		for _, element := range v.All() {
			array = append(array, decoded(element))
		}
		return array
	case v.IsString():
		if v.Len() != len(v.String()) {
			return "Len is wrong"
		}
		return v.String()
	case v.IsNull():
		return nil
	case v.Bool() || string(v.Raw()) == "false":
		return v.Bool()
	}
	return v.Float()
}

type scanned struct {
	Records []any
	Lines   []int
	Faults  []string
}

func scan(input []byte, size int, flushEach bool) scanned {
	var got scanned
	fault := func(f Fault) {
		got.Faults = append(got.Faults, fmt.Sprintf("%d: %s", f.Line, input[f.Offset:f.Offset+f.Length]))
	}
	s := Scanner{OnFault: fault, OnRecord: func(v Value, line int) {
		got.Records = append(got.Records, decoded(v))
		got.Lines = append(got.Lines, line)
		if offset, length := v.Span(); !bytes.Equal(input[offset:offset+length], v.Raw()) {
			got.Faults = append(got.Faults, "wrong span")
		}
	}}
	for i := 0; i < len(input); i += size {
		s.Feed(bytes.Clone(input[i:min(i+size, len(input))]))
		if flushEach {
			s.Flush()
		}
	}
	if f, left := s.Flush(); left {
		fault(f)
	}
	return got
}

func anyValue(depth int) *rapid.Generator[any] {
	text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("\"\\\n{}[]:, !a\u2028😀<"))))
	options := []*rapid.Generator[any]{
		text.AsAny(), rapid.Float64Range(-1e30, 1e30).AsAny(), rapid.Bool().AsAny(), rapid.Just[any](nil),
	}
	if depth > 0 {
		options = append(options, anyObject(depth-1), rapid.Custom(func(t *rapid.T) any {
			return append([]any{}, rapid.SliceOfN(anyValue(depth-1), 0, 3).Draw(t, "array")...)
		}))
	}
	return rapid.OneOf(options...)
}

func anyObject(depth int) *rapid.Generator[any] {
	return rapid.Custom(func(t *rapid.T) any {
		return rapid.MapOfN(rapid.StringN(0, 4, -1), anyValue(depth), 0, 3).Draw(t, "object")
	})
}

func TestAgreesWithEncodingJSONAtEveryChunkSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(anyObject(3), 1, 3).Draw(t, "records")
		var input []byte
		for i := range want {
			for range rapid.IntRange(0, 2*tapeDepth).Draw(t, "wrappers") * (i % 2) {
				want[i] = map[string]any{"in": want[i]}
			}
			line, _ := json.Marshal(want[i])
			if rapid.Bool().Draw(t, "indent") {
				line, _ = json.MarshalIndent(want[i], "", " ")
			}
			input = append(
				append(input, line...), rapid.SampledFrom([]string{"\n", "\r\n", "\n\n", "", " ", "\x00\x00\n"}).Draw(t, "end")...,
			)
		}
		for size := 1; size <= len(input); size += 1 + size/64 {
			if got := scan(input, size, size%3 == 0); !cmp.Equal(want, got.Records) || got.Faults != nil {
				t.Fatalf("chunks of %d: %s %q", size, cmp.Diff(want, got.Records), got.Faults)
			}
		}
	})
}

func TestDamageCostsOnlyItsOwnLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line, _ := json.Marshal(anyObject(3).Draw(t, "record"))
		cut := line[:rapid.IntRange(1, len(line)-1).Draw(t, "cut")]
		if len(cut) == 1 {
			cut = []byte("{x") // a brace alone opens an indented record
		}
		input := fmt.Appendf(nil, "{\"a\":1}\n%s\n{\"b\":2}\n", cut)
		got := scan(input, rapid.IntRange(1, len(input)).Draw(t, "size"), rapid.Bool().Draw(t, "flush"))
		if !cmp.Equal(got.Lines, []int{1, 3}) || len(got.Faults) != 1 || !strings.HasPrefix(got.Faults[0], "2: ") {
			t.Fatalf("%q gave %+v", input, got)
		}
	})
}

func TestFaults(t *testing.T) {
	const whole = `{"type":"user","uuid":"u"}`
	for input, want := range map[string]scanned{
		`{"a":"cut` + whole + "\n":            {Lines: []int{1}, Faults: []string{`1: {"a":"cut`}},
		`{"a":` + whole + whole + "\n":        {Lines: []int{1, 1}, Faults: []string{`1: {"a":`}},
		`{"a":{"member":1}` + "\n":            {Faults: []string{`1: {"a":{"member":1}`}},
		"[INFO] starting\n" + whole + "\n":    {Lines: []int{2}, Faults: []string{"1: [INFO] starting"}},
		whole + "\n" + `{"still being writ`:   {Lines: []int{1}, Faults: []string{`2: {"still being writ`}},
		"\ufeff" + whole + "\n\ufeff" + whole: {Lines: []int{1, 2}},
		"{\"a\":1,}\n{\"a\" 1}\n{1:2}\n":      {Faults: []string{`1: {"a":1,}`, `2: {"a" 1}`, `3: {1:2}`}},
	} {
		for size := 1; size <= len(input); size++ {
			got := scan([]byte(input), size, false)
			got.Records = nil
			if !cmp.Equal(want, got) {
				t.Fatalf("%q in chunks of %d: %s", input, size, cmp.Diff(want, got))
			}
		}
	}
}

func TestStrings(t *testing.T) {
	for written, want := range map[string]string{
		`\udcb2`: "\ufffd", `\ud83d\ude00`: "😀", `\ud83dx`: "\ufffdx", `\u00e9\/\t`: "é/\t", `\u12`: "u12",
	} {
		Parse([]byte(`{"s":"`+written+`"}`), func(v Value) {
			if s := v.Get("s"); s.String() != want || s.Len() != len(want) {
				t.Errorf("%s is %q of %d bytes, want %q", written, s.String(), s.Len(), want)
			}
		})
	}
}

func TestTimes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		at := time.UnixMilli(rapid.Int64Range(1, 1<<42).Draw(t, "start"))
		for range 5 {
			at = at.Add(time.Duration(rapid.IntRange(0, 40_000).Draw(t, "later")) * time.Millisecond)
			zone := rapid.SampledFrom([]*time.Location{time.UTC, time.UTC, time.FixedZone("", 3600)}).Draw(t, "zone")
			Parse([]byte(at.In(zone).Format(`{"t":"2006-01-02T15:04:05.000Z07:00"}`)), func(v Value) {
				if got := v.Get("t").Time(); got != at.UnixMilli() {
					t.Fatalf("%s is %d, want %d", v.Raw(), got, at.UnixMilli())
				}
			})
		}
	})
}

func TestLimitsAreNamedAndTheRestIsKept(t *testing.T) {
	filler := bytes.Repeat([]byte("x"), 1<<20)
	for name, write := range map[string]func(*Scanner){
		"1000 levels": func(s *Scanner) {
			s.Feed([]byte(`{"a":` + strings.Repeat("[", MaxDepth) + strings.Repeat("]", MaxDepth) + "}"))
		},
		"2097152 values": func(s *Scanner) { s.Feed([]byte(`[{}` + strings.Repeat(",1", MaxValues) + "]")) },
		"256 MB": func(s *Scanner) {
			s.Feed([]byte(`{"a":"`))
			for range MaxRecord>>20 + 2 {
				s.Feed(filler)
			}
		},
	} {
		var faults []error
		var lines []int
		s := Scanner{OnRecord: func(_ Value, line int) {
			lines = append(lines, line)
		}, OnFault: func(f Fault) { faults = append(faults, f.Err) }}
		write(&s)
		s.Feed([]byte("\n{}\n"))
		if len(faults) != 1 || !errors.Is(faults[0], ErrLimit) || !strings.Contains(faults[0].Error(), name) ||
			!cmp.Equal(lines, []int{2}) {
			t.Errorf("%s: faults %v, records on lines %v", name, faults, lines)
		}
	}
}

func FuzzScanner(f *testing.F) {
	f.Add([]byte("{\"a\":[1,{\"b\":\"c\\\"\"}],\"d\":null}\n{\n \"e\": true\n}\nlog\n{\"cut"), 3)
	f.Fuzz(func(t *testing.T, input []byte, size int) {
		whole := scan(input, len(input)+1, false)
		if pieces := scan(input, 1+size&63, size < 0); !cmp.Equal(whole, pieces) {
			t.Fatalf("pieces differ: %s", cmp.Diff(whole, pieces))
		}
		var want map[string]any
		if json.Unmarshal(input, &want) != nil || want == nil || strings.ToValidUTF8(string(input), "") != string(input) ||
			bytes.Count(input, []byte("[")) > MaxDepth/2 {
			return
		}
		var got any
		Parse(input, func(v Value) { got = decoded(v) })
		if !cmp.Equal(any(want), got) {
			t.Fatalf("differs from encoding/json: %s", cmp.Diff(want, got))
		}
	})
}
