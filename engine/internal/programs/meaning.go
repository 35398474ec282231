package programs

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Meaning spells out all that the description says. Trust records hold its digest, so unlike Encode it names only
// the fields that are set, and stays the same when a release adds one.
func (p *Program) Meaning() string {
	lines := []string{fmt.Sprintf("%q %q %q", p.Name, strings.Fields(p.Typed), p.Replaces), setFields(p)}
	for i := range p.Does {
		lines = append(lines, setFields(&p.Does[i]))
	}
	return strings.Join(lines, "\n")
}

func setFields(pointer any) string {
	var set []string
	for field, value := range reflect.ValueOf(pointer).Elem().Fields() {
		isEmpty := value.IsZero() || value.Kind() == reflect.Map && value.Len() == 0
		if name := field.Tag.Get("yaml"); name != "" && !isEmpty {
			set = append(set, fmt.Sprintf("%s=%#v", name, value))
		}
	}
	slices.Sort(set)
	return strings.Join(set, " ")
}
