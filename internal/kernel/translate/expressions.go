package translate

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strconv"
	"strings"
)

// binding is how tightly an expression holds together.
type binding int

const (
	logical binding = iota
	comparison
	bitwise // WGSL has no precedence between these and any other operator
	sum
	product
	prefix
	primary
)

type code struct {
	text    string
	binding binding
}

// within is the code as an operand of a looser expression.
func (c code) within(outer binding, onRight bool) string {
	bare := c.binding > outer || (c.binding == outer && !onRight && outer >= sum && outer != prefix)
	if c.binding < prefix && (outer == bitwise || c.binding == bitwise) {
		bare = false
	}
	if bare {
		return c.text
	}
	return "(" + c.text + ")"
}

func identifier(name string) string {
	if slices.Contains(reserved, name) {
		return name + "_"
	}
	return name
}

func literal(value constant.Value, t types.Type) string {
	if bareName(t) != "float32" {
		return value.ExactString()
	}
	number, _ := constant.Float32Val(constant.ToFloat(value))
	text := strconv.FormatFloat(float64(number), 'g', -1, 32)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

// hugeInKage spells a constant of 2^63 or more as a product. Ebitengine writes
// whole numbers through an int64, and would pass the driver something else.
func hugeInKage(value constant.Value) (text string, huge bool) {
	if value == nil || value.Kind() == constant.Bool {
		return "", false
	}
	number, _ := constant.Float32Val(constant.ToFloat(value))
	fraction, exponent := math.Frexp(float64(number))
	return fmt.Sprintf("(%.9f * exp2(%d.0))", 2*fraction, exponent-1), exponent > 63
}

func (w *writer) expression(e ast.Expr) code {
	if text, huge := hugeInKage(w.info.Types[e].Value); huge && w.language == &kage {
		return code{text, primary}
	}
	if _, named := e.(*ast.Ident); !named && w.fold(e) != nil {
		text := literal(w.fold(e), w.info.TypeOf(e))
		if text[0] == '-' {
			return code{text, prefix}
		}
		return code{text, primary}
	}
	if simpler := w.simplified(e); simpler != e && w.fold(e) == nil {
		return w.expression(simpler)
	}
	switch e := e.(type) {
	case *ast.Ident:
		w.isRead[w.info.Uses[e]] = true
		return code{identifier(e.Name), primary}
	case *ast.ParenExpr:
		return w.expression(e.X)
	case *ast.BinaryExpr:
		return w.binary(e.X, e.Op, e.Y)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			_, offset := w.address(e.X)
			return code{offset, sum}
		}
		return code{e.Op.String() + w.expression(e.X).within(prefix, true), prefix}
	case *ast.SelectorExpr:
		if offset, fixed := w.fixedOffset(e); fixed && w.language == &kage {
			return code{w.uniform(e, offset), primary}
		}
		if table, offset := w.address(e); table != "" {
			return code{w.read(e, table, offset), primary}
		}
		return w.swizzle(e.X, e.Sel.Name)
	case *ast.IndexExpr:
		if table, offset := w.address(e); table != "" {
			return code{w.read(e, table, offset), primary}
		}
	case *ast.CompositeLit:
		if len(e.Elts) != words(w.info.TypeOf(e)) {
			refuse(e, "a vector without all its components")
		}
		return w.call(w.typeName(e, w.info.TypeOf(e)), e.Elts)
	case *ast.CallExpr:
		return w.callOf(e)
	}
	refuse(e, "this expression")
	return code{}
}

func (w *writer) swizzle(vector ast.Expr, components string) code {
	return code{w.expression(vector).within(primary, false) + "." + strings.ToLower(components), primary}
}

func (w *writer) binary(x ast.Expr, operator token.Token, y ast.Expr) code {
	level := bitwise
	switch operator {
	case token.LAND, token.LOR:
		level = logical
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		level = comparison
	case token.ADD, token.SUB:
		level = sum
	case token.MUL, token.QUO, token.REM:
		level = product
	case token.AND_NOT:
		refuse(x, "the operator &^")
	}
	left, right := w.expression(x).within(level, false), w.expression(y).within(level, true)
	if inner, ok := w.simplified(x).(*ast.BinaryExpr); ok && level == logical && inner.Op == operator {
		left = w.expression(x).text
	}
	if w.language == &wgsl && (operator == token.SHL || operator == token.SHR) {
		right = "u32(" + w.expression(y).text + ")"
		if count := w.info.Types[y].Value; count != nil {
			right = count.ExactString() + "u"
		}
	}
	return code{left + " " + operator.String() + " " + right, level}
}

// leavesOut is true of Memory, where the shaders have it as globals.
func (w *writer) leavesOut(t types.Type) bool {
	return bareName(t) == "Memory" && (w.language != &kage || !w.rules.kageMemory)
}

func (w *writer) call(name string, arguments []ast.Expr) code {
	var texts []string
	for _, argument := range arguments {
		if !w.leavesOut(w.info.TypeOf(argument)) {
			texts = append(texts, w.expression(argument).text)
		}
	}
	return code{name + "(" + strings.Join(texts, ", ") + ")", primary}
}

var vectorOperators = map[string]token.Token{"Add": token.ADD, "Sub": token.SUB, "Mul": token.MUL, "Scale": token.MUL}

func (w *writer) callOf(e *ast.CallExpr) code {
	if w.info.Types[e.Fun].IsType() {
		return w.call(w.typeName(e, w.info.TypeOf(e)), e.Args)
	}
	method, ok := e.Fun.(*ast.SelectorExpr)
	if !ok {
		name := w.expression(e.Fun).text
		w.noteCall(w.info.Uses[e.Fun.(*ast.Ident)], e.Args)
		switch name {
		case "minf", "maxf":
			name = name[:3]
		case "vec2", "vec3", "vec4":
			name = w.typeName(e, w.info.TypeOf(e))
		}
		return w.call(name, e.Args)
	}
	name, arguments := method.Sel.Name, append([]ast.Expr{method.X}, e.Args...)
	switch {
	case !strings.HasPrefix(bareName(w.info.TypeOf(method.X)), "Vec"):
		return w.call(name, arguments)
	case vectorOperators[name] != token.ILLEGAL:
		return w.binary(method.X, vectorOperators[name], e.Args[0])
	case strings.ToUpper(name) == name:
		return w.swizzle(method.X, name)
	}
	return w.call(strings.ToLower(name), arguments)
}
