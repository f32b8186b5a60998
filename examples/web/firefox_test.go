//go:build !js && !hibana_nowebgpu

package main

import (
	"encoding/base64"
	"flag"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/browser"
)

var firefox = flag.Bool("firefox", false, "run the fire scene in Firefox, which needs a display")

// reporter frames a scene's page. Once the example has ended or failed, it posts what
// that printed and drew.
const reporter = `<!DOCTYPE html>
<iframe src=%q width=640 height=480></iframe>
<script>
const timer = setInterval(() => {
  const text = id => frames[0].document.getElementById(id)?.textContent ?? "";
  const printed = text("output") + text("notice");
  if (/ticks=.*\n|cannot run/.test(printed)) {
    clearInterval(timer);
    fetch("/report", {method: "POST", body: new URLSearchParams({printed, picture: frames[0][0]?.hibanaScreenshot ?? ""})});
  }
}, 100);
</script>`

func TestFireInFirefox(t *testing.T) {
	if !*firefox {
		t.Skip("scripts/check-firefox runs this")
	}
	want, _ := desktopFire(t, "-frames="+ticks)
	for backend, lastLine := range map[string]string{
		"auto": "backend=kage .* runs_on=cpu", "kage": "backend=kage .* runs_on=kage", "webgpu": "backend=webgpu .* runs_on=webgpu",
	} {
		t.Run(backend, func(t *testing.T) {
			type report struct{ printed, picture string }
			reports, mux := make(chan report, 1), http.NewServeMux()
			mux.Handle("/", fileServer(builtSite()))
			mux.HandleFunc("/reporter", func(w http.ResponseWriter, _ *http.Request) {
				_, _ = fmt.Fprintf(w, reporter, "/fire/?backend="+backend+"&frames="+ticks)
			})
			mux.HandleFunc("/report", func(_ http.ResponseWriter, r *http.Request) {
				reports <- report{r.FormValue("printed"), r.FormValue("picture")}
			})
			server := httptest.NewServer(mux)
			t.Cleanup(server.Close)

			var got report
			select {
			case got = <-reports:
			case <-browser.Firefox(t, server.URL+"/reporter", backend == "webgpu"):
				t.Fatal("Firefox exited")
			case <-time.After(15 * time.Minute):
				t.Fatal("the example did not finish")
			}
			if t.Log(got.printed); !regexp.MustCompile(`(?m)^` + lastLine).MatchString(got.printed) {
				t.Fatalf("the example did not print %q", lastLine)
			}
			_, encoded, _ := strings.Cut(got.picture, ",")
			picture, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
			if err != nil {
				t.Fatal(err)
			}
			mean, _ := testutil.Difference(rgba(picture), want)
			if t.Logf("off the CPU's picture by %.3f/255 a channel", mean); mean > 1 {
				t.Error("that is too much")
			}
		})
	}
}
