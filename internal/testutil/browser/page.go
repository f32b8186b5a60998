package browser

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

//go:embed page.html
var pageHTML []byte

// GPU is how much of WebGPU the browser offers. All have WebGL2, in software.
type GPU int

const (
	// WebGPUCanvas has a software adapter, and canvases that work with it.
	WebGPUCanvas GPU = iota
	// WebGPUCompute has a software adapter, but using a canvas loses the device
	// and every WebGL context.
	WebGPUCompute
	// NoAdapter has navigator.gpu, which gives no adapter.
	NoAdapter
	// NoWebGPU has no navigator.gpu.
	NoWebGPU
)

// Options describe one run of a program.
type Options struct {
	GPU  GPU
	Args []string
	Env  map[string]string
	// Width and Height are the viewport's, in pixels. Zero is 640×480.
	Width, Height int
	// Reloads says that the page will reload itself once, which is waited for.
	Reloads bool
	// Timeout bounds the browser's life. Zero is twelve minutes.
	Timeout time.Duration
}

// A Page is a running program. Its methods fail the test on any trouble, so
// they belong on the test's goroutine.
type Page struct {
	t   testing.TB
	ctx context.Context

	mu       sync.Mutex
	output   strings.Builder
	errors   []string
	warnings []string
	// flushed gets a value each time that the console reaches a flushMark.
	flushed chan struct{}
}

const flushMark = "hibana: console flushed"

// Open starts a program in a browser of its own, which closes with the test.
// The options may be nil.
func Open(t testing.TB, wasm string, options *Options) *Page {
	t.Helper()
	o := cmp.Or(options, &Options{})
	server := httptest.NewServer(site(t, wasm, o))
	t.Cleanup(server.Close)
	return Visit(t, server.URL, o)
}

// Visit is Open for a page that the test serves. It ignores Args and Env, and
// takes NoWebGPU as NoAdapter.
func Visit(t testing.TB, url string, options *Options) *Page {
	t.Helper()
	o := cmp.Or(options, &Options{})
	ctx, stopTimer := context.WithTimeout(context.Background(), cmp.Or(o.Timeout, 12*time.Minute))
	t.Cleanup(stopTimer)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, flags(findChromium(t), o.GPU)...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)

	p := &Page{t: t, ctx: ctx, flushed: make(chan struct{}, 1)}
	p.check("starting Chromium", chromedp.Do(ctx))
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			p.hear(message)
		}
	}()
	p.Emulate(cmp.Or(o.Width, 640), cmp.Or(o.Height, 480), false)
	p.Navigate(url)
	if o.Reloads {
		p.AwaitPage(`performance.getEntriesByType("navigation")[0].type == "reload"`)
	}
	return p
}

// Emulate sets the viewport's size. With touch the browser is a phone's, which has no mouse.
func (p *Page) Emulate(width, height int, touch bool) {
	p.t.Helper()
	var options []chromedp.EmulateViewportOption
	if touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	p.check("setting the viewport", chromedp.Do(p.ctx, chromedp.EmulateViewport(int64(width), int64(height), options...)))
}

// Lend has the page fail a subtest, and not the test that opened it, until the subtest
// ends. Subtests that run one at a time can so share a browser.
func (p *Page) Lend(t testing.TB) {
	owner := p.t
	p.t = t
	t.Cleanup(func() { p.t = owner })
}

// AwaitPage waits out a navigation that the page makes itself, until a page has loaded for which
// a JavaScript expression is true.
func (p *Page) AwaitPage(condition string) {
	p.t.Helper()
	loaded := fmt.Sprintf(`document.readyState == "complete" && Boolean(%s)`, condition)
	for {
		// Evaluating fails while the page is going.
		if done, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool](loaded)); done && err == nil {
			return
		}
		p.check("waiting for a page where "+condition, p.ctx.Err())
		time.Sleep(100 * time.Millisecond)
	}
}

func site(t testing.TB, wasm string, o *Options) http.Handler {
	t.Helper()
	launch, err := json.Marshal(struct {
		Args         []string          `json:"args"`
		Env          map[string]string `json:"env"`
		RemoveWebGPU bool              `json:"removeWebGPU"`
	}{o.Args, o.Env, o.GPU == NoWebGPU})
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	for pattern, content := range map[string][]byte{"/{$}": pageHTML, "/launch.json": launch} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) })
	}
	glue := filepath.Join(goTool(t, "env", "GOROOT"), "lib", "wasm", "wasm_exec.js")
	for pattern, file := range map[string]string{"/wasm_exec.js": glue, "/main.wasm": wasm} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, file) })
	}
	return mux
}

func flags(chromium string, gpu GPU) []chromedp.ExecAllocatorOption {
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(chromium),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium's sandbox refuses root
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("enable-unsafe-swiftshader", true), // software WebGL, where there is no GPU
		// These let a test measure the page's heap.
		chromedp.Flag("js-flags", "--expose-gc"),
		chromedp.Flag("enable-precise-memory-info", true),
		chromedp.Flag("enable-unsafe-webgpu", gpu == WebGPUCanvas || gpu == WebGPUCompute),
	)
	if gpu == WebGPUCanvas {
		options = append(options,
			chromedp.Flag("enable-features", "Vulkan"),
			chromedp.Flag("use-vulkan", "swiftshader"),
			chromedp.Flag("use-angle", "swiftshader"),
		)
	}
	return options
}

func (p *Page) hear(message chromedp.ConsoleMessage) {
	if message.Text == flushMark {
		p.flushed <- struct{}{}
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case message.Type == chromedp.ConsoleError || message.IsException():
		p.errors = append(p.errors, message.String())
	case message.Type == chromedp.ConsoleLog:
		fmt.Fprintln(&p.output, message.Text)
	case message.Type == chromedp.ConsoleWarning:
		p.warnings = append(p.warnings, message.Text)
	}
}

func (p *Page) check(doing string, err error) {
	p.t.Helper()
	if err != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.t.Fatalf("%s: %v\n%s%s", doing, err, &p.output, strings.Join(p.errors, "\n"))
	}
}

// Eval returns the value of a JavaScript expression, awaiting it if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	p.check("evaluating "+expression, err)
	return value
}

// Wait returns the program's exit code, once it has one.
func (p *Page) Wait() int {
	p.t.Helper()
	return Eval[int](p, "exited")
}

// Console is what a page has written so far.
type Console struct {
	// Output is the program's standard output and standard error, in whole lines.
	Output string
	// Errors are console errors, uncaught exceptions and unhandled rejections.
	Errors []string
	// Warnings are mostly the browser's own, such as WebGPU's validation messages.
	Warnings []string
}

// Console returns everything written before the call.
func (p *Page) Console() Console {
	p.t.Helper()
	// The timer lets the browser first report the rejections that nothing handled.
	Eval[int](p, fmt.Sprintf("setTimeout(console.debug, 0, %q)", flushMark))
	select {
	case <-p.flushed:
	case <-p.ctx.Done():
		p.check("reading the console", p.ctx.Err())
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return Console{p.output.String(), slices.Clone(p.errors), slices.Clone(p.warnings)}
}

// Screenshot returns what the viewport shows.
func (p *Page) Screenshot() image.Image {
	p.t.Helper()
	data, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	p.check("taking a screenshot", err)
	picture, err := png.Decode(bytes.NewReader(data))
	p.check("decoding the screenshot", err)
	return picture
}

// Run runs a program to its end, and returns its output. An exit code other than
// 0, or an error in the console, fails the test.
func Run(t testing.TB, wasm string, options *Options) string {
	t.Helper()
	p := Open(t, wasm, options)
	code, console := p.Wait(), p.Console()
	if code != 0 || len(console.Errors) > 0 {
		t.Fatalf("exit code %d, and %d errors in the console\n%s%s", code, len(console.Errors),
			console.Output, strings.Join(slices.Concat(console.Errors, console.Warnings), "\n"))
	}
	return console.Output
}

// RunTests is Run for a file from BuildTest. It sets CI, so that a test fails
// where it would skip for want of an adapter, and it fails if no test passed.
func RunTests(t testing.TB, wasm string, options *Options) string {
	t.Helper()
	o := *cmp.Or(options, &Options{})
	o.Args = append([]string{"-test.v"}, o.Args...)
	env := map[string]string{"CI": "true"}
	maps.Copy(env, o.Env)
	o.Env = env
	output := Run(t, wasm, &o)
	if !strings.Contains(output, "--- PASS") {
		t.Fatalf("no test passed\n%s", output)
	}
	t.Log("\n" + output)
	return output
}
