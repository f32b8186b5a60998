package editor

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/hibana-go/hibana/internal/atomicfile"
	"github.com/hibana-go/hibana/internal/editor/document"
)

const module = "github.com/hibana-go/hibana"

// builtFiles are what Build makes.
var builtFiles = []string{"preview.wasm", "wasm_exec.js", "comments.json"}

// An origin is what a program knows of the source that it was built from.
type origin struct {
	dir     string // the module's folder; empty after -trimpath
	version string // the module's; empty if it is not known
	program string // a hash of the executable, if the version does not say which source it was
}

func ownOrigin() (o origin) {
	if _, file, _, _ := runtime.Caller(0); filepath.IsAbs(file) {
		o.dir = filepath.Join(file, "..", "..", "..")
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module {
				o.version = m.Version
			}
		}
	}
	if !strings.HasPrefix(o.version, "v") || strings.HasSuffix(o.version, "+dirty") {
		path, _ := os.Executable()
		if data, err := os.ReadFile(path); err == nil {
			o.program = fmt.Sprintf("%x", sha256.Sum256(data))
		}
	}
	return o
}

// Build compiles the preview with the go command, from the source that this
// program was built from, and returns the folder that holds it. That is in the
// user's cache, and is used as it is if the source or the go command has since gone.
func Build(ctx context.Context) (dir string, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("the editor has nowhere to keep its preview: %w", err)
	}
	return ownOrigin().build(ctx, filepath.Join(cache, "hibana"))
}

func (o origin) build(ctx context.Context, cache string) (string, error) {
	dir := filepath.Join(cache, fmt.Sprintf("editor-%.8x", sha256.Sum256([]byte(o.dir+"@"+o.version))))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	now := time.Now()
	_ = os.Chtimes(dir, now, now) // which is what prune goes by
	prune(cache, now)

	// Programs with no exact version share a folder. Another's preview may lack fields
	// that this one has, and would play its effects wrongly with no error.
	builtFor := filepath.Join(dir, "program")
	var failure error
	for _, source := range o.sources(ctx) {
		err := compile(ctx, source, dir)
		if err == nil {
			return dir, atomicfile.WriteBytes(builtFor, []byte(o.program))
		}
		failure = cmp.Or(failure, err)
	}
	if err := ctx.Err(); err != nil {
		return "", err
	}
	if program, err := os.ReadFile(builtFor); err == nil && string(program) == o.program {
		return dir, nil
	}
	return "", fmt.Errorf("the editor's preview is compiled when it is first used, and that failed: %w\n"+
		"It needs the go command and Hibana's source. Run this once in Hibana's checkout, or in a module that requires Hibana", failure)
}

// sources are the folders in which to try the go command, best first.
func (o origin) sources(ctx context.Context) (dirs []string) {
	candidates := []string{o.dir}
	if modules, err := goCommand(ctx, ".", "env", "GOMODCACHE"); err == nil {
		candidates = append(candidates, filepath.Join(modules, module+"@"+o.version))
	}
	for _, dir := range candidates {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); dir != "" && err == nil {
			dirs = append(dirs, dir)
		}
	}
	// A game may have newer dependencies than Hibana asks for, and then only its
	// module can be built with no download.
	return append(dirs, ".")
}

func compile(ctx context.Context, source, dir string) error {
	particles, err := goCommand(ctx, source, "list", "-f", "{{.Dir}}", module+"/particles")
	if err != nil {
		return err
	}
	comments, err := document.ReadComments(particles)
	if err != nil {
		return err
	}
	_, err = goCommand(ctx, source, "build", "-buildvcs=false", "-trimpath", "-o", filepath.Join(dir, "preview.wasm"), module+"/internal/editor/preview")
	if err != nil {
		return err
	}
	root, err := goCommand(ctx, source, "env", "GOROOT")
	if err != nil {
		return err
	}
	glue, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(filepath.Join(dir, "wasm_exec.js"), glue); err != nil {
		return err
	}
	text, err := json.Marshal(comments)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(dir, "comments.json"), text)
}

func goCommand(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	if dir != "." { // the user's workspace and flags are for the user's module
		cmd.Env = append(cmd.Env, "GOWORK=off", "GOFLAGS=-mod=readonly")
	}
	output, err := cmd.Output()
	var failed *exec.ExitError
	if errors.As(err, &failed) {
		return "", fmt.Errorf("go %s: %s", args[0], bytes.TrimSpace(failed.Stderr))
	}
	return strings.TrimSpace(string(output)), err
}

// prune removes the previews of versions that are no longer used: each is about 25 MB.
func prune(cache string, now time.Time) {
	const kept = 60 * 24 * time.Hour
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), "editor-") && now.Sub(info.ModTime()) > kept {
			_ = os.RemoveAll(filepath.Join(cache, entry.Name()))
		}
	}
}
