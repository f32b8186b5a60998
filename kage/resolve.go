package kage

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/hibana-go/hibana/internal/kernel"
)

var (
	offsetConstant = regexp.MustCompile(`(?m)^const (\w+) int = (\d+)$`)
	// A draw serves one pool, so these records are all at offset zero.
	fixedRead = regexp.MustCompile(`\b(program|frame|world)(Float|Int|Vec[234])\((p|s|v|pool|w)((?: \+ \w+)+)\)`)
	// These functions are also given a sub-emitter's parent's program.
	ofAnyProgram = regexp.MustCompile(`^(colorAt|PoseAngle)\(`)
)

// lacks says that a variant never reaches one of the rules' functions.
func (v variant) lacks(function string) bool {
	switch function {
	case "collide":
		return !v.collides
	case "parentBirth":
		return !v.subEmitter
	case "acceleration", "absorption":
		return v.flags&kernel.FlagForces == 0
	case "carry":
		return v.flags&kernel.FlagCarried == 0
	}
	return false
}

// emptied is a function that only returns zeros.
func emptied(function string) string {
	signature, _, _ := strings.Cut(function, " {\n")
	_, results, _ := strings.Cut(signature, ") ")
	_, after, _ := strings.Cut(function, "\n}\n")
	zeros := strings.ReplaceAll(strings.Trim(results, "()"), ",", "(0),") + "(0)"
	return signature + " {\n\treturn " + zeros + "\n}\n" + after
}

// resolve empties the functions that a variant lacks, and turns reads of fixed
// records into plain uses of uniforms. A driver would find the same, but only
// after inlining everything, which takes NVIDIA's five seconds.
func (v variant) resolve(source string) string {
	offsets := map[string]int{}
	for _, constant := range offsetConstant.FindAllStringSubmatch(source, -1) {
		offsets[constant[1]], _ = strconv.Atoi(constant[2]) // the pattern matches only digits
	}
	if v.job != stepJob && v.job != locateJob {
		return source // the other shaders are small
	}
	functions := strings.Split(source, "\nfunc ")
	for i, function := range functions {
		if name, _, _ := strings.Cut(function, "("); v.lacks(name) {
			functions[i] = emptied(function)
			continue
		}
		if v.subEmitter && ofAnyProgram.MatchString(function) {
			continue
		}
		functions[i] = fixedRead.ReplaceAllStringFunc(function, func(read string) string {
			parts, at := fixedRead.FindStringSubmatch(read), 0
			for _, term := range strings.Split(parts[4], " + ")[1:] {
				offset, known := offsets[term]
				if component, err := strconv.Atoi(term); err == nil {
					offset = component
				} else if !known {
					return read
				}
				at += offset
			}
			return v.uniform(parts[1], parts[2], at, offsets)
		})
	}
	return strings.Join(functions, "\nfunc ")
}

// uniform is the expression for a value of some kind at a word of a table. It
// agrees with the readers in tables.kage.
func (v variant) uniform(table, kind string, at int, offsets map[string]int) string {
	is := func(field string) bool { return table == "program" && at == offsets[field] }
	word := func(kind string, at int) string {
		return fmt.Sprintf("%s%ss[%d].%c", strings.ToUpper(table[:1])+table[1:], kind, at/4, "xyzw"[at%4])
	}
	switch {
	case is("programResponse") && !v.collides, is("programTrigger") && !v.subEmitter, is("programAttraction"):
		return fmt.Sprintf("program%s(%d)", kind, at)
	case is("programFlags"):
		return "(" + word(kind, at) + " & possibleFlags)"
	case kind == "Float" || kind == "Int":
		return word(kind, at)
	}
	components := make([]string, kind[3]-'0')
	for i := range components {
		components[i] = word("Float", at+i)
	}
	return strings.ToLower(kind) + "(" + strings.Join(components, ", ") + ")"
}
