package generated

import (
	"slices"
	"strings"

	"github.com/hibana-go/hibana/internal/kernel"
)

// Features is the optional parts of the kernel that a shader has. A shader with
// fewer compiles sooner, needs fewer registers, and runs faster on software
// drivers, which take both sides of every branch.
type Features uint8

// The features, in the order of Definitions.
const (
	Collisions Features = 1 << iota
	SubEmitter
	Forces
	Kinematics
	ParentKinematics

	All Features = 1<<iota - 1
)

// A Definition says what the translator may assume in a shader without a feature:
// that these bits of the layer's Program.Flags, and this field of it, are zero.
type Definition struct {
	Name  string
	Flags int32
	Field string
}

// Definitions has an entry for each bit of Features, lowest first.
var Definitions = [...]Definition{
	{"Collisions", 0, "Response"},
	{"SubEmitter", kernel.FlagInheritColor, "Trigger"},
	{"Forces", kernel.FlagForces | kernel.FlagWeather, "Attraction"},
	{"Kinematics", kernel.FlagKinematics, ""},
	{"ParentKinematics", kernel.FlagInheritVelocity, ""},
}

// Needed is the features that a layer's shaders must have, apart from
// ParentKinematics.
func Needed(p *kernel.Program) (needed Features) {
	if p.Response != kernel.PassThrough {
		needed |= Collisions
	}
	if p.Trigger != kernel.FromEmitter {
		needed |= SubEmitter
	}
	if p.Flags&kernel.FlagForces != 0 {
		needed |= Forces
	}
	if p.Flags&kernel.FlagKinematics != 0 {
		needed |= Kinematics
	}
	return needed
}

// NeededForParent is what a sub-emitter needs besides. A parent without kinematics
// is seen to move at its stored velocity, which takes no code to work out.
func NeededForParent(p, parent *kernel.Program) Features {
	if p.Flags&kernel.FlagInheritVelocity != 0 && parent.Flags&kernel.FlagKinematics != 0 {
		return ParentKinematics
	}
	return 0
}

// Directive starts a line of a generated file that says which shaders have the
// lines after it, up to the next such line. Its condition is Always, or
// alternatives such as "Forces !Collisions | SubEmitter".
const (
	Directive = "//when "
	Always    = "always"
)

// meet says whether f satisfies a directive's condition.
func (f Features) meet(condition string) bool {
	for alternative := range strings.SplitSeq(condition, "|") {
		if !slices.ContainsFunc(strings.Fields(alternative), f.contradict) {
			return true
		}
	}
	return false
}

func (f Features) contradict(term string) bool {
	name, negated := strings.CutPrefix(term, "!")
	bit := slices.IndexFunc(Definitions[:], func(d Definition) bool { return d.Name == name })
	return term != Always && (f>>bit&1 != 0) == negated
}

// Select is the lines of a generated file that a shader with these features has.
func (f Features) Select(file string) string {
	var selected strings.Builder
	wanted := true
	for line := range strings.Lines(file) {
		if condition, ok := strings.CutPrefix(line, Directive); ok {
			wanted = f.meet(condition)
		} else if wanted {
			selected.WriteString(line)
		}
	}
	return selected.String()
}
