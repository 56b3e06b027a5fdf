package render

import (
	"testing"

	"banyan/core/transcript"
)

func TestFigures(t *testing.T) {
	priced := transcript.Totals{Recorded: true, Priced: true, Cost: transcript.Cost{Output: 1.2}}
	partly := priced
	partly.Unpriced = []string{"unlisted"}
	for _, c := range [][2]string{
		{Dollars(0), "$0.00"}, {Dollars(0.001), "<$0.01"}, {Dollars(1234567.499), "$1,234,567.50"},
		{Cost(priced), "$1.20"}, {Cost(partly), "≥$1.20"},
		{Cost(transcript.Totals{Recorded: true}), "unpriced"}, {Cost(transcript.Totals{}), "not recorded"},
		{Duration(12), "12 ms"}, {Duration(4200), "4.2 s"}, {Duration(59_600), "1 min"}, {Duration(545_000), "9 min 5 s"},
		{Duration(3_599_000), "1 h"}, {Duration(12_000_000), "3 h 20 min"}, {Duration(187_200_000), "2 d 4 h"},
		{Tokens(90), "90"}, {Tokens(1234), "1.2k"}, {Tokens(34_400), "34k"}, {Tokens(999_600), "1.0M"},
		{Bytes(15_000_000), "15 MB"}, {Count(1, "agent"), "1 agent"}, {Count(1200, "step"), "1,200 steps"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
