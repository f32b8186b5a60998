//go:build js

// Program does one of each thing that the harness reports.
package main

import (
	"fmt"
	"os"
	"syscall/js"
)

func main() {
	fmt.Println(os.Args[1:], os.Getenv("GREETING"))
	global := js.Global()
	global.Get("document").Get("body").Get("style").Set("background", "rgb(10, 20, 30)")
	global.Get("console").Call("warn", "a warning")
	global.Get("console").Call("error", "an error")
	global.Get("Promise").Call("reject", global.Get("Error").New("a rejection"))
	os.Exit(3)
}
