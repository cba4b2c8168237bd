package promises

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite "+apiFile)

const apiFile = "testdata/api.txt"

// unpromised marks a type of the programs' own packages. A name that needs one serves the commands, and is not promised.
const unpromised = "~"

func TestExportedAPI(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the whole library")
	}
	now := exportedAPI(t)
	for _, line := range now {
		if strings.Contains(line, "internal/") {
			t.Errorf("no other module can name a type in this:\n\t%s", line)
		}
	}
	now = slices.DeleteFunc(now, func(line string) bool { return strings.Contains(line, unpromised) })
	if *update && !t.Failed() {
		if err := os.WriteFile(apiFile, []byte(strings.Join(now, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	content, err := os.ReadFile(apiFile)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' || r == '\r' })
	if broken := without(promised, now); broken != "" {
		t.Errorf("a broken promise: these are removed or changed, and programs that use them would break. Put them back:%s", broken)
	}
	if added := without(now, promised); added != "" {
		t.Errorf("these are new. If they are to be kept for good, run go test ./internal/dev/promises -update:%s", added)
	}
}

// without lists the lines that others lack.
func without(lines, others []string) (text string) {
	for _, line := range lines {
		if !slices.Contains(others, line) {
			text += "\n\t" + line
		}
	}
	return text
}

// exportedAPI has a line for each name of the public packages, as the compiler knows it.
func exportedAPI(t *testing.T) (lines []string) {
	args := []string{"-export", "-json=ImportPath,Export"}
	for _, p := range ownPackages(t) {
		if p.public() {
			args = append(args, module+p.ImportPath)
		}
	}
	for _, p := range list(t, args...) {
		open := func(string) (io.ReadCloser, error) { return os.Open(p.Export) }
		compiled, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(module + p.ImportPath)
		if err != nil {
			t.Fatal(err)
		}
		d := describer{pkg: compiled}
		for _, name := range compiled.Scope().Names() {
			if token.IsExported(name) {
				d.object(compiled.Scope().Lookup(name))
			}
		}
		for _, line := range d.lines {
			lines = append(lines, "pkg "+p.ImportPath+", "+line)
		}
	}
	slices.Sort(lines)
	return lines
}

type describer struct {
	pkg   *types.Package
	lines []string
}

func (d *describer) add(format string, args ...any) {
	d.lines = append(d.lines, fmt.Sprintf(format, args...))
}

func (d *describer) object(object types.Object) {
	switch o := object.(type) {
	case *types.Const:
		d.add("const %s %s = %s", o.Name(), d.text(o.Type()), o.Val().ExactString())
	case *types.Var:
		d.add("var %s %s", o.Name(), d.text(o.Type()))
	case *types.Func:
		d.add("func %s%s", o.Name(), d.signature(o))
	case *types.TypeName:
		if o.IsAlias() {
			d.add("type %s = %s", o.Name(), d.text(types.Unalias(o.Type())))
		} else {
			d.named(o.Type())
		}
	}
}

func (d *describer) named(t types.Type) {
	name := d.text(t)
	switch u := t.Underlying().(type) {
	case *types.Interface:
		// All methods are on one line, since one more breaks every implementation.
		var methods []string
		for m := range u.Methods() {
			methods = append(methods, m.Name()+d.signature(m))
		}
		d.add("type %s interface { %s }", name, strings.Join(methods, "; "))
		return
	case *types.Struct:
		d.add("type %s struct", name)
		d.fields(name, u)
	default:
		d.add("type %s %s", name, d.text(u))
	}
	onValue := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		m, receiver := selection.Obj(), name
		if onValue.Lookup(m.Pkg(), m.Name()) == nil {
			receiver = "*" + name
		}
		if m.Exported() {
			d.add("method (%s) %s%s", receiver, m.Name(), d.signature(m))
		}
	}
}

// fields includes those that show through an unexported embedded struct, and JSON keys.
func (d *describer) fields(owner string, s *types.Struct) {
	for i := range s.NumFields() {
		field := s.Field(i)
		line := fmt.Sprintf("type %s struct, %s %s", owner, field.Name(), d.text(field.Type()))
		if field.Embedded() {
			line += ", embedded"
		}
		if key, _, _ := strings.Cut(reflect.StructTag(s.Tag(i)).Get("json"), ","); key != "" {
			line += ", json " + key
		}
		inner := field.Type().Underlying()
		if pointer, ok := inner.(*types.Pointer); ok {
			inner = pointer.Elem().Underlying()
		}
		if field.Exported() {
			d.add("%s", line)
		} else if inner, ok := inner.(*types.Struct); ok && field.Embedded() {
			d.fields(owner, inner)
		}
	}
}

func (d *describer) signature(function types.Object) string {
	return strings.TrimPrefix(d.text(function.Type()), "func")
}

// text writes a type without the names of parameters, which are no part of the promise.
func (d *describer) text(t types.Type) string {
	return types.TypeString(nameless(t), func(p *types.Package) string {
		switch {
		case p == d.pkg:
			return ""
		case isInternal(p.Path()):
			return strings.TrimPrefix(p.Path(), module)
		case strings.HasPrefix(p.Path(), module) && !slices.Contains(publicPackages, strings.TrimPrefix(p.Path(), module)):
			return unpromised
		}
		return p.Name()
	})
}

func nameless(t types.Type) types.Type {
	s, ok := t.(*types.Signature)
	if !ok || s.TypeParams() != nil {
		return t
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", nameless(v.Type())))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(s.Params()), strip(s.Results()), s.Variadic())
}
