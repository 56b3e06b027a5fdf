package seal

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func mustSeal(t testing.TB, bundle []byte) ([]byte, string) {
	t.Helper()
	sealed, keyText, err := Seal(bundle)
	if err != nil {
		t.Fatal(err)
	}
	return sealed, keyText
}

func gzipped(t *testing.T, data []byte) []byte {
	t.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(data)
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func wantRefusal(t *testing.T, name string, sealed []byte, keyText string, want error) {
	t.Helper()
	if _, err := Open(sealed, keyText); !errors.Is(err, want) {
		t.Errorf("%s: got %v, want %v", name, err, want)
	}
}

func TestPiecesComeBackWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SliceOf(rapid.Byte())).Draw(t, "pieces")
		w := NewWriter()
		for _, piece := range pieces {
			if _, err := w.Write(piece); err != nil {
				t.Fatal(err)
			}
		}
		sealed, keyText, err := w.Finish()
		if err != nil {
			t.Fatal(err)
		}
		got, err := Open(sealed, keyText)
		if err != nil || !bytes.Equal(got, slices.Concat(pieces...)) {
			t.Fatalf("got %q, %v", got, err)
		}
		if _, _, err := w.Finish(); err == nil {
			t.Fatal("finished twice")
		}
	})
}

func TestOpensWhatOtherSoftwareSealedWithAnyNonce(t *testing.T) {
	k := key{1, 2, 3}
	nonce := []byte("twelve bytes")
	gcm, err := k.gcm()
	if err != nil {
		t.Fatal(err)
	}
	sealed := gcm.Seal(append([]byte{1}, nonce...), nonce, gzipped(t, []byte("bundle")), nil)
	got, err := Open(sealed, k.text())
	if err != nil || string(got) != "bundle" {
		t.Fatalf("got %q, %v", got, err)
	}
}

func TestEachFailureHasItsOwnError(t *testing.T) {
	sealed, keyText := mustSeal(t, []byte("bundle"))
	_, otherKey := mustSeal(t, []byte("bundle"))
	wantRefusal(t, "no key", sealed, "", ErrMissingKey)
	wantRefusal(t, "short key", sealed, keyText[:40], ErrMalformedKey)
	wantRefusal(t, "key with a full stop", sealed, keyText+".", ErrMalformedKey)
	wantRefusal(t, "key of the same bundle sealed again", sealed, otherKey, ErrWrongKey)
	wantRefusal(t, "version 2", []byte{2}, keyText, ErrNewerVersion)
	wantRefusal(t, "version 0", append([]byte{0}, sealed[1:]...), keyText, ErrDamaged)
	wantRefusal(t, "appended byte", append(slices.Clone(sealed), 0), keyText, ErrChanged)
	for i := range sealed {
		wantRefusal(t, fmt.Sprint("cut at ", i), sealed[:i], keyText, ErrCutOff)
		if i > 0 {
			changed := slices.Clone(sealed)
			changed[i] ^= 0x10
			wantRefusal(t, fmt.Sprint("changed at ", i), changed, keyText, ErrChanged)
		}
	}
}

func TestHostileContentUnderAGoodKey(t *testing.T) {
	zeros := gzipped(t, make([]byte, 1<<20))
	stating := func(size uint32) []byte {
		return binary.LittleEndian.AppendUint32(slices.Clone(zeros[:len(zeros)-4]), size)
	}
	for name, c := range map[string]struct {
		content []byte
		want    error
	}{
		"states too much":   {stating(MaxInflated + 1), ErrTooLarge},
		"states too little": {stating(10), ErrTooLarge},
		"many members":      {bytes.Repeat(zeros, 1000), ErrTooLarge},
		"falls short":       {stating(2 << 20), ErrDamaged},
		"not gzip":          {[]byte("plain text, long enough"), ErrDamaged},
		"empty":             {nil, ErrDamaged},
	} {
		sealed, keyText, err := encrypt(append(make([]byte, headerSize), c.content...))
		if err != nil {
			t.Fatal(err)
		}
		wantRefusal(t, name, sealed, keyText, c.want)
	}
}

func TestRefusesToSealWhatCouldNotBeOpened(t *testing.T) {
	w := NewWriter()
	w.written = MaxInflated
	_, writeErr := w.Write([]byte{0})
	_, _, err := w.Finish()
	if !errors.Is(err, ErrTooLarge) || !errors.Is(writeErr, ErrTooLarge) {
		t.Fatalf("Write: %v; Finish: %v", writeErr, err)
	}
}

func BenchmarkBundleOf50MB(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	const line = `{"id":"%x","kind":"result","text":"line %d of src/cart.js has no test"}` + "\n"
	var bundle []byte
	for len(bundle) < 50_000_000 {
		bundle = fmt.Appendf(bundle, line, random.Uint64(), random.IntN(999))
	}
	sealed, keyText := mustSeal(b, bundle)
	b.Run("seal", func(b *testing.B) {
		b.SetBytes(int64(len(bundle)))
		for b.Loop() {
			mustSeal(b, bundle)
		}
	})
	b.Run("open", func(b *testing.B) {
		b.SetBytes(int64(len(bundle)))
		for b.Loop() {
			if _, err := Open(sealed, keyText); err != nil {
				b.Fatal(err)
			}
		}
	})
}
