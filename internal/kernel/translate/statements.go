package translate

import (
	"fmt"
	"go/ast"
	"go/constant"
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

// survey finds the variables that a function changes, and returns all its locals
// and named results.
func (w *writer) survey(d *ast.FuncDecl) (locals []types.Object) {
	w.changed, w.tuples = map[types.Object]bool{}, map[ast.Stmt]int{}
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
			if variable := w.info.Defs[n]; variable != nil {
				locals = append(locals, variable)
			}
		case *ast.IncDecStmt:
			change(n.X)
		case *ast.AssignStmt:
			if len(n.Rhs) > 1 {
				refuse(n, "a parallel assignment")
			}
			for _, target := range n.Lhs {
				change(target)
			}
			if len(n.Lhs) > 1 {
				w.tuples[n] = len(w.tuples) + 1
			}
		}
		return true
	})
	for result := range w.info.Defs[d.Name].Type().(*types.Signature).Results().Variables() {
		locals = append(locals, result)
	}
	return locals
}

// declareFunction writes a function without the variables that nothing reads.
// Leaving one out can leave another unread, so it may take several drafts.
func (w *writer) declareFunction(d *ast.FuncDecl) {
	locals := w.survey(d)
	w.function, w.unread = d, map[types.Object]bool{}
	for start := *w; ; *w = start {
		known := len(w.unread)
		w.isRead = map[types.Object]bool{}
		w.draftFunction(d)
		for _, variable := range locals {
			if !w.isRead[variable] {
				w.unread[variable] = true
			}
		}
		if len(w.unread) == known {
			return
		}
	}
}

func (w *writer) draftFunction(d *ast.FuncDecl) {
	signature := w.info.Defs[d.Name].Type().(*types.Signature)
	if d.Recv != nil || signature.Results().Len() == 0 {
		refuse(d, "a method, or a function with no result")
	}
	var parameters, results, fields, locals []string
	for p := range signature.Params().Variables() {
		if w.leavesOut(p.Type()) {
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
		if !w.unread[r] {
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

// statements writes the live part of a block. It says whether that always leaves
// the block by a return, break or continue.
func (w *writer) statements(block *ast.BlockStmt) (leaves bool) {
	w.skipComments(block.Lbrace)
	for _, statement := range block.List {
		if leaves || w.dead(statement) {
			w.skipComments(statement.End())
			continue
		}
		w.from(statement.Pos())
		for len(w.comments) > 0 && w.comments[0].Pos() < statement.End() {
			if _, simple := statement.(*ast.AssignStmt); !simple && w.comments[0].Pos() > statement.Pos() {
				break
			}
			w.comment(w.comments[0])
			w.comments = w.comments[1:]
		}
		leaves = w.statement(statement)
	}
	w.from(block.Rbrace)
	return leaves
}

func (w *writer) skipComments(before token.Pos) {
	for len(w.comments) > 0 && w.comments[0].Pos() < before {
		w.comments = w.comments[1:]
	}
}

func (w *writer) statement(statement ast.Stmt) (leaves bool) {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		w.assign(s)
	case *ast.IncDecStmt:
		w.line("%s %c= 1%s", w.expression(s.X).text, s.Tok.String()[0], w.end)
	case *ast.BranchStmt:
		w.line("%s%s", s.Tok, w.end)
		return true
	case *ast.ReturnStmt:
		values := w.call("", s.Results).text
		if len(s.Results) > 1 && w.language == &wgsl {
			values = w.function.Name.Name + "Result" + values
		} else {
			values = values[1 : len(values)-1]
		}
		w.line("return %s%s", values, w.end)
		return true
	case *ast.IfStmt:
		return w.branch(s)
	case *ast.ForStmt:
		w.loop(s)
	default:
		refuse(s, "this statement")
	}
	return false
}

func (w *writer) assign(s *ast.AssignStmt) {
	value, operator := w.expression(s.Rhs[0]).text, s.Tok.String()
	if s.Tok != token.DEFINE && s.Tok != token.ASSIGN {
		value, operator = w.binary(s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, s.Rhs[0]).text, "="
	}
	targets := make([]string, len(s.Lhs))
	declares := false
	for i, target := range s.Lhs {
		name, whole := target.(*ast.Ident)
		switch {
		case w.discarded(target):
			targets[i] = "_"
		case whole:
			targets[i], declares = identifier(name.Name), declares || w.info.Defs[name] != nil
			w.notePointer(w.info.ObjectOf(name), s.Rhs[0])
		default:
			targets[i] = w.expression(target).text
		}
	}
	if w.language == &kage {
		if !declares {
			operator = "="
		}
		w.line("%s %s %s", strings.Join(targets, ", "), operator, value)
		return
	}
	several, _ := w.info.TypeOf(s.Rhs[0]).(*types.Tuple)
	if several != nil {
		w.line("let result%d = %s;", w.tuples[s], value)
	}
	for i, target := range s.Lhs {
		if targets[i] == "_" {
			continue
		}
		if several != nil {
			value = fmt.Sprintf("result%d.%s", w.tuples[s], identifier(several.At(i).Name()))
		}
		keyword := ""
		if name, ok := target.(*ast.Ident); ok && w.info.Defs[name] != nil {
			if keyword = "let "; w.changed[w.info.Defs[name]] {
				keyword = "var "
			}
		}
		w.line("%s%s = %s;", keyword, targets[i], value)
	}
}

func (w *writer) branch(s *ast.IfStmt) (leaves bool) {
	otherwise, plain := s.Else.(*ast.BlockStmt)
	if s.Init != nil || (s.Else != nil && !plain) {
		refuse(s, "an if with a statement, or an else if")
	}
	if known := w.fold(s.Cond); known != nil {
		taken := otherwise
		if constant.BoolVal(known) {
			taken = s.Body
		}
		w.line("{") // the branch's variables keep their own scope
		w.depth++
		leaves = w.statements(taken)
		w.close()
		w.skipComments(s.End())
		return leaves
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
	return false
}

// kageLoopLimit stands for the end of a Kage loop, which must be a constant.
const kageLoopLimit = 1 << 16

func (w *writer) loop(s *ast.ForStmt) {
	start, _ := s.Init.(*ast.AssignStmt)
	test, _ := s.Cond.(*ast.BinaryExpr)
	if next, _ := s.Post.(*ast.IncDecStmt); start == nil || test == nil || test.Op != token.LSS || next == nil || next.Tok != token.INC {
		refuse(s, "a loop that is not for i := a; i < b; i++")
	}
	counter, first, condition := identifier(start.Lhs[0].(*ast.Ident).Name), w.expression(start.Rhs[0]).text, w.expression(test).text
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
