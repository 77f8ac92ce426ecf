"""Prints the functions and calls of the files named on the command line, one a line, with tabs between the fields."""
import ast
import sys

for path in sys.argv[1:]:
    with open(path, "rb") as file:
        try:
            tree = ast.parse(file.read())
        except SyntaxError:
            continue
    for node in ast.walk(tree):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            print("function", node.name, path, node.lineno, node.end_lineno, sep="\t")
        elif isinstance(node, ast.Call):
            name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
            if name:
                print("call", name, path, node.func.end_lineno, node.func.end_lineno, sep="\t")
