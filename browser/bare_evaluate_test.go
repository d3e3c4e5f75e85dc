package browser

import (
	"testing"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

func FuzzAScriptStaysInsideItsFunction(f *testing.F) {
	for _, seed := range []string{"1 + 1", "let a = 1; a // end", "}), (1", "`a${b}`", "'use strict'", "/*! kept */", "await x", "if (a) b", "<!-- a", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		function, err := asFunction(source)
		if err != nil {
			return
		}
		// What does not parse runs nowhere.
		tree, err := js.Parse(parse.NewInputString("("+function+")"), js.Options{})
		if err != nil {
			return
		}
		group, _ := tree.List[0].(*js.ExprStmt).Value.(*js.GroupExpr)
		if len(tree.List) != 1 || group == nil {
			t.Fatalf("%q became %s", source, function)
		}
		if _, isFunction := group.X.(*js.FuncDecl); !isFunction {
			t.Errorf("%q became %s", source, function)
		}
	})
}
