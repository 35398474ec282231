package expr

import (
	"cmp"
	"errors"
	"math"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"guardctl/engine/internal/wire"
)

// An expression is stored as its tree in prefix order.

type codeWriter struct {
	wire.Writer
	err error
}

func encode(tree ast.Expr) (*Expr, error) {
	w := &codeWriter{}
	w.node(tree)
	return &Expr{Code: w.Data}, w.err
}

// node writes every kind in one shape: a name, a number and the children.
func (w *codeWriter) node(e ast.Expr) {
	var name string
	var number uint64
	var children []ast.Expr
	flag := map[bool]uint64{true: 1}
	switch e.Kind() {
	case ast.IdentKind:
		name = e.AsIdent()
	case ast.SelectKind:
		field := e.AsSelect()
		name, number, children = field.FieldName(), flag[field.IsTestOnly()], []ast.Expr{field.Operand()}
	case ast.CallKind:
		call := e.AsCall()
		if name, children = call.FunctionName(), call.Args(); call.IsMemberFunction() {
			number, children = 1, append([]ast.Expr{call.Target()}, children...)
		}
	case ast.ListKind:
		children = e.AsList().Elements()
	case ast.MapKind:
		for _, entry := range e.AsMap().Entries() {
			children = append(children, entry.AsMapEntry().Key(), entry.AsMapEntry().Value())
		}
	case ast.ComprehensionKind:
		c := e.AsComprehension()
		name, number = c.IterVar()+c.AccuVar(), uint64(len(c.IterVar()))
		children = []ast.Expr{c.IterRange(), c.AccuInit(), c.LoopCondition(), c.LoopStep(), c.Result()}
	case ast.LiteralKind:
		name, number = literalCode(e.AsLiteral())
	default:
		w.err = errors.New("objects cannot be constructed in a guard")
	}
	w.Number(uint64(e.Kind()))
	w.Text(name)
	w.Number(number)
	wire.WriteList(&w.Writer, children, w.node)
}

// literalCode gives a letter for the type, followed by any text, and the value of a number.
func literalCode(value ref.Val) (string, uint64) {
	switch v := value.(type) {
	case types.String:
		return "s" + string(v), 0
	case types.Bytes:
		return "y" + string(v), 0
	case types.Int:
		return "i", uint64(v)
	case types.Uint:
		return "u", uint64(v)
	case types.Double:
		return "d", math.Float64bits(float64(v))
	case types.Bool:
		return map[types.Bool]string{true: "t", false: "f"}[v], 0
	}
	return "n", 0
}

func literalValue(name string, number uint64) ref.Val {
	switch name[0] {
	case 's':
		return types.String(name[1:])
	case 'y':
		return types.Bytes(name[1:])
	case 'i':
		return types.Int(number)
	case 'u':
		return types.Uint(number)
	case 'd':
		return types.Double(math.Float64frombits(number))
	case 't', 'f':
		return types.Bool(name[0] == 't')
	}
	return types.NullValue
}

type codeReader struct {
	ast.ExprFactory
	wire.Reader
	// names has each plain name. With those, CEL need not try a.b as one name before it reads a.
	names map[int64]*ast.ReferenceInfo
	// paths, if it is set, is given each a.b, which is then wrapped in a call, so that a trace can see it being read.
	paths map[int64]string
	id    int64
}

func decode(code []byte, paths map[int64]string) *ast.AST {
	r := &codeReader{ast.NewExprFactory(), wire.Reader{Data: string(code)}, map[int64]*ast.ReferenceInfo{}, paths, 0}
	return ast.NewCheckedAST(ast.NewAST(r.node(), nil), nil, r.names)
}

func (r *codeReader) traced(field, of ast.Expr, name string) ast.Expr {
	path := cmp.Or(of.AsIdent(), r.paths[of.ID()])
	if r.paths == nil || path == "" {
		return field
	}
	r.id++
	r.paths[r.id] = path + "." + name
	return r.NewCall(r.id, overloads.TypeConvertDyn, field)
}

func (r *codeReader) node() ast.Expr {
	kind, name, number := ast.ExprKind(r.Number()), r.Text(), r.Number()
	c := wire.ReadList(&r.Reader, r.node)
	r.id++
	switch {
	case kind == ast.IdentKind:
		r.names[r.id] = ast.NewIdentReference(name, nil)
		return r.NewIdent(r.id, name)
	case kind == ast.SelectKind && number == 1:
		return r.traced(r.NewPresenceTest(r.id, c[0], name), c[0], name)
	case kind == ast.SelectKind:
		return r.traced(r.NewSelect(r.id, c[0], name), c[0], name)
	case kind == ast.CallKind && number == 1:
		return r.NewMemberCall(r.id, name, c[0], c[1:]...)
	case kind == ast.CallKind:
		return r.NewCall(r.id, name, c...)
	case kind == ast.ListKind:
		return r.NewList(r.id, c, nil)
	case kind == ast.MapKind:
		var entries []ast.EntryExpr
		for i := 0; i < len(c); i += 2 {
			entries = append(entries, r.NewMapEntry(r.id, c[i], c[i+1], false))
		}
		return r.NewMap(r.id, entries)
	case kind == ast.ComprehensionKind:
		return r.NewComprehension(r.id, c[0], name[:number], name[number:], c[1], c[2], c[3], c[4])
	}
	return r.NewLiteral(r.id, literalValue(name, number))
}
