package vocab

import (
	"encoding/json"
	"strings"
	"sync"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/pelletier/go-toml/v2"
	"gopkg.in/yaml.v3"

	"guardctl/engine/internal/expr"
)

func declareFormats() {
	g := functions
	format := func(name, example string, unmarshal func([]byte, any) error) {
		doc := "A " + strings.ToUpper(name) + " text's value, or an empty map when it does not parse."
		d := &decoder{unmarshal: unmarshal, recent: map[string]any{}}
		g.Method(name, text, types.DynType, doc, example, func(_ any, source ref.Val) any {
			return d.decode(expr.Str(source))
		})
	}
	format("json", `has(json(file.after).scripts)`, json.Unmarshal)
	format("yaml", `has(yaml(cmd.file("compose.yaml").text).volumes)`, yaml.Unmarshal)
	format("toml", `has(toml(file.after).features)`, toml.Unmarshal)
}

// decoder remembers the last few texts, since guards and their definitions ask about one file many times.
type decoder struct {
	unmarshal func([]byte, any) error
	mu        sync.Mutex
	recent    map[string]any
}

func (d *decoder) decode(source string) (value any) {
	const few = 8
	d.mu.Lock()
	defer d.mu.Unlock()
	if known, ok := d.recent[source]; ok {
		return known
	}
	if d.unmarshal([]byte(source), &value) != nil || value == nil {
		value = map[string]any{}
	}
	if len(d.recent) == few {
		clear(d.recent)
	}
	d.recent[source] = value
	return value
}
