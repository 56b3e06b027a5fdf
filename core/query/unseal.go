package query

import (
	"bytes"
	"errors"
	"io"

	"banyan/core/export"
	"banyan/core/formats/bundle"
	"banyan/core/seal"
	"banyan/core/source"
)

type sealedLink struct {
	Key    string      `json:"key"`
	Format ShareFormat `json:"format"`
}

type opened struct {
	Refusal *Refusal `json:"refusal,omitempty"`
}

// Refusal is why a link cannot be opened.
type Refusal struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// shareOpen decrypts a link's data, and outputs its bundle as it is or as a page's data block.
func shareOpen(c *call, in sealedLink) (opened, error) {
	inflate := func(out io.Writer) error { return c.unseal(out, in.Key) }
	var err error
	if in.Format == asPage {
		err = export.PageData(c.Output, inflate)
	} else {
		err = inflate(c.Output)
	}
	if cause, ok := errors.AsType[*seal.Error](err); ok {
		return opened{new(Refusal(*cause))}, nil
	}
	return opened{}, err
}

// unseal writes in large pieces, since each becomes a Blob.
func (c *call) unseal(out io.Writer, key string) error {
	plain, err := seal.NewReader(c.Data, key)
	if err != nil {
		return err
	}
	var piece bytes.Buffer
	for first := true; ; first = false {
		piece.Reset()
		if _, err := piece.ReadFrom(io.LimitReader(plain, 2<<20)); err != nil {
			return err
		}
		switch version := bundle.VersionOf(piece.Bytes()); {
		case first && version > bundle.Version:
			return seal.ErrNewerVersion
		case first && version != bundle.Version:
			return seal.ErrDamaged
		case piece.Len() == 0:
			return nil
		}
		if _, err := out.Write(piece.Bytes()); err != nil {
			return err
		}
		if err := source.Pause(c); err != nil {
			return err
		}
	}
}
