package kagesource

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// Uniform is a variable that a shader declares.
type Uniform struct {
	Name string
	// Numbers is how many its value has.
	Numbers int
	// Whole says that they are integers.
	Whole bool
}

// uniformTypes has the rows and the columns of each type that a uniform can have.
var uniformTypes = map[string][2]int{
	"float": {1, 1}, "vec2": {2, 1}, "vec3": {3, 1}, "vec4": {4, 1},
	"int": {1, 1}, "ivec2": {2, 1}, "ivec3": {3, 1}, "ivec4": {4, 1},
	"mat2": {2, 2}, "mat3": {3, 3}, "mat4": {4, 4},
}

// maxVectors bounds a shader's uniforms, and each of its arrays. A float, a vector, an
// array's element and a matrix's column are one each. WebGL promises 224, of which the
// code round the shader takes some, and a driver's refusal would end the game.
const maxVectors = 128

// length reads an array's, which is a whole number or the name of one.
func (f *file) length(e ast.Expr) (length int, known bool) {
	if name, ok := e.(*ast.Ident); ok {
		for _, values := range f.specs(token.CONST) {
			if i := slices.IndexFunc(values.Names, func(n *ast.Ident) bool { return n.Name == name.Name }); i >= 0 && i < len(values.Values) {
				e = values.Values[i]
			}
		}
	}
	literal, ok := e.(*ast.BasicLit)
	if !ok {
		return 0, false
	}
	value, err := strconv.ParseInt(literal.Value, 0, 32)
	return int(value), err == nil
}

// specs lists the top-level variables or constants.
func (f *file) specs(kind token.Token) (specs []*ast.ValueSpec) {
	for _, declaration := range f.Decls {
		if d, ok := declaration.(*ast.GenDecl); ok && d.Tok == kind {
			for _, spec := range d.Specs {
				specs = append(specs, spec.(*ast.ValueSpec))
			}
		}
	}
	return specs
}

// checkArrays refuses one that a driver might.
func (f *file) checkArrays() error {
	for node := range ast.Preorder(f.File) {
		array, ok := node.(*ast.ArrayType)
		if !ok {
			continue
		}
		if _, counted := array.Len.(*ast.Ellipsis); counted {
			continue
		}
		if length, known := f.length(array.Len); !known || length < 1 || length > maxVectors {
			return f.fault(array, "an array's length must be a number from 1 to %d, or a top-level constant that is one", maxVectors)
		}
	}
	return nil
}

func (f *file) uniforms() (uniforms []Uniform, err error) {
	vectors := 0
	for _, values := range f.specs(token.VAR) {
		element, length, typeName := values.Type, 1, ""
		if array, ok := element.(*ast.ArrayType); ok {
			element = array.Elt
			length, _ = f.length(array.Len)
		}
		if name, ok := element.(*ast.Ident); ok {
			typeName = name.Name
		}
		shape, known := uniformTypes[typeName]
		switch name := values.Names[0].Name; {
		case len(values.Values) > 0:
			return nil, f.fault(values, "%s is a uniform, whose value comes from the effect; use const for a constant", name)
		case !known || length == 0:
			return nil, f.fault(values, "the uniform %s must be a float, an int, a vector, a matrix or an array of them", name)
		}
		for _, name := range values.Names {
			if vectors += length * shape[1]; vectors > maxVectors {
				return nil, f.fault(name, "the uniforms take more than the limit of %d vectors", maxVectors)
			}
			uniforms = append(uniforms, Uniform{name.Name, length * shape[0] * shape[1], typeName[0] == 'i'})
		}
	}
	return uniforms, nil
}

// Find returns the index of a uniform, or -1.
func (s *Source) Find(name string) int {
	for i := range s.Uniforms {
		if s.Uniforms[i].Name == name {
			return i
		}
	}
	return -1
}

// Refusal is why a value with some numbers does not suit the uniform, or "".
func (u *Uniform) Refusal(numbers int) string {
	if numbers == u.Numbers {
		return ""
	}
	return fmt.Sprintf("has %d numbers, but the shader's %s has %d", numbers, u.Name, u.Numbers)
}
