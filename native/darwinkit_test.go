package native

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

type listedPackage struct {
	ImportPath, Dir   string
	GoFiles, CgoFiles []string
	ImportMap         map[string]string
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// Compiling the variant takes Xcode. Its types can be checked anywhere.
func TestDarwinkitVariantTypeChecks(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-e", "-deps", "-tags", "darwinkit", "-json=ImportPath,Dir,GoFiles,CgoFiles,ImportMap", ".")
	list.Env = append(os.Environ(), "GOOS=darwin", "GOARCH=arm64", "CGO_ENABLED=1")
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}

	files, checked := token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}
	var pkg listedPackage
	for decoder := jsontext.NewDecoder(bytes.NewReader(output)); decoder.PeekKind() != 0; {
		pkg = listedPackage{}
		if err := json.UnmarshalDecode(decoder, &pkg); err != nil {
			t.Fatal(err)
		}
		if pkg.ImportPath == "unsafe" {
			continue
		}
		var syntax []*ast.File
		for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
			file, err := parser.ParseFile(files, filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			syntax = append(syntax, file)
		}
		ours := pkg.ImportPath == "abrowse/native"
		config := types.Config{
			FakeImportC:      true,
			IgnoreFuncBodies: !ours,
			Importer:         importerFunc(func(path string) (*types.Package, error) { return checked[cmp.Or(pkg.ImportMap[path], path)], nil }),
			Error: func(err error) {
				if ours { // Dependencies have errors wherever they use a C type.
					t.Error(err)
				}
			},
		}
		checked[pkg.ImportPath], _ = config.Check(pkg.ImportPath, files, syntax, nil)
	}
	if !slices.Contains(pkg.GoFiles, "workspace_darwinkit.go") {
		t.Fatalf("the variant was not among %v", pkg.GoFiles)
	}
}
