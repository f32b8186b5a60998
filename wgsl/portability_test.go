package wgsl_test

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/kernel/gas"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// These tests hold rules for GPUs that the tests never run on.

// alteredDevice can change each shader before it is compiled, and what the
// device says of itself. Either function may be nil.
type alteredDevice struct {
	webgpu.Device
	shader func(*webgpu.Shader)
	info   func(*webgpu.Info)
}

func (d alteredDevice) NewPipeline(shader webgpu.Shader) (webgpu.Pipeline, error) {
	if d.shader != nil {
		d.shader(&shader)
	}
	return d.Device.NewPipeline(shader)
}

func (d alteredDevice) Info() webgpu.Info {
	info := d.Device.Info()
	if d.info != nil {
		d.info(&info)
	}
	return info
}

func (d alteredDevice) rig() probe.Rig {
	return probe.Rig{AcceptSoftware: true, Opened: func(opened webgpu.Device) webgpu.Device {
		d.Device = opened
		return d
	}}
}

var comment = regexp.MustCompile(`//.*`)

// compiledShaders opens the backend, and returns every shader that it compiled, without comments.
func compiledShaders(t *testing.T, info func(*webgpu.Info)) (*emitters.System, []webgpu.Shader) {
	t.Helper()
	var shaders []webgpu.Shader
	device := alteredDevice{info: info, shader: func(shader *webgpu.Shader) {
		bare := *shader
		bare.Source = comment.ReplaceAllString(bare.Source, "")
		shaders = append(shaders, bare)
	}}
	fx := testutil.NewRiggedSystem(t, emitters.Options{Backend: emitters.BackendWebGPU}, device.rig())
	// The first field compiles those of gas.
	if _, err := probe.Inspect(fx).Engine.Backends.GPU().NewField(gas.Grid{Columns: 8, Rows: 8, Detail: 1}); err != nil {
		t.Fatal(err)
	}
	if len(shaders) < 10 {
		t.Fatalf("only %d shaders were seen", len(shaders))
	}
	return fx, shaders
}

// declaration matches the name of a function, type, variable, parameter or field.
var declaration = regexp.MustCompile(`\b(?:fn|struct|alias|let|const|var(?:<[^>]*>)?)\s+(\w+)|\b([A-Za-z_]\w*)\s*:`)

// The native library renames some reserved words and misses others, such as
// Metal's thread, so none is relied on.
func TestNoNameIsReservedInMetalOrHLSL(t *testing.T) {
	list, err := os.ReadFile("testdata/reserved.txt")
	if err != nil {
		t.Fatal(err)
	}
	reserved := strings.Fields(regexp.MustCompile(`#.*`).ReplaceAllString(string(list), ""))
	vectorType := regexp.MustCompile(`^(packed_)?(bool|u?char|u?short|u?int|u?long|half|float|double)[1-4](x[1-4])?$`)
	_, shaders := compiledShaders(t, nil)
	names := map[string]string{}
	for _, shader := range shaders {
		for _, match := range declaration.FindAllStringSubmatch(shader.Source, -1) {
			names[match[1]+match[2]] = shader.Label
		}
	}
	if len(names) < 300 {
		t.Fatalf("only %d names were found", len(names))
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if slices.Contains(reserved, name) || slices.Contains(reserved, "*"+strings.ToLower(name)) || vectorType.MatchString(name) {
			t.Errorf("the module of %s declares %q, which is reserved", names[name], name)
		}
	}
}

var (
	function          = regexp.MustCompile(`\bfn\s+(\w+)[^{]*\{`)
	identifier        = regexp.MustCompile(`\w+`)
	workgroupVariable = regexp.MustCompile(`var<workgroup>\s+(\w+)\s*:\s*([^;]+);`)
)

// workgroupUse returns a compute shader's body, and the types of the workgroup
// variables that it uses, directly or through calls.
func workgroupUse(shader webgpu.Shader) (body string, types []string) {
	bodies := map[string]string{}
	for _, at := range function.FindAllStringSubmatchIndex(shader.Source, -1) {
		end := at[1]
		for depth := 1; depth > 0; end++ {
			switch shader.Source[end] {
			case '{':
				depth++
			case '}':
				depth--
			}
		}
		bodies[shader.Source[at[2]:at[3]]] = shader.Source[at[1]:end]
	}
	used := map[string]bool{}
	var visit func(name string)
	visit = func(name string) {
		if !used[name] {
			used[name] = true
			for _, inner := range identifier.FindAllString(bodies[name], -1) {
				visit(inner)
			}
		}
	}
	visit(shader.Compute)
	for _, variable := range workgroupVariable.FindAllStringSubmatch(shader.Source, -1) {
		if used[variable[1]] {
			types = append(types, variable[2])
		}
	}
	return bodies[shader.Compute], types
}

func TestWorkgroupMemoryIsUsedInWaysThatEveryDriverGetsRight(t *testing.T) {
	_, shaders := compiledShaders(t, nil)
	users := 0
	for _, shader := range shaders {
		body, types := workgroupUse(shader)
		if len(types) == 0 {
			continue
		}
		users++
		if !strings.HasPrefix(strings.TrimSpace(body), "workgroupBarrier();") {
			t.Errorf("%s does not start with a barrier, so AMD's Vulkan driver may zero what it writes", shader.Label)
		}
		for _, kind := range types {
			if !strings.HasPrefix(kind, "array<") && !strings.HasPrefix(kind, "atomic<") {
				t.Errorf("%s shares a plain %s, which Metal may read stale", shader.Label, kind)
			}
		}
	}
	if users < 5 {
		t.Errorf("only %d kernels were seen to use workgroup memory", users)
	}
}

func TestDirect3DCompilesNoLargeWorkgroupArrayAndStillSorts(t *testing.T) {
	const mostWords = 256 // an array of 1,280 is known to have taken 22 s
	fx, shaders := compiledShaders(t, func(info *webgpu.Info) { info.SlowZeroing = true })
	array := regexp.MustCompile(`^array<\D*?(?:vec(\d).*|[iuf]32>?),\s*(\d+)u?>$`)
	for _, shader := range shaders {
		_, types := workgroupUse(shader)
		for _, kind := range types {
			if !strings.HasPrefix(kind, "array<") {
				continue
			}
			match := array.FindStringSubmatch(kind)
			if match == nil {
				t.Fatalf("%s: the size of %s is not known", shader.Label, kind)
			}
			width, _ := strconv.Atoi(match[1])
			length, _ := strconv.Atoi(match[2])
			if max(width, 1)*length > mostWords {
				t.Errorf("%s has a workgroup %s", shader.Label, kind)
			}
		}
	}

	layers := []particles.Layer{scatter(20_000, 4, 0.05, particles.BlendAdditive)}
	for _, count := range []int{3, 700, 2049} {
		l := scatter(count, 12, 1, particles.BlendAlpha)
		l.Order, l.Z, l.Shape.Width, l.Shape.Offset.X = particles.OrderDepth, particles.Around(0, 50), 40, float64(40*len(layers)-100)
		layers = append(layers, l)
	}
	if got := differenceFromGo(t, fx, layers...); got > 0.3 {
		t.Errorf("the picture differs from Go's by %.2f", got)
	}
}
