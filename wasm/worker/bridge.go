//go:build js && wasm

package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"syscall/js"
)

// answer gives a JavaScript Request to the handler, and returns an Answer as runtime.d.ts declares it.
func answer(handler http.Handler, jsRequest js.Value) object {
	w := &response{header: http.Header{}}
	request, err := goRequest(jsRequest)
	if err != nil {
		http.Error(w, "malformed address", http.StatusBadRequest)
		return w.toAnswer()
	}
	handler.ServeHTTP(w, request)
	return w.toAnswer()
}

// stream is a body that stays in JavaScript: copying 50 MB through Go would
// take more processor time than a request has.
type stream struct{ js.Value }

var errStream = errors.New("a JavaScript stream can only be passed on, not read")

func (stream) Read([]byte) (int, error) { return 0, errStream }
func (stream) Close() error             { return nil }

var _ io.WriterTo = stream{}

// WriteTo is what io.Copy calls; it makes the stream the response's body.
func (s stream) WriteTo(w io.Writer) (int64, error) {
	r, ok := w.(*response)
	if !ok {
		return 0, errStream
	}
	r.stream = s.Value
	return 0, nil
}

func goRequest(request js.Value) (*http.Request, error) {
	method := request.Get("method").String()
	address := request.Get("url").String()
	r, err := http.NewRequestWithContext(context.Background(), method, address, stream{request.Get("body")})
	if err != nil {
		return nil, err
	}
	headers := js.Global().Get("Array").Call("from", request.Get("headers"))
	for i := range headers.Length() {
		pair := headers.Index(i)
		r.Header.Add(pair.Index(0).String(), pair.Index(1).String())
	}
	r.ContentLength, err = strconv.ParseInt(r.Header.Get("Content-Length"), 10, 64)
	if err != nil {
		r.ContentLength = -1
	}
	// Cloudflare sets this header itself, whatever the client sent.
	r.RemoteAddr = net.JoinHostPort(r.Header.Get("CF-Connecting-IP"), "0")
	return r, nil
}

// response is an http.ResponseWriter whose body is either written bytes or a stream.
type response struct {
	header  http.Header
	status  int
	written bytes.Buffer
	stream  js.Value
}

func (r *response) Header() http.Header         { return r.header }
func (r *response) WriteHeader(status int)      { r.status = status }
func (r *response) Write(p []byte) (int, error) { return r.written.Write(p) }

// toAnswer leaves making the Response to entry.ts: the top level, where warmup.ts runs, may not make one with a body.
func (r *response) toAnswer() object {
	body := r.stream
	if r.written.Len() > 0 {
		body = js.Global().Get("Uint8Array").New(r.written.Len())
		js.CopyBytesToJS(body, r.written.Bytes())
	}
	headers := object{}
	for name, values := range r.header {
		headers[name] = strings.Join(values, ", ")
	}
	return object{"body": body, "status": cmp.Or(r.status, http.StatusOK), "headers": headers}
}
