package links

import (
	"context"
	"io"
	"time"
)

// Store keeps sealed bundles by id. Ids are lower-case hex and sort by expiry,
// and a store needs to keep nothing but the bytes.
type Store interface {
	// Put stores exactly size bytes durably, or nothing. It returns fs.ErrExist
	// if id is taken, and io.ErrUnexpectedEOF if body ends early.
	Put(ctx context.Context, id string, body io.Reader, size int64) error
	// Get returns fs.ErrNotExist if there is no such id.
	Get(ctx context.Context, id string) (body io.ReadCloser, size int64, err error)
	// Delete succeeds also if there is no such id.
	Delete(ctx context.Context, id string) error
	// DeleteBefore deletes every id that sorts before bound.
	DeleteBefore(ctx context.Context, bound string) error
}

// Sweep deletes the links that have expired by now.
func Sweep(ctx context.Context, store Store, now time.Time) error {
	return store.DeleteBefore(ctx, expiryPrefix(now.Add(time.Second)))
}
