// Web builds the examples for browsers, and serves a gallery of them on loopback,
// with the editor.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/hibana-go/hibana/internal/editor"
)

func main() {
	port := flag.Int("port", 8080, "port to serve on; 0 takes any that is free")
	out := flag.String("write-editor", "", "write the editor to this `folder` as static files, for any web server, and serve nothing")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *port, *out)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, port int, out string) error {
	if flag.NArg() > 0 {
		return fmt.Errorf("%q is not a flag; -help lists them", flag.Arg(0))
	}
	fmt.Println("Building the editor...")
	built, err := editor.Build(ctx)
	if err != nil {
		return err
	}
	site := editor.NewSite(built)
	if out != "" {
		return site.Write(out)
	}
	// Browsers offer WebGPU over plain HTTP only on loopback.
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return fmt.Errorf("%w; -port chooses another", err)
	}
	defer func() { _ = listener.Close() }()
	examples, err := discover(ctx)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "hibana-web-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	fmt.Printf("Building %d examples...\n", len(examples))
	if err := build(ctx, examples, dir); err != nil {
		return err
	}

	fmt.Printf("The gallery is at http://%s/ until you press Ctrl+C.\n", listener.Addr())
	server := &http.Server{Handler: withEditor(newGallery(examples, dir), site), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
