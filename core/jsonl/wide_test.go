package jsonl

import (
	"errors"
	"strings"
	"testing"
)

func TestTheLimitOnMembersHoldsAtAnyDepth(t *testing.T) {
	full := "1" + strings.Repeat(",1", MaxValues-1)
	for _, depth := range []int{1, tapeDepth + 2} {
		nested := func(members string) string {
			return strings.Repeat(`{"a":`, depth) + "[" + members + "]" + strings.Repeat("}", depth) + "\n"
		}
		records, faults := faultsOf(nested(full+",1") + logRecord)
		if records != 1 || len(faults) != 1 || !errors.Is(faults[0], ErrLimit) {
			t.Errorf("over the limit at depth %d: %d records, faults %v", depth, records, faults)
		}
		members := 0
		Parse([]byte(nested(full)), func(v Value) {
			for range depth {
				v = v.Get("a")
			}
			for range v.All() {
				members++
			}
		})
		if members != MaxValues {
			t.Errorf("at the limit at depth %d: %d members", depth, members)
		}
	}
}

func TestCommasInAStringAreNoMembers(t *testing.T) {
	records, faults := faultsOf(`{"a":["\"]` + strings.Repeat(",1", MaxValues+1) + `\\",2]}`)
	if records != 1 || len(faults) != 0 {
		t.Errorf("%d records, faults %v", records, faults)
	}
}
