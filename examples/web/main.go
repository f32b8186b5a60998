// Web builds the gallery: a site with every example, its source, and the editor. It serves
// that on loopback, or with -out writes it as static files.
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
	out := flag.String("out", "", "write the gallery to this `folder` as static files, for any web server, and serve nothing")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	switch {
	case flag.NArg() > 0:
		err = fmt.Errorf("%q is not a flag; -help lists them", flag.Arg(0))
	case *out != "":
		err = write(ctx, *out)
	default:
		err = serve(ctx, *port)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

func buildSite(ctx context.Context) (editor.Site, error) {
	examples, err := discover(ctx)
	if err != nil {
		return nil, err
	}
	fmt.Printf("Building %d examples and the editor...\n", len(examples))
	program, err := buildScenes(ctx, examples)
	if err != nil {
		return nil, err
	}
	preview, err := editor.Build(ctx)
	if err != nil {
		return nil, err
	}
	return newSite(examples, program, editor.NewSite(preview)), nil
}

func write(ctx context.Context, folder string) error {
	// A folder that cannot be made is refused before the long build.
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	site, err := buildSite(ctx)
	if err != nil {
		return err
	}
	if err := site.Write(folder); err != nil {
		return err
	}
	fmt.Printf("Wrote %d files to %s. Browsers need them from a web server, and not as file: addresses.\n", len(site), folder)
	return nil
}

func serve(ctx context.Context, port int) error {
	// Browsers offer WebGPU over plain HTTP only on loopback.
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return fmt.Errorf("%w; -port chooses another", err)
	}
	defer func() { _ = listener.Close() }()
	site, err := buildSite(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("The gallery is at http://%s/ until you press Ctrl+C.\n", listener.Addr())
	server := &http.Server{Handler: fileServer(site), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
