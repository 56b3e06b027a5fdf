package source

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEachItemGetsItsOwnBytes(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		texts := rapid.SliceOfN(rapid.StringN(1, 50, -1), 1, 3).Draw(rt, "files")
		files := make([]*File, len(texts))
		for i, text := range texts {
			files[i] = &File{Reader: strings.NewReader(text)}
		}
		ranges := map[int]Range{}
		want := map[int]string{}
		for item := range rapid.IntRange(0, 10).Draw(rt, "items") {
			i := rapid.IntRange(0, len(texts)-1).Draw(rt, "file")
			from := rapid.IntRange(0, len(texts[i])).Draw(rt, "from")
			to := rapid.IntRange(from, len(texts[i])).Draw(rt, "to")
			ranges[item] = Range{files[i], int64(from), int64(to - from)}
			want[item] = texts[i][from:to]
		}
		got := map[int]string{}
		for item, piece := range ReadEach(t.Context(), maps.All(ranges)) {
			got[item] = string(piece.Bytes)
		}
		if !maps.Equal(got, want) {
			rt.Fatalf("got %v, want %v", got, want)
		}
	})
}

type grownReader struct{ *strings.Reader }

func (grownReader) Grown() bool { return true }

func TestAFileThatGrewIsReadOnlyIfItKeptItsStart(t *testing.T) {
	for now, want := range map[string]error{"one\ntwo\n": nil, "zero\none\n": ErrRewritten} {
		file := &File{Reader: grownReader{strings.NewReader(now)}}
		file.Advance([]byte("one\n"))
		if err := ReadFull(file, make([]byte, 3), 0); !errors.Is(err, want) {
			t.Errorf("from %q: %v, want %v", now, err, want)
		}
	}
}
