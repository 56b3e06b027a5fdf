//go:build js && wasm

package main

import "syscall/js"

var promise = js.Global().Get("Promise")

// newCallback returns a function for JavaScript to call once, and the channel on which its argument arrives.
func newCallback() (js.Func, <-chan js.Value) {
	arrived := make(chan js.Value, 1)
	var callback js.Func
	callback = js.FuncOf(func(_ js.Value, args []js.Value) any {
		callback.Release()
		arrived <- args[0]
		return nil
	})
	return callback, arrived
}

// await returns a value, or waits for that of a promise which never rejects.
func await(value js.Value) js.Value {
	if !value.InstanceOf(promise) {
		return value
	}
	callback, arrived := newCallback()
	value.Call("then", callback)
	return <-arrived
}
