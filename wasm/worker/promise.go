//go:build js && wasm

package main

import (
	"fmt"
	"syscall/js"
)

type object = map[string]any

// text is a value as JavaScript would print it, and empty for null and undefined.
func text(value js.Value) string {
	if value.IsNull() || value.IsUndefined() {
		return ""
	}
	return js.Global().Call("String", value).String()
}

// await calls a method that returns a promise, and waits for its outcome.
//
// One Go instance serves all requests, while workerd ties each I/O object to
// the request that made it. That is sound as long as goroutines block nowhere
// but here: each then runs only inside a callback of its own request.
func await(receiver js.Value, method string, args ...any) (value js.Value, err error) {
	defer recoverInto(&err)
	settled := make(chan js.Value, 1)
	callback := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0].Index(0)
		return nil
	})
	defer callback.Release()
	promise := receiver.Call(method, args...)
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", callback)
	outcome := <-settled
	if outcome.Get("status").String() == "rejected" {
		return js.Undefined(), fmt.Errorf("%s: %s", method, text(outcome.Get("reason")))
	}
	return outcome.Get("value"), nil
}

// async makes a JavaScript function that runs work in a goroutine and returns a promise.
func async(work func(args []js.Value) (any, error)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		pending := js.Global().Get("Promise").Call("withResolvers")
		go func() {
			value, err := callRecovering(work, args)
			if err != nil {
				pending.Call("reject", js.Global().Get("Error").New(err.Error()))
				return
			}
			pending.Call("resolve", value)
		}()
		return pending.Get("promise")
	})
}

func callRecovering(work func(args []js.Value) (any, error), args []js.Value) (value any, err error) {
	defer recoverInto(&err)
	return work(args)
}

// recoverInto keeps a JavaScript exception, which arrives as a panic, from ending every request.
func recoverInto(err *error) {
	cause := recover()
	if cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
}
