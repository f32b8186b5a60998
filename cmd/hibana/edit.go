package main

import (
	"context"
	"errors"
	"flag"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/hibana-go/hibana/internal/editor"
)

func defineEdit(flags *flag.FlagSet) func(console, []string) error {
	addr := flags.String("addr", "", "the loopback `address` to serve on, such as 127.0.0.1:8080 (default: a port that follows from the folder)")
	noOpen := flags.Bool("no-open", false, "print the address, but do not open a browser")
	options := importFlags(flags)
	return func(c console, files []string) error {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		folder, err := editor.OpenFolder(strings.Join(files, ""), *options)
		if err != nil {
			return err
		}
		defer func() { _ = folder.Close() }()
		listener, err := editor.Listen(*addr, folder)
		if err != nil {
			return err
		}
		defer func() { _ = listener.Close() }()

		slow := time.AfterFunc(2*time.Second, func() { c.complain("Compiling the preview, which can take a minute the first time...\n") })
		built, err := editor.Build(ctx)
		if slow.Stop(); err != nil {
			return err
		}
		handler := editor.NewServer(listener.Addr(), editor.NewSite(built), folder)
		c.print("The editor is at %s until you press Ctrl+C.\n", handler.URL())
		if !*noOpen {
			go func() {
				if err := openBrowser(handler.URL()); err != nil {
					c.complain("No browser could be started (%v), so open that address yourself.\n", err)
				}
			}()
		}
		server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
		failed := make(chan error, 1)
		go func() { failed <- server.Serve(listener) }()
		select {
		case err := <-failed:
			return err
		case <-ctx.Done():
		}
		// A save that is under way is given time to finish.
		grace, cancel := context.WithTimeout(context.Background(), 3*time.Second)
		defer cancel()
		if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		return nil
	}
}

func openBrowser(url string) error {
	switch runtime.GOOS {
	case "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", url).Run()
	case "darwin":
		return exec.Command("open", url).Run()
	}
	return exec.Command("xdg-open", url).Run()
}
