package jsonl_test

import (
	"testing"

	"banyan/core/jsonl"
)

func TestTimesAsFrameworksWriteThem(t *testing.T) {
	const want = 1780390800250
	for _, written := range []string{
		`"2026-06-02T09:00:00.250Z"`, `"2026-06-02 11:00:00.250000+02:00"`, `"2026-06-02T11:00:00.25+0200"`,
		`1780390800250`, `"1780390800250"`, `1780390800.25`,
	} {
		jsonl.Parse([]byte(`{"at":`+written+`}`), func(v jsonl.Value) {
			if got := v.Get("at").Time(); got != want {
				t.Errorf("%s is %d, want %d", written, got, int64(want))
			}
		})
	}
}
