package engine_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/cel-go/common/types"

	"guardctl/engine"
	"guardctl/engine/guard"
	"guardctl/engine/internal/vocab"
)

var update = flag.Bool("update", false, "rewrite the generated pages")

const notice = "<!-- Generated: run `go test ./engine -run Generated -update`. -->\n"

func TestGeneratedPagesAreCurrent(t *testing.T) {
	for name, want := range map[string]string{"guards.md": guardsPage(), "vocabulary.md": vocabularyPage(t)} {
		if *update {
			if err := os.WriteFile("../docs/"+name, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile("../docs/" + name); string(got) != want {
			t.Errorf("docs/%s is out of date; run `go test ./engine -run Generated -update`", name)
		}
	}
}

func code(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if strings.Contains(text, "`") {
		return "`` " + text + " ``"
	}
	return "`" + text + "`"
}

func row(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func guardsPage() string {
	page, pack := notice+"# Built-in guards\n\nEach guard's file has all of its examples, with the repository state that they need.\n", ""
	first := func(verdict string, examples []guard.Example) string {
		if len(examples) == 0 {
			return ""
		}
		var shown []string
		for _, example := range examples[:min(len(examples), 3)] {
			shown = append(shown, code(example.String()))
		}
		return "- " + verdict + ": " + strings.Join(shown, ", ") + "\n"
	}
	for _, g := range engine.BuiltinGuards() {
		if name, _, _ := strings.Cut(g.ID, "/"); name != pack {
			pack, page = name, page+"\n## "+name+map[bool]string{true: " (off by default)"}[g.Mode == guard.Off]+"\n"
		}
		page += fmt.Sprintf("\n### [%s](../%s)\n\n**%s.** %s", g.ID, g.Path, g.Title, g.Prevents)
		for _, incident := range g.Incidents {
			page += " [(report)](" + incident + ")"
		}
		page += "\n\n" + first("Denies", g.Blocked) + first("Keeps a copy", g.Kept) + first("Passes", g.Allowed)
	}
	return page
}

func vocabularyPage(t *testing.T) string {
	shared := engine.BuiltinLists()
	checked := func(example string) string {
		if _, mistakes := vocab.NewCompiler(shared, true, true).Condition(example); len(mistakes) > 0 {
			t.Errorf("the example %s does not compile: %v", example, mistakes)
		}
		return code(example)
	}
	const heading = "| Name | Type | Meaning | Example |\n|---|---|---|---|\n"
	page := notice + "# Vocabulary\n\nThe names that `match`, `let`, `{{ }}` and a config's `except` can use. CEL's own operators and macros work too\n" +
		"(`in`, `size`, `has`, `exists`, `all`, `filter`, `map`, `contains`, `startsWith`, `endsWith`, `matches`), as do `split`, `join`,\n" +
		"`replace`, `trim`, `substring`, `indexOf`, `lowerAscii` and `upperAscii`. A part of a word that cannot be known reads as it\n" +
		"was written, such as `$BRANCH`. A question that git leaves unanswered is an error.\n\n## Variables\n\n" + heading
	for _, v := range vocab.Variables() {
		page += row(code(v.Name), v.Type.String(), v.Doc, checked(v.Example))
	}
	section := new(types.Type)
	for _, entry := range vocab.Language().Entries {
		if entry.Receiver != section {
			title := "Functions"
			if section = entry.Receiver; section != nil {
				title = section.String()
			}
			page += "\n## " + title + "\n\n" + heading
		}
		name := entry.Name
		if entry.Param != nil {
			name += "(" + entry.Param.String() + ")"
		}
		page += row(code(name), entry.Result.String(), entry.Doc, checked(entry.Example))
	}
	page += "\n## Lists\n\nUse one as `lists.name`, or as `$name` in a selector. The items are in each [pack](../packs)'s `_lists.yaml`.\n" +
		"In a project's config, adding to a list that excuses calls needs trust.\n\n| Name | Excuses | Meaning | Example item |\n|---|---|---|---|\n"
	for _, name := range shared.Names() {
		list := shared.Definitions[name]
		page += row(code(name), map[bool]string{true: "yes"}[list.Excuses], list.Doc,
			code(shared.Get(name)[len(list.Items)/3]))
	}
	page += "\n## Definitions\n\nThe packs share these, and any guard can call them. Each is in a `_definitions.yaml`.\n\n" +
		"| Name | Meaning |\n|---|---|\n"
	for _, name := range slices.Sorted(maps.Keys(shared.Functions())) {
		function := shared.Functions()[name]
		page += row(code(name+"("+strings.Join(function.Params, ", ")+")"), function.Doc)
	}
	for _, problem := range vocab.CheckDefinitions(shared) {
		t.Error(problem)
	}
	return page
}
