package translate

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"
)

// tables says which table each record is in. A backend defines, for each table,
// the readers <table>Float and <table>Int, which take a word offset.
var tables = map[string]string{
	"Program": "program",
	"Window":  "frame", "Run": "frame", "Step": "frame", "View": "frame", "Staged": "frame", "Slot": "frame", "Traits": "frame",
	"World": "world", "Spot": "world", "Edge": "world",
}

// kageTables takes out of those the records that Kage keeps in images. It has
// the rest in uniforms, and a reader that served both would be slow.
var kageTables = map[string]string{"Staged": "staged", "Slot": "staged", "Traits": "staged", "Spot": "scenery", "Edge": "scenery"}

func (w *writer) tableOf(record types.Type) string {
	if table := kageTables[bareName(record)]; table != "" && w.language == &kage {
		return table
	}
	return tables[bareName(record)]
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
func offsetName(record types.Type, field string) string {
	return strings.ToLower(bareName(record)) + field
}

func (w *writer) offsets(record types.Type) {
	offset := 0
	for field := range record.Underlying().(*types.Struct).Fields() {
		if size := words(field.Type()); size > 0 {
			w.constant(offsetName(record, field.Name()), w.types["int32"], fmt.Sprint(offset))
			offset += size
		}
	}
	w.constant(offsetName(record, "Words"), w.types["int32"], fmt.Sprint(offset))
}

// tableReaders writes the vector readers in terms of a backend's scalar ones.
func (w *writer) tableReaders() {
	names := []string{"program", "frame", "world"}
	if w.language == &kage {
		names = append(names, "staged", "scenery")
	}
	for _, table := range names {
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
			offset += " + " + w.expression(e.Index).within(product, false) + " * " + offsetName(w.info.TypeOf(e), "Words")
			table = w.tableOf(w.info.TypeOf(e))
		}
	case *ast.SelectorExpr:
		table, offset = w.address(e.X)
		record := w.info.TypeOf(e.X)
		for _, index := range w.info.Selections[e].Index() {
			if pointer, ok := record.(*types.Pointer); ok {
				record = pointer.Elem()
			}
			field := record.Underlying().(*types.Struct).Field(index)
			if tables[bareName(record)] != "" {
				offset += " + " + offsetName(record, field.Name())
			} else if index > 0 {
				offset += fmt.Sprint(" + ", index) // a vector's component
			}
			record = field.Type()
		}
	}
	return table, offset
}

// read is the call that reads a value from a table.
func (w *writer) read(e ast.Expr, table, offset string) string {
	reader := bareName(w.info.TypeOf(e))
	switch reader {
	case "float32":
		reader = "Float"
	case "int32":
		reader = "Int"
	case "Vec2", "Vec3", "Vec4":
	default:
		refuse(e, "a copy of a record")
	}
	return table + reader + "(" + offset + ")"
}
