//go:build !hibana_nowebgpu

package webgpu

import (
	"errors"
	"fmt"
	"syscall/js"
	"time"

	"github.com/hibana-go/hibana/internal/backend"
)

// fields is a JavaScript object literal.
type fields = map[string]any

// pusher returns a JavaScript function that appends its argument to an array.
// Unlike a js.Func, it needs no releasing, and may be called after Go has exited.
func pusher(array js.Value) js.Value {
	return array.Get("push").Call("bind", array)
}

// An outcome is how a promise settled. Watching a promise handles its rejection.
type outcome struct {
	// list is empty until settled resolves. Then it holds one result of Promise.allSettled.
	list, settled js.Value
}

func watch(promise js.Value) outcome {
	list := js.Global().Get("Array").New()
	all := js.Global().Get("Promise").Call("allSettled", []any{promise})
	return outcome{list: list, settled: all.Call("then", pusher(list))}
}

func (o outcome) pending() bool { return o.list.Length() == 0 }

// result must not be called while the promise is pending.
func (o outcome) result() (js.Value, error) {
	result := o.list.Index(0).Index(0)
	if result.Get("status").String() == "rejected" {
		return js.Undefined(), errorOf(result.Get("reason"))
	}
	return result.Get("value"), nil
}

// wait blocks the goroutine, and reports whether the promise settled in time.
func (o outcome) wait(limit time.Duration) bool {
	if !o.pending() {
		return true
	}
	// The browser's timer, unlike one of Go's, can settle the race, so the
	// callback always runs, exactly once.
	global := js.Global()
	var timer js.Value
	start := js.FuncOf(func(_ js.Value, resolvers []js.Value) any {
		timer = global.Call("setTimeout", resolvers[0], limit.Milliseconds())
		return nil
	})
	deadline := global.Get("Promise").New(start)
	start.Release()

	woken := make(chan struct{})
	wake := js.FuncOf(func(js.Value, []js.Value) any {
		close(woken)
		return nil
	})
	defer wake.Release()
	global.Get("Promise").Call("race", []any{o.settled, deadline}).Call("then", wake)
	<-woken
	global.Call("clearTimeout", timer)
	return !o.pending()
}

// errorOf describes an exception, a GPUError or a GPUDeviceLostInfo.
func errorOf(reason js.Value) error {
	if reason.Type() != js.TypeObject {
		return errors.New(reason.String())
	}
	message := reason.Get("message").String()
	if class := js.Global().Get("GPUOutOfMemoryError"); class.Truthy() && reason.InstanceOf(class) {
		return fmt.Errorf("%w: %s", backend.ErrOutOfMemory, message)
	}
	return errors.New(message)
}

// try turns an exception that f meets into an error.
func try(f func() error) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = errorOf(thrown.Value)
		default:
			panic(thrown)
		}
	}()
	return f()
}
