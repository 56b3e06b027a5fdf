//go:build js && wasm

// Command analyzer runs the query engine in a Web Worker. Its other half is web/src/engine/worker.ts.
package main

import (
	"bufio"
	"context"
	"runtime"
	"syscall/js"

	"banyan/core/query"
)

// Collections and small steps of growth are slow in WebAssembly, and most of what indexing allocates
// stays alive. Ballast, which is never touched, puts the first collection past a usual history.
const ballast = 40 << 20

func main() {
	defer runtime.KeepAlive(make([]byte, ballast))
	bridge := js.Global().Get("banyanBridge")
	server := &server{bridge: bridge, engine: query.New(newHost(bridge)), cancels: map[int]context.CancelFunc{}}
	bridge.Call("ready", js.FuncOf(server.start), js.FuncOf(server.cancel))
	select {}
}

type server struct {
	bridge  js.Value
	engine  *query.Engine
	cancels map[int]context.CancelFunc
	spare   [][]byte // answered requests' binary input, to be filled again
}

// start takes a request's number, name, JSON and binary input, and answers it in a goroutine.
func (s *server) start(_ js.Value, args []js.Value) any {
	id := args[0].Int()
	output := bufio.NewWriterSize(writer(func(p []byte) { s.bridge.Call("output", id, toJS(p)) }), 64<<10)
	request := query.Request{
		Name: args[1].String(), JSON: []byte(args[2].String()), Data: s.take(args[3]), Output: output,
		OnPartial: func(json []byte) { s.bridge.Call("partial", id, toJS(json)) },
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.cancels[id] = cancel
	go func() {
		answer, err := s.engine.Answer(ctx, request)
		cancel()
		delete(s.cancels, id)
		if request.Data != nil {
			s.spare = append(s.spare, request.Data)
		}
		if err == nil {
			err = output.Flush()
		}
		if err != nil {
			s.bridge.Call("fail", id, err.Error())
			return
		}
		s.bridge.Call("answer", id, toJS(answer))
	}()
	return nil
}

func (s *server) cancel(_ js.Value, args []js.Value) any {
	if cancel, ok := s.cancels[args[0].Int()]; ok {
		cancel()
	}
	return nil
}

// take copies a Uint8Array into Go.
func (s *server) take(array js.Value) []byte {
	if array.IsUndefined() {
		return nil
	}
	size := array.Length()
	var data []byte
	if last := len(s.spare) - 1; last >= 0 {
		data = s.spare[last]
		s.spare = s.spare[:last]
	}
	if cap(data) < size {
		data = make([]byte, size, size+size/4)
	}
	js.CopyBytesToGo(data[:size], array)
	return data[:size]
}

var uint8Array = js.Global().Get("Uint8Array")

func toJS(p []byte) js.Value {
	array := uint8Array.New(len(p))
	js.CopyBytesToJS(array, p)
	return array
}

type writer func([]byte)

func (w writer) Write(p []byte) (int, error) {
	w(p)
	return len(p), nil
}
