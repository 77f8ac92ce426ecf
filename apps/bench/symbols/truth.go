// Prints the functions and calls of the files named after "--", one a line, with tabs between the fields.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
)

func main() {
	for _, path := range os.Args[2:] {
		files := token.NewFileSet()
		tree, err := parser.ParseFile(files, path, nil, 0)
		if err != nil {
			continue
		}
		report := func(kind, name string, from, to token.Pos) {
			fmt.Printf("%s\t%s\t%s\t%d\t%d\n", kind, name, path, files.Position(from).Line, files.Position(to).Line)
		}
		ast.Inspect(tree, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				report("function", node.Name.Name, node.Pos(), node.End())
			case *ast.CallExpr:
				switch callee := node.Fun.(type) {
				case *ast.Ident:
					report("call", callee.Name, callee.Pos(), callee.Pos())
				case *ast.SelectorExpr:
					report("call", callee.Sel.Name, callee.Sel.Pos(), callee.Sel.Pos())
				}
			}
			return true
		})
	}
}
