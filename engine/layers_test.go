package engine_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"guardctl/engine"
)

// stages has the engine's packages in the order in which data flows. One may import only those on the lines above it.
var stages = [][]string{
	{"guardctl/internal/", "guardctl/packs", "engine/internal/wire", "engine/internal/cache"},
	{"engine/internal/lang/", "engine/internal/programs", "engine/internal/lists", "engine/internal/expr"},
	{"engine/internal/effects"},
	{"engine/internal/analyze", "engine/internal/facts", "engine/agent"},
	{"engine/internal/vocab"},
	{"engine/guard"},
	{"engine/internal/source"},
	{"engine/config"},
	{"guardctl/engine$"},
	{"engine/validate"},
	{"guardctl/cmd/", "guardctl/bench", "guardctl/examples", "guardctl/schema"},
}

// stageOf gives a package's line in stages, and the entry that it falls under.
func stageOf(t *testing.T, pkg string) (int, string) {
	for i, stage := range stages {
		for _, entry := range stage {
			if strings.Contains(pkg+"$", entry) {
				return i, entry
			}
		}
	}
	t.Fatalf("%s belongs to no stage", pkg)
	return 0, ""
}

func goList(t *testing.T, args ...string) string {
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestDataFlowsOneWay(t *testing.T) {
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "../...")) {
		names := strings.Fields(line)
		stage, entry := stageOf(t, names[0])
		for _, imported := range names[1:] {
			if !strings.HasPrefix(imported, "guardctl/") {
				continue
			}
			other, otherEntry := stageOf(t, imported)
			isPlumbing := stage == 0 || stage == len(stages)-1
			if other > stage || other == stage && otherEntry != entry && !isPlumbing {
				t.Errorf("%s imports %s", names[0], imported)
			}
		}
	}
}

func TestHeavyLibrariesStayInTheirPlace(t *testing.T) {
	for pkg, forbidden := range map[string][]string{
		"./internal/analyze": {"cel-go", "os/exec"},
		"./internal/facts":   {"cel-go"},
		"./internal/expr":    {"os/exec", "guardctl/internal/disk"},
		"../internal/paths":  {"guardctl/internal/disk"},
		"../cmd/guardctl":    {"modelcontextprotocol", "net/http", "cel-go/cel", "protodesc", "runtime/metrics"},
	} {
		deps := goList(t, "-deps", pkg)
		for _, name := range forbidden {
			if strings.Contains(deps, name) {
				t.Errorf("%s depends on %s", pkg, name)
			}
		}
	}
}

func TestTheEngineKnowsNoGuardByName(t *testing.T) {
	files := goList(t, "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`, "./...", "../internal/...")
	guards := engine.BuiltinGuards()
	for file := range strings.Lines(files) {
		source, err := os.ReadFile(strings.TrimSpace(file))
		if err != nil {
			t.Fatal(err)
		}
		for _, g := range guards {
			if strings.Contains(string(source), `"`+g.ID+`"`) {
				t.Errorf("%s names %s", file, g.ID)
			}
		}
	}
}
