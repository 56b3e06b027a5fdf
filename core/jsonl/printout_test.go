package jsonl

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

const logRecord = `{"type":"user","uuid":"u"}`

var printouts = []string{
	"{\n  body: 'request'\n}",
	"{\r\n  body: 'request'\r\n}",
	"{\n  'service.name': 'shop'\n}",
	"{\n  points: [\n    {\n      \"user.id\": \"u\",\n      value: 1,\n    },\n    {},\n  ],\n  of: Resource {}\n}",
	"[\n  {\n    name: 'span'\n  }\n]",
	"{ name: 'span', id: 7 }",
	"[ { name: 'span' } ]",
	"{'name': 'span'}",
	"{\n  cut: {",
}

func faultsOf(input string) (records int, faults []error) {
	s := Scanner{OnRecord: func(Value, int) { records++ }, OnFault: func(f Fault) { faults = append(faults, f.Err) }}
	s.Feed([]byte(input))
	if fault, left := s.Flush(); left {
		faults = append(faults, fault.Err)
	}
	return records, faults
}

func TestPrintedObjectsAreTextAndNoDamage(t *testing.T) {
	for _, printout := range printouts {
		records, faults := faultsOf(logRecord + "\n" + printout + "\n" + logRecord + "\n" + printout)
		if records != 2 || errors.Join(faults...) != nil || len(faults) < 2 {
			t.Errorf("%q: %d records, faults %v", printout, records, faults)
		}
	}
}

func TestDamageIsStillDamageBesidePrintouts(t *testing.T) {
	for _, damaged := range []string{`{"type":"us`, `{"type":user}`, "{\n  \"type\": user\n}", `{typ`} {
		records, faults := faultsOf(printouts[0] + "\n" + damaged + "\n" + logRecord + "\n")
		if records != 1 || errors.Join(faults...) == nil {
			t.Errorf("%q: %d records, faults %v", damaged, records, faults)
		}
	}
}

func TestARecordInsideAPrintoutIsRead(t *testing.T) {
	records, faults := faultsOf("{\n  a: 1," + logRecord + "\n  b: 2,\n" + logRecord + "\n  c: 3\n}\n")
	if records != 2 || errors.Join(faults...) != nil {
		t.Errorf("%d records, faults %v", records, faults)
	}
}

func TestPrintoutsReadTheSameInAnyPieces(t *testing.T) {
	lines := rapid.SliceOf(rapid.SampledFrom(append([]string{logRecord, "", "  text", `{"torn`}, printouts...)))
	rapid.Check(t, func(t *rapid.T) {
		input := []byte(strings.Join(lines.Draw(t, "lines"), "\n") + "\n")
		inPieces := scan(input, rapid.IntRange(1, 40).Draw(t, "size"), rapid.Bool().Draw(t, "flush"))
		if diff := cmp.Diff(scan(input, len(input), false), inPieces); diff != "" {
			t.Fatal(diff)
		}
	})
}
