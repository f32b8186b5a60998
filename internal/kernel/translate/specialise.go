package translate

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/hibana-go/hibana/internal/kernel/generated"
)

// specialisation is what is known about the kernel in a shader with some features.
//
// A shader calls the kernel's entry points with the records of one pool: its
// Program, its Step, View or Window, and the World. A pointer that can only be
// to the start of one of those is "fixed". The features speak of the fixed
// Program alone, and not of a sub-emitter's parent's.
type specialisation struct {
	features generated.Features
	reached  map[types.Object]bool // functions
	varying  map[types.Object]bool // pointer variables that are not fixed
}

// specialise finds what a shader with some features reaches. Writing a function
// notes its calls, so the functions are written until nothing new is noted.
func (k *source) specialise(features generated.Features) *specialisation {
	s := &specialisation{features, map[types.Object]bool{}, map[types.Object]bool{}}
	called := map[types.Object]bool{}
	for _, object := range k.info.Uses {
		called[object] = true
	}
	for _, d := range k.functions {
		if function := k.info.Defs[d.Name]; function.Exported() || !called[function] {
			s.reached[function] = true
		}
	}
	for noted := -1; noted < len(s.reached)+len(s.varying); {
		noted = len(s.reached) + len(s.varying)
		for _, d := range k.functions {
			if s.reached[k.info.Defs[d.Name]] {
				k.writer(&wgsl, s).declareFunction(d)
			}
		}
	}
	return s
}

// noteCall records that a function is reached, and which of its pointers vary.
func (w *writer) noteCall(function types.Object, arguments []ast.Expr) {
	signature, declared := function.Type().(*types.Signature)
	if !declared {
		return // it is built in
	}
	w.reached[function] = true
	for i, argument := range arguments {
		w.notePointer(signature.Params().At(i), argument)
	}
}

// notePointer records that a variable is given a value.
func (w *writer) notePointer(variable types.Object, value ast.Expr) {
	if _, pointer := variable.Type().(*types.Pointer); !pointer {
		return
	}
	if offset, fixed := w.fixedOffset(value); !fixed || offset != 0 {
		w.varying[variable] = true
	}
}

// fixedOffset is the word offset of an expression in a fixed record, if it is in one.
func (w *writer) fixedOffset(e ast.Expr) (offset int, fixed bool) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		pointer, ok := w.info.TypeOf(e).(*types.Pointer)
		return 0, ok && w.rules.uniforms[bareName(pointer)] != "" && !w.varying[w.info.Uses[e]]
	case *ast.CallExpr:
		return 0, bareName(w.info.TypeOf(e)) == "World" // there is only one
	case *ast.UnaryExpr:
		return w.fixedOffset(e.X)
	case *ast.SelectorExpr:
		offset, fixed = w.fixedOffset(e.X)
		for record, index := range w.fieldPath(e) {
			for i := range index {
				offset += words(record.Underlying().(*types.Struct).Field(i).Type())
			}
		}
	}
	return offset, fixed
}

// programField is the name of the fixed Program's field that an expression is, or "".
func (w *writer) programField(e ast.Expr) string {
	if field, ok := ast.Unparen(e).(*ast.SelectorExpr); ok && bareName(w.info.TypeOf(field.X)) == "Program" {
		if _, fixed := w.fixedOffset(field.X); fixed {
			return field.Sel.Name
		}
	}
	return ""
}

// absent is the flags that are known to be clear, and whether a field is known to be zero.
func (s *specialisation) absent(field string) (flags int32, zero bool) {
	for bit, feature := range generated.Definitions {
		if s.features>>bit&1 == 0 {
			flags, zero = flags|feature.Flags, zero || (field != "" && field == feature.Field)
		}
	}
	return flags, zero
}

// fold is an expression's value, or nil if that is not known until the shader runs.
func (w *writer) fold(e ast.Expr) constant.Value {
	if value := w.info.Types[e].Value; value != nil {
		return value
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		if _, zero := w.absent(w.programField(e)); zero {
			return constant.MakeInt64(0)
		}
	case *ast.UnaryExpr:
		if value := w.fold(e.X); value != nil && e.Op == token.NOT {
			return constant.UnaryOp(token.NOT, value, 0)
		}
	case *ast.BinaryExpr:
		return w.foldBinary(e)
	}
	return nil
}

func (w *writer) foldBinary(e *ast.BinaryExpr) constant.Value {
	x, y := w.fold(e.X), w.fold(e.Y)
	switch e.Op {
	case token.AND:
		if flags, _ := w.absent(""); y != nil && w.programField(e.X) == "Flags" {
			if mask, _ := constant.Int64Val(y); int32(mask)&^flags == 0 {
				return constant.MakeInt64(0)
			}
		}
	case token.LAND, token.LOR:
		// Nothing in the kernel has side effects, so either operand can decide.
		for _, operand := range []constant.Value{x, y} {
			if operand != nil && constant.BoolVal(operand) == (e.Op == token.LOR) {
				return operand
			}
		}
		if y != nil {
			return x
		}
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		if x != nil && y != nil {
			return constant.MakeBool(constant.Compare(x, e.Op, y))
		}
	}
	return nil
}

// simplified is an expression that does not fold, without the operands of && and
// || that do.
func (w *writer) simplified(e ast.Expr) ast.Expr {
	if logical, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && (logical.Op == token.LAND || logical.Op == token.LOR) {
		if w.fold(logical.X) != nil {
			return w.simplified(logical.Y)
		}
		if w.fold(logical.Y) != nil {
			return w.simplified(logical.X)
		}
	}
	return e
}

// dead says that a statement does nothing: it is an if that is never taken, or
// sets only variables that nothing reads.
func (w *writer) dead(statement ast.Stmt) bool {
	switch s := statement.(type) {
	case *ast.IfStmt:
		if taken := w.fold(s.Cond); taken != nil && !constant.BoolVal(taken) {
			return s.Else == nil || w.dead(s.Else)
		}
		return w.dead(s.Body) && (s.Else == nil || w.dead(s.Else))
	case *ast.BlockStmt:
		for _, inner := range s.List {
			if !w.dead(inner) {
				return false
			}
		}
		return true
	case *ast.AssignStmt:
		for _, target := range s.Lhs {
			if !w.discarded(target) {
				return false
			}
		}
		return true
	}
	return false
}

// discarded says that nothing reads what is assigned to a target. Kage refuses
// to compile a variable that is never read.
func (w *writer) discarded(target ast.Expr) bool {
	name, ok := target.(*ast.Ident)
	return ok && (name.Name == "_" || w.unread[w.info.ObjectOf(name)])
}
