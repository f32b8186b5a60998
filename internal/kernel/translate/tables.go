package translate

import (
	"fmt"
	"go/ast"
	"go/types"
	"iter"
	"maps"
	"slices"
	"strings"
)

func (w *writer) tableOf(record types.Type) string {
	if table := w.rules.kageTables[bareName(record)]; table != "" && w.language == &kage {
		return table
	}
	return w.rules.tables[bareName(record)]
}

// words is a type's size. A slice is the variable part of a table, and has none.
func words(t types.Type) (size int) {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return 1
	case *types.Array:
		return int(u.Len()) * words(u.Elem())
	case *types.Struct:
		for field := range u.Fields() {
			size += words(field.Type())
		}
	}
	return size
}

// offsetName is the constant for a record's field, or for its size.
func (w *writer) offsetName(record types.Type, field string) string {
	if w.rules.prefix != "" {
		return w.rules.prefix + bareName(record) + strings.ToUpper(field[:1]) + field[1:]
	}
	return strings.ToLower(bareName(record)) + field
}

func (w *writer) offsets(record types.Type) {
	offset := 0
	for field := range record.Underlying().(*types.Struct).Fields() {
		if size := words(field.Type()); size > 0 {
			w.constant(w.offsetName(record, field.Name()), w.types["int32"], fmt.Sprint(offset))
			offset += size
		}
	}
	w.constant(w.offsetName(record, "Words"), w.types["int32"], fmt.Sprint(offset))
}

// tableReaders writes the vector readers in terms of a backend's scalar ones.
func (w *writer) tableReaders() {
	names := slices.Collect(maps.Values(w.rules.tables))
	if w.language == &kage {
		names = slices.AppendSeq(names, maps.Values(w.rules.kageTables))
	}
	slices.Sort(names)
	for _, table := range slices.Compact(names) {
		components := table + "Float(at)"
		for size := 2; size <= 4; size++ {
			components += fmt.Sprintf(", %sFloat(at + %d)", table, size-1)
			vector := fmt.Sprint("Vec", size)
			w.line("")
			w.open(table+vector, []string{w.parameter("at", w.types["int32"])}, w.types[vector])
			w.line("return %s(%s)%s", w.types[vector], components, w.end)
			w.close()
		}
	}
}

// address is the table and the word offset of an expression that is in one.
func (w *writer) address(e ast.Expr) (table, offset string) {
	if pointer, ok := w.info.TypeOf(e).(*types.Pointer); ok {
		return w.tableOf(pointer), w.expression(e).text
	}
	switch e := e.(type) {
	case *ast.IndexExpr:
		if table, offset = w.address(e.X); table != "" {
			element := w.info.TypeOf(e)
			size := fmt.Sprint(words(element))
			if w.tableOf(element) != "" {
				table, size = w.tableOf(element), w.offsetName(element, "Words")
			}
			offset += " + " + w.expression(e.Index).within(product, false) + " * " + size
		}
	case *ast.SelectorExpr:
		table, offset = w.address(e.X)
		for record, index := range w.fieldPath(e) {
			if w.rules.tables[bareName(record)] != "" {
				offset += " + " + w.offsetName(record, record.Underlying().(*types.Struct).Field(index).Name())
			} else if index > 0 {
				offset += fmt.Sprint(" + ", index) // a vector's component
			}
		}
	}
	return table, offset
}

// fieldPath yields each struct that a selector goes through, embedded ones
// included, with the index of the field that it takes.
func (w *writer) fieldPath(e *ast.SelectorExpr) iter.Seq2[types.Type, int] {
	return func(yield func(types.Type, int) bool) {
		record := w.info.TypeOf(e.X)
		if pointer, ok := record.(*types.Pointer); ok {
			record = pointer.Elem()
		}
		for _, index := range w.info.Selections[e].Index() {
			if !yield(record, index) {
				return
			}
			record = record.Underlying().(*types.Struct).Field(index).Type()
		}
	}
}

// valueKind is the end of the name of the reader for a value in a table.
func (w *writer) valueKind(e ast.Expr) string {
	switch name := bareName(w.info.TypeOf(e)); name {
	case "float32":
		return "Float"
	case "int32":
		return "Int"
	case "Vec2", "Vec3", "Vec4":
		return name
	}
	refuse(e, "a copy of a record")
	return ""
}

// read is the call that reads a value from a table.
func (w *writer) read(e ast.Expr, table, offset string) string {
	return table + w.valueKind(e) + "(" + offset + ")"
}

// uniform is the Kage for a value at a word offset of a fixed record. A driver
// would find the same from the readers, but only after inlining everything,
// which takes NVIDIA's five seconds.
func (w *writer) uniform(e *ast.SelectorExpr, offset int) string {
	var record *ast.Ident
	ast.Inspect(e, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && record == nil {
			record = name
		}
		return record == nil
	})
	word := func(kind string, at int) string {
		return fmt.Sprintf("%s%ss[%d].%c", w.rules.uniforms[bareName(w.info.TypeOf(record))], kind, at/4, "xyzw"[at%4])
	}
	kind := w.valueKind(e)
	if kind == "Float" || kind == "Int" {
		return word(kind, offset)
	}
	components := make([]string, words(w.info.TypeOf(e)))
	for i := range components {
		components[i] = word("Float", offset+i)
	}
	return w.types[kind] + "(" + strings.Join(components, ", ") + ")"
}
