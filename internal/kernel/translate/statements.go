package translate

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

func (w *writer) parameter(name, typeName string) string {
	if w.language == &wgsl {
		return name + ": " + typeName
	}
	return name + " " + typeName
}

func (w *writer) open(name string, parameters []string, result string) {
	if w.language == &wgsl {
		w.line("fn %s(%s) -> %s {", name, strings.Join(parameters, ", "), result)
	} else {
		w.line("func %s(%s) %s {", name, strings.Join(parameters, ", "), result)
	}
	w.depth++
}

func (w *writer) close() {
	w.depth--
	w.line("}")
}

// survey finds the variables that a function mentions, and those it changes.
func (w *writer) survey(d *ast.FuncDecl) (mentioned map[types.Object]bool) {
	mentioned, w.changed = map[types.Object]bool{}, map[types.Object]bool{}
	change := func(target ast.Expr) {
		if component, ok := target.(*ast.SelectorExpr); ok {
			target = component.X
		}
		name, ok := target.(*ast.Ident)
		if _, pointer := w.info.TypeOf(target).(*types.Pointer); !ok || (pointer && w.info.Defs[name] == nil) {
			refuse(target, "a write to a table")
		}
		w.changed[w.info.Uses[name]] = true
	}
	ast.Inspect(d.Body, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Ident:
			mentioned[w.info.Uses[n]] = true
		case *ast.IncDecStmt:
			change(n.X)
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				change(target)
			}
		}
		return true
	})
	return mentioned
}

func (w *writer) declareFunction(d *ast.FuncDecl) {
	signature, mentioned := w.info.Defs[d.Name].Type().(*types.Signature), w.survey(d)
	if d.Recv != nil || signature.Results().Len() == 0 {
		refuse(d, "a method, or a function with no result")
	}
	w.function, w.results = d, 0
	var parameters, results, fields, locals []string
	for p := range signature.Params().Variables() {
		if bareName(p.Type()) == "Memory" {
			continue
		}
		name := identifier(p.Name())
		if w.language == &wgsl && w.changed[p] {
			locals = append(locals, fmt.Sprintf("var %s = %sIn;", name, p.Name()))
			name = p.Name() + "In"
		}
		parameters = append(parameters, w.parameter(name, w.typeName(d, p.Type())))
	}
	for r := range signature.Results().Variables() {
		field := w.parameter(identifier(r.Name()), w.typeName(d, r.Type()))
		results, fields = append(results, w.typeName(d, r.Type())), append(fields, field)
		if mentioned[r] {
			if w.language == &wgsl {
				// The native compiler leaves a variable with no value undefined.
				field += " = " + w.typeName(d, r.Type()) + "()"
			}
			locals = append(locals, "var "+field+w.end)
		}
	}
	result := results[0]
	if len(results) > 1 {
		if result = "(" + strings.Join(results, ", ") + ")"; w.language == &wgsl {
			result = d.Name.Name + "Result"
			w.line("struct %s { %s }", result, strings.Join(fields, ", "))
		}
	}
	w.open(identifier(d.Name.Name), parameters, result)
	for _, local := range locals {
		w.line("%s", local)
	}
	w.statements(d.Body)
	w.close()
}

func (w *writer) statements(block *ast.BlockStmt) {
	for _, statement := range block.List {
		for len(w.comments) > 0 && w.comments[0].Pos() < statement.End() {
			if _, simple := statement.(*ast.AssignStmt); !simple && w.comments[0].Pos() > statement.Pos() {
				break
			}
			w.comment(w.comments[0])
			w.comments = w.comments[1:]
		}
		w.statement(statement)
	}
}

func (w *writer) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		w.assign(s)
	case *ast.IncDecStmt:
		w.line("%s %c= 1%s", w.expression(s.X).text, s.Tok.String()[0], w.end)
	case *ast.BranchStmt:
		w.line("%s%s", s.Tok, w.end)
	case *ast.ReturnStmt:
		values := w.call("", s.Results).text
		if len(s.Results) > 1 && w.language == &wgsl {
			values = w.function.Name.Name + "Result" + values
		} else {
			values = values[1 : len(values)-1]
		}
		w.line("return %s%s", values, w.end)
	case *ast.IfStmt:
		w.branch(s)
	case *ast.ForStmt:
		w.loop(s)
	default:
		refuse(s, "this statement")
	}
}

func (w *writer) assign(s *ast.AssignStmt) {
	if len(s.Rhs) > 1 {
		refuse(s, "a parallel assignment")
	}
	value, operator := w.expression(s.Rhs[0]).text, s.Tok.String()
	if s.Tok != token.DEFINE && s.Tok != token.ASSIGN {
		value, operator = w.binary(s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, s.Rhs[0]).text, "="
	}
	if w.language == &kage {
		targets := w.call("", s.Lhs).text
		w.line("%s %s %s", targets[1:len(targets)-1], operator, value)
		return
	}
	several, _ := w.info.TypeOf(s.Rhs[0]).(*types.Tuple)
	if several != nil {
		w.results++
		w.line("let result%d = %s;", w.results, value)
	}
	for i, target := range s.Lhs {
		if name, ok := target.(*ast.Ident); ok && name.Name == "_" {
			continue
		}
		if several != nil {
			value = fmt.Sprintf("result%d.%s", w.results, identifier(several.At(i).Name()))
		}
		keyword := ""
		if name, ok := target.(*ast.Ident); ok && w.info.Defs[name] != nil {
			if keyword = "let "; w.changed[w.info.Defs[name]] {
				keyword = "var "
			}
		}
		w.line("%s%s = %s;", keyword, w.expression(target).text, value)
	}
}

func (w *writer) branch(s *ast.IfStmt) {
	otherwise, plain := s.Else.(*ast.BlockStmt)
	if s.Init != nil || (s.Else != nil && !plain) {
		refuse(s, "an if with a statement, or an else if")
	}
	w.line("if %s {", w.expression(s.Cond).text)
	w.depth++
	w.statements(s.Body)
	if plain {
		w.depth--
		w.line("} else {")
		w.depth++
		w.statements(otherwise)
	}
	w.close()
}

// kageLoopLimit stands for the end of a Kage loop, which must be a constant.
const kageLoopLimit = 1 << 16

func (w *writer) loop(s *ast.ForStmt) {
	start, _ := s.Init.(*ast.AssignStmt)
	test, _ := s.Cond.(*ast.BinaryExpr)
	if next, _ := s.Post.(*ast.IncDecStmt); start == nil || test == nil || test.Op != token.LSS || next == nil || next.Tok != token.INC {
		refuse(s, "a loop that is not for i := a; i < b; i++")
	}
	counter, first, condition := w.expression(start.Lhs[0]).text, w.expression(start.Rhs[0]).text, w.expression(test).text
	fixedStart := w.info.Types[start.Rhs[0]].Value != nil
	switch {
	case w.language == &wgsl:
		w.line("for (var %s = %s; %s; %[1]s += 1) {", counter, first, condition)
	case fixedStart && w.info.Types[test.Y].Value != nil:
		w.line("for %s := %s; %s; %[1]s++ {", counter, first, condition)
	default:
		w.line("%sFirst := %s", counter, first)
		w.line("for %sCount := 0; %[1]sCount < %d; %[1]sCount++ {", counter, kageLoopLimit)
		w.line("\t%s := %[1]sFirst + %[1]sCount", counter)
		w.line("\tif !(%s) {", condition)
		w.line("\t\tbreak")
		w.line("\t}")
	}
	w.depth++
	w.statements(s.Body)
	w.close()
}
