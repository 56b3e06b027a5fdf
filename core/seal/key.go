package seal

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
)

// Strict, so that a key has one spelling and a changed last letter is noticed.
var keyEncoding = base64.RawURLEncoding.Strict()

type key [32]byte

func parseKey(text string) (key, error) {
	if text == "" {
		return key{}, ErrMissingKey
	}
	raw, err := keyEncoding.DecodeString(text)
	if err != nil || len(raw) != len(key{}) {
		return key{}, ErrMalformedKey
	}
	return key(raw), nil
}

func (k key) text() string { return keyEncoding.EncodeToString(k[:]) }

func (k key) gcm() (cipher.AEAD, error) {
	block, err := aes.NewCipher(k[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCM(block)
}

// nonce is a check of the key followed by the ciphertext's length. A key seals
// one message only, so the nonce need not be random, and can say why GCM
// refused: a wrong key, a short download or a change.
func (k key) nonce(ciphertextSize int) []byte {
	mac := hmac.New(sha256.New, k[:])
	mac.Write([]byte("banyan key check"))
	return binary.BigEndian.AppendUint32(mac.Sum(nil)[:checkSize], uint32(ciphertextSize))
}
