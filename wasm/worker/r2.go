//go:build js && wasm

package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"syscall/js"

	"banyan/core/links"
)

// bucket is a links.Store over an R2 binding.
type bucket struct{ binding js.Value }

// Put leaves the length to R2, which takes it from the request's stream and keeps nothing of a shorter body.
func (b bucket) Put(_ context.Context, id string, body io.Reader, _ int64) error {
	source, ok := body.(stream)
	if !ok {
		return errors.New("R2 needs the request's own body, unwrapped")
	}
	// As a header, because some runtimes read etagDoesNotMatch: "*" as a literal tag.
	ifAbsent := js.Global().Get("Headers").New(object{"If-None-Match": "*"})
	stored, err := await(b.binding, "put", id, source.Value, object{"onlyIf": ifAbsent})
	if err == nil && stored.IsNull() {
		return fs.ErrExist
	}
	return err
}

func (b bucket) Get(_ context.Context, id string) (io.ReadCloser, int64, error) {
	stored, err := await(b.binding, "get", id)
	if err != nil {
		return nil, 0, err
	}
	if stored.IsNull() {
		return nil, 0, fs.ErrNotExist
	}
	return stream{stored.Get("body")}, int64(stored.Get("size").Int()), nil
}

func (b bucket) Delete(_ context.Context, id string) error {
	_, err := await(b.binding, "delete", id)
	return err
}

// DeleteBefore stops at the first live link, since R2 lists in the order of keys.
// A page holds 1,000 keys at most, which is also what one delete takes.
func (b bucket) DeleteBefore(_ context.Context, bound string) error {
	options := object{}
	for {
		listing, err := await(b.binding, "list", options)
		if err != nil {
			return err
		}
		objects := listing.Get("objects")
		more := listing.Get("truncated").Bool()
		var expired []any
		for i := range objects.Length() {
			key := objects.Index(i).Get("key").String()
			if key >= bound {
				more = false
				break
			}
			if links.ValidID(key) {
				expired = append(expired, key)
			}
		}
		if len(expired) > 0 {
			if _, err := await(b.binding, "delete", expired); err != nil {
				return err
			}
		}
		if !more {
			return nil
		}
		options["cursor"] = listing.Get("cursor")
	}
}
