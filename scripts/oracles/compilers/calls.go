// Prints the methods and method calls of a Go module as go/types sees them, in the form that references.ts reads.
// Packages from outside the module and the standard library are left empty.
package main

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

type loader struct {
	root, module string
	files        *token.FileSet
	standard     types.Importer
	packages     map[string]*types.Package
	info         *types.Info
}

func (l *loader) check(path, folder string, names []string) *types.Package {
	var files []*ast.File
	for _, name := range names {
		if file, err := parser.ParseFile(l.files, filepath.Join(folder, name), nil, 0); err == nil {
			files = append(files, file)
		}
	}
	config := types.Config{Importer: l, Error: func(error) {}, FakeImportC: true}
	checked, _ := config.Check(path, l.files, files, l.info)
	return checked
}

func (l *loader) Import(path string) (*types.Package, error) {
	if known, ok := l.packages[path]; ok {
		return known, nil
	}
	if !strings.HasPrefix(path, l.module) {
		if strings.Contains(path, ".") {
			return nil, os.ErrNotExist
		}
		return l.standard.Import(path)
	}
	folder := filepath.Join(l.root, strings.TrimPrefix(path, l.module))
	found, _ := build.ImportDir(folder, 0)
	l.packages[path] = l.check(path, folder, found.GoFiles)
	return l.packages[path], nil
}

func ownerOf(method *types.Func) *types.Named {
	receiver := method.Signature().Recv()
	if receiver == nil {
		return nil
	}
	owner := receiver.Type()
	if pointer, ok := owner.(*types.Pointer); ok {
		owner = pointer.Elem()
	}
	named, _ := owner.(*types.Named)
	return named
}

func (l *loader) idOf(method *types.Func) string {
	owner := ownerOf(method)
	if owner == nil {
		return "other"
	}
	return l.files.Position(method.Pos()).Filename + ":" + owner.Obj().Name() + "." + method.Name()
}

// For each method, the methods of interfaces through which it can be called.
func (l *loader) implemented() map[string][]string {
	var named, interfaces []*types.Named
	seen := map[*types.Named]bool{}
	// The interfaces of the standard library are among the uses only.
	for _, objects := range []map[*ast.Ident]types.Object{l.info.Defs, l.info.Uses} {
		for _, object := range objects {
			name, isType := object.(*types.TypeName)
			if !isType {
				continue
			}
			if one, ok := name.Type().(*types.Named); ok && one.TypeParams() == nil && !seen[one] {
				seen[one] = true
				named = append(named, one)
				if types.IsInterface(one) {
					interfaces = append(interfaces, one)
				}
			}
		}
	}
	result := map[string][]string{}
	for _, base := range interfaces {
		wanted := base.Underlying().(*types.Interface)
		for _, one := range named {
			if !types.Implements(one, wanted) && !types.Implements(types.NewPointer(one), wanted) {
				continue
			}
			for method := range wanted.Methods() {
				found, _, _ := types.LookupFieldOrMethod(one, true, method.Pkg(), method.Name())
				if own, ok := found.(*types.Func); ok {
					if !slices.Contains(result[l.idOf(own)], l.idOf(method)) {
						result[l.idOf(own)] = append(result[l.idOf(own)], l.idOf(method))
					}
				}
			}
		}
	}
	return result
}

func main() {
	root := os.Args[1]
	manifest, _ := os.ReadFile(filepath.Join(root, "go.mod"))
	files := token.NewFileSet()
	l := &loader{
		root: root, module: string(regexp.MustCompile(`module (\S+)`).FindSubmatch(manifest)[1]), files: files,
		standard: importer.ForCompiler(files, "source", nil), packages: map[string]*types.Package{},
		info: &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
	}
	filepath.WalkDir(root, func(folder string, entry fs.DirEntry, _ error) error {
		if found, err := build.ImportDir(folder, 0); entry.IsDir() && err == nil {
			path := l.module + strings.TrimPrefix(folder, root)
			l.Import(path)
			if len(found.TestGoFiles) > 0 {
				l.check(path, folder, append(found.GoFiles, found.TestGoFiles...))
			}
			l.check(path+"_test", folder, found.XTestGoFiles)
		}
		return nil
	})

	print := json.NewEncoder(os.Stdout).Encode
	implemented := l.implemented()
	for _, object := range l.info.Defs {
		if method, ok := object.(*types.Func); ok && ownerOf(method) != nil {
			print(map[string]any{"method": l.idOf(method), "overrides": implemented[l.idOf(method)]})
		}
	}
	for name, object := range l.info.Uses {
		if method, ok := object.(*types.Func); ok {
			place := files.Position(name.Pos())
			print(map[string]any{"path": place.Filename, "line": place.Line, "target": l.idOf(method.Origin())})
		}
	}
	for file := range files.Iterate {
		print(map[string]any{"compiled": file.Name()})
	}
}
