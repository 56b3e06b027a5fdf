package seal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

// Reader inflates a bundle that has been decrypted and authenticated.
type Reader struct {
	gzip       *gzip.Reader
	size, read int64
}

// NewReader authenticates and decrypts all of sealed, which it leaves unchanged.
func NewReader(sealed []byte, keyText string) (*Reader, error) {
	compressed, err := decrypt(sealed, keyText)
	if err != nil {
		return nil, err
	}
	inflater, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	// gzip ends with the inflated size. Read holds the data to it, so a bomb is
	// refused at once whether or not it tells the truth.
	size := int64(binary.LittleEndian.Uint32(compressed[len(compressed)-4:]))
	if size > MaxInflated {
		return nil, ErrTooLarge
	}
	return &Reader{gzip: inflater, size: size}, nil
}

// Read inflates the next part of the bundle.
func (r *Reader) Read(p []byte) (int, error) {
	n, err := r.gzip.Read(p)
	r.read += int64(n)
	if r.read > r.size {
		return 0, fmt.Errorf("%w, or past the size that it states", ErrTooLarge)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return n, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return n, err
}

// Open returns the whole bundle inside sealed.
func Open(sealed []byte, keyText string) ([]byte, error) {
	r, err := NewReader(sealed, keyText)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

func decrypt(sealed []byte, keyText string) ([]byte, error) {
	k, err := parseKey(keyText)
	switch {
	case err != nil:
		return nil, err
	case len(sealed) > 0 && sealed[0] > Version:
		return nil, ErrNewerVersion
	case len(sealed) < headerSize+tagSize:
		return nil, ErrCutOff
	case sealed[0] != Version:
		return nil, ErrDamaged
	}
	gcm, err := k.gcm()
	if err != nil {
		return nil, err
	}
	nonce := sealed[1:headerSize]
	ciphertext := sealed[headerSize:]
	compressed, err := gcm.Open(nil, nonce, ciphertext, nil)
	if err == nil {
		return compressed, nil
	}

	// GCM has refused the data; the rest only chooses the message.
	expected := k.nonce(len(ciphertext))
	if bytes.Equal(nonce, expected) {
		return nil, ErrChanged
	}
	if _, err := gcm.Open(nil, expected, ciphertext, nil); err == nil {
		return nil, ErrChanged // in the nonce itself
	}
	if !bytes.Equal(nonce[:checkSize], expected[:checkSize]) {
		return nil, ErrWrongKey
	}
	if int64(len(ciphertext)) < int64(binary.BigEndian.Uint32(nonce[checkSize:])) {
		return nil, ErrCutOff
	}
	return nil, ErrChanged
}
