package source

import "testing"

func TestWhatAnArchiveMayInflateTo(t *testing.T) {
	for size, want := range map[int64]int64{1 << 10: 256 << 20, 10 << 20: 2000 << 20, 1 << 30: 16 << 30} {
		if got := NewStore(NewMemorySpill, size).limit; got != want {
			t.Errorf("%d bytes may inflate to %d, want %d", size, got, want)
		}
	}
}
