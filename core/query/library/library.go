// Package library has the signatures of core/library, until that exists.
package library

import (
	"context"
	"errors"
	"io"

	"banyan/core/transcript"
)

type (
	Spill interface {
		io.Writer
		io.ReaderAt
	}
	Input struct {
		ID, Path string
		Size     int64
		Source   io.ReaderAt
		Head     []byte
		Listed   bool
	}
	Library struct{}
)

func New(any) *Library                                       { return &Library{} }
func Enters(string) bool                                     { return true }
func Wants(string) bool                                      { return true }
func (*Library) Skip(string)                                 {}
func (*Library) Add(context.Context, Input) error            { return nil }
func (*Library) Sessions() []*transcript.Session             { return nil }
func (*Library) Session(string) (*transcript.Session, error) { return nil, errors.ErrUnsupported }
func (*Library) Totals() transcript.Totals                   { return transcript.Totals{} }
func (*Library) Problems() []transcript.Problem              { return nil }
func (*Library) Nothing() string                             { return "" }
func (*Library) SetPrices([]byte) error                      { return nil }
func FindAgent(*transcript.Session, string) (*transcript.Agent, error) {
	return nil, errors.ErrUnsupported
}
