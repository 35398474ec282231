package programs

import (
	"maps"
	"reflect"
	"slices"

	"guardctl/engine/internal/wire"
)

// Encode gives the form that Decode reads.
func (p *Program) Encode() []byte {
	w := &wire.Writer{}
	writeFields(w, p)
	wire.WriteList(w, p.Does, func(rule Rule) { writeFields(w, &rule) })
	return w.Data
}

// Decode reads what Encode wrote.
func Decode(data []byte) *Program {
	r, p := &wire.Reader{Data: string(data)}, &Program{}
	readFields(r, p)
	p.Does = wire.ReadList(r, func() (rule Rule) {
		readFields(r, &rule)
		return rule
	})
	return p
}

func (p *Program) clone() *Program { return Decode(p.Encode()) }

func writeFields(w *wire.Writer, of any) {
	for _, field := range exported(of) {
		switch field := field.(type) {
		case *string:
			w.Text(*field)
		case *bool:
			w.Flag(*field)
		case *int:
			w.Number(uint64(*field))
		case *map[string]string:
			wire.WriteList(w, slices.Sorted(maps.Keys(*field)), func(key string) {
				w.Text(key)
				w.Text((*field)[key])
			})
		}
	}
}

func readFields(r *wire.Reader, into any) {
	for _, field := range exported(into) {
		switch field := field.(type) {
		case *string:
			*field = r.Text()
		case *bool:
			*field = r.Flag()
		case *int:
			*field = int(r.Number())
		case *map[string]string:
			*field = map[string]string{}
			for range r.Number() {
				key := r.Text()
				(*field)[key] = r.Text()
			}
		}
	}
}

// exported gives pointers to a struct's exported fields.
func exported(pointer any) []any {
	value := reflect.ValueOf(pointer).Elem()
	fields := make([]any, 0, value.NumField())
	for i := range value.NumField() {
		if field := value.Field(i); field.CanSet() {
			fields = append(fields, field.Addr().Interface())
		}
	}
	return fields
}
