package links

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// Upload stores sealed for 1, 7 or 30 days. An open server needs no uploadToken.
//
// If ctx ends while bytes are still to be sent, the server keeps nothing. If it ends later, the server may keep them
// all, so Upload still waits a while for the receipt and returns it: without it, nobody could delete the link.
func (c *Client) Upload(ctx context.Context, sealed []byte, days int, uploadToken string) (Receipt, error) {
	if len(sealed) == 0 {
		return Receipt{}, ErrEmpty
	}
	if len(sealed) > MaxBytes {
		return Receipt{}, ErrTooLarge
	}
	if err := ctx.Err(); err != nil {
		return Receipt{}, err
	}
	body := &uploadBody{unsent: bytes.NewReader(sealed)}
	transfer, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	stopWatching := context.AfterFunc(ctx, func() {
		allSent := body.stop()
		if allSent {
			time.AfterFunc(answerTimeout, hangUp)
		} else {
			hangUp()
		}
	})
	defer stopWatching()

	answer, err := c.call(transfer, request{
		method: http.MethodPost,
		path:   fmt.Sprint("/api/links?days=", days),
		token:  uploadToken,
		body:   body,
		size:   int64(len(sealed)),
		want:   http.StatusCreated,
	})
	if err != nil {
		return Receipt{}, err
	}
	var receipt Receipt
	err = json.Unmarshal(answer.body, &receipt)
	if err != nil || !receipt.isWellFormed() {
		return Receipt{}, c.foreignAnswer(http.StatusCreated)
	}
	return receipt, nil
}

func (r Receipt) isWellFormed() bool {
	return ValidID(r.ID) && !r.Expires.IsZero() && r.DeleteToken != "" && printable(r.DeleteToken) == r.DeleteToken
}

// uploadBody is a request's body that can be stopped, and then knows for certain whether its end was handed over.
type uploadBody struct {
	mu      sync.Mutex
	unsent  *bytes.Reader
	stopped bool
}

func (b *uploadBody) Read(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.stopped && b.unsent.Len() > 0 {
		return 0, context.Canceled
	}
	return b.unsent.Read(p)
}

func (b *uploadBody) stop() (allSent bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stopped = true
	return b.unsent.Len() == 0
}
