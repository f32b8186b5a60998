package browser

import (
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

//go:embed firefox.js
var firefoxSettings string

// Firefox shows a loopback page in a Firefox of its own, until the test ends.
// It needs a display. Nothing drives the browser, so the page must report to its
// server. The channel is closed if Firefox exits.
func Firefox(t testing.TB, page string, webGPU bool) (exited <-chan struct{}) {
	t.Helper()
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		if program, err = exec.LookPath("firefox"); err != nil {
			t.Fatal("Firefox is not installed")
		}
	}
	// Any request that the settings fail to prevent goes to a proxy that refuses it.
	proxy := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(proxy.Close)
	address, err := url.Parse(proxy.URL)
	if err != nil {
		t.Fatal(err)
	}
	settings := firefoxSettings + fmt.Sprintf(`
user_pref("network.proxy.http_port", %[1]s);
user_pref("network.proxy.ssl_port", %[1]s);
user_pref("dom.webgpu.enabled", %[2]t);
`, address.Port(), webGPU)

	// Firefox's children may write here after it has gone, so t.TempDir could fail to remove it.
	profile, err := os.MkdirTemp("", "hibana-firefox-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(profile) })
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}

	ctx, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, program, "--no-remote", "--profile", profile, page)
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = t.Output(), t.Output(), 10*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	done := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(done)
	}()
	t.Cleanup(func() {
		stop()
		<-done
	})
	return done
}
