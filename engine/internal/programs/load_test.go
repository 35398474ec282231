package programs

import (
	"strings"
	"testing"

	"guardctl/internal/yamlfile"
)

func read(t testing.TB, text string) (map[string]*Program, []yamlfile.Problem) {
	return Read([]*yamlfile.File{yamlfile.Parse("acme.yaml", text)}, load(t))
}

func TestAMistakeIsPlacedAndSpoilsOneDescription(t *testing.T) {
	for text, want := range map[string]string{
		"a: {flgs: -f}":                                   `2:5: unknown field "flgs" in a description; did you mean "flags"?`,
		"a: {does: [delete: all]}":                        `2:12: unknown field "delete" in a rule; did you mean "deletes"?`,
		"a: {does: [deletes: 1 lst]}":                     `2:23: "lst" is not a flag`,
		"a: {does: [deletes: 0]}":                         `2:21: "0" is not a flag`,
		"a: {does: [{deletes: all, when: force}]}":        `2:33: "force" is not a flag`,
		"a: {flags: -o, does: [writes: -o]}":              `2:31: -o has no value to select; list it under flags as "-o="`,
		"a: {flags: -o= -p}":                              `2:12: in "-o= -p", write "=" once`,
		"a: {flags: [-o, -p]}":                            `2:12: flags must be text`,
		"a: {does: [{deletes: all, match: '('}]}":         `2:34: error parsing regexp`,
		"a: {does: [{deletes: all, writes: all}]}":        `2:12: a rule needs exactly one of`,
		"a: {does: [when: -f]}":                           `2:12: a rule needs exactly one of`,
		"a: {does: [copies: all]}":                        `2:12: this rule needs "to"`,
		"a: {does: [{runs: all, where: moon}]}":           `2:31: where must be one of host, container`,
		"a: {model: fnd}":                                 `2:12: unknown model "fnd"; did you mean "find"?`,
		"a: {means: {bakup: -b}}":                         `2:13: unknown role "bakup"; did you mean "backup"?`,
		"a: {calls: {f: delte}}":                          `2:16: unknown call "delte"; did you mean "delete"?`,
		"a: {like: poetri}":                               `2:11: "poetri" is not described; did you mean "poetry"?`,
		"a: {flagsEnd: one}":                              `2:15: flagsEnd must be a whole number`,
		"a b: {}":                                         `2:1: a b can never be reached; describe "a" too`,
		"a: {also: [good]}":                               `2:1: good is described twice`,
		"./bin/a: {}":                                     `2:1: name the program without its folder: "a"`,
		"tool:a: {does: [sql: query]}":                    `2:17: sql is for programs`,
		"a: rm":                                           `2:4: a description must be a mapping`,
		"tool:mcp__{a: {does: [deletes: path]}":           `2:1: "tool:mcp__{a" is not a name`,
		"a: {like: poetry, flags: -x, does: [prints: x]}": `2:45: "x" is not a flag`,
	} {
		described, problems := read(t, "good: {does: [deletes: all]}\n"+text)
		if len(problems) != 1 || !strings.HasPrefix(problems[0].Error(), "acme.yaml:"+want) {
			t.Errorf("%s\n got %v\nwant %s", text, problems, want)
		}
		if len(described) != 1 || described["good"] == nil {
			t.Errorf("%s leaves %d descriptions", text, len(described))
		}
	}
}

func TestOnlyWhatCouldHideACallNeedsTrust(t *testing.T) {
	for text, want := range map[string]string{
		"acme: {flags: -n, inert: -n, does: [deletes: all]}": "",
		"acme: {like: poetry}":                               "",
		"guarded: {does: [deletes: all]}":                    "",
		"tool:mcp__acme__*: {does: [deletes: path]}":         "",
		"rm: {}":                                  "describes rm anew",
		"RM.exe: {}":                              "anew",
		"python3: {}":                             "describes python3 anew",
		"mkfs.ext4: {}":                           "anew",
		"remove-item: {}":                         "anew",
		"powershell:git: {}":                      "describes git anew",
		"git wipe: {}":                            "describes git anew",
		"acme: {also: [rm]}":                      "describes rm anew",
		"acme: {like: cd}":                        "follows itself",
		"acme: {does: [saves: staged]}":           "would excuse a later loss",
		"acme: {does: [says: ready]}":             "never to run",
		"acme: {means: {finds: all}}":             "never to run",
		"guarded: {inert: always}":                "guarded command",
		"guarded: {flags: --force=}":              "guarded command",
		"acme: {also: [guarded], inert: always}":  "guarded command",
		"acme: {also: [GUARDED], flagsEnd: 1}":    "guarded command",
		"guarded2: {also: [guarded], style: cmd}": "guarded command",
	} {
		described, problems := read(t, text)
		if len(problems) > 0 || len(described) == 0 {
			t.Fatalf("%s: %v", text, problems)
		}
		for name, p := range described {
			got := p.clone().Hides(func(program string) bool { return program == "guarded" })
			if (got == "") != (want == "") || !strings.Contains(got, want) {
				t.Errorf("%s: %s: got %q, want %q", text, name, got, want)
			}
		}
	}
}

func TestLikeTakesFieldsAndSubcommandsButNotTheName(t *testing.T) {
	described, _ := read(t, "a, b: {like: uv, flags: --team=}\nb run: {}")
	p := Parse("a", described["a"], strings.Fields("--team t --directory d run rm -r x"),
		func(name string) *Program { return described[name] })
	if got := p.Name + "|" + strings.Join(p.Chdirs, "") + "|" + strings.Join(p.Operands, " "); got != "a run|d|rm -r x" {
		t.Error(got)
	}
	if len(described["b run"].Does) > 0 {
		t.Error("an inherited subcommand replaced b's own")
	}
}

func TestAToolIsFoundByItsGlobInAnyCase(t *testing.T) {
	described, _ := read(t, "tool:mcp__*drive*__{rm,remove}: {does: [deletes: items.path]}")
	find := func(tool string) *Program {
		return Find(Tool+tool, func(key string) *Program { return described[key] })
	}
	if find("mcp__Drive__list") != nil || find("") != nil && len(find("").Does) > 0 {
		t.Error("another tool is described")
	}
	p := ParseInput(find("mcp__claude_ai_Drive__Remove"), map[string]any{"items": []any{map[string]any{"path": "a"},
		map[string]any{"path": "b"}}})
	if got := strings.Join(p.Select("items.path"), " "); got != "a b" {
		t.Error(got)
	}
}

// Whatever loads must be safe to use: a description can come with a clone.
func FuzzRead(f *testing.F) {
	f.Add("a: {flags: '-f --force, -o=, -i=?', lastWins: -f -o, does: [{deletes: 2.. else -o, when: -o=x -f*2, "+
		"match: (a)}]}", "-fo x -- y")
	f.Add("a, b: {like: docker, style: cmd, positions: -p}\na c: {also: [a d], flagsEnd: 2}", "d /x y")
	f.Add("tool:x*: {chdir: cwd, inert: dry, does: [shell: command]}\na: {style: pairs, does: [prints: if]}", "if=x")
	f.Fuzz(func(t *testing.T, text, args string) {
		described, _ := read(t, text)
		for name, program := range described {
			p := Parse(name, program.clone(), strings.Split(args, " "), func(name string) *Program { return described[name] })
			p.IsInert()
			p.After([]string{"*"})
			for role := range p.Program.Means {
				p.Meant(role)
				p.Meaning(role)
			}
			for _, rule := range p.Program.Does {
				rule.Applies(&p)
				rule.Pick(args)
				p.Select(rule.Deletes + " " + rule.Prints + " " + rule.To)
			}
		}
	})
}

// A change to this text would end the trust in every description that people have approved.
func TestAMeaningNamesOnlyWhatIsSet(t *testing.T) {
	described, problems := read(t, "a: {means: {backup: -b}, flags: -b, does: [{when: -b, deletes: all}]}")
	const want = `"a" ["a"] ""
flags="-b" means=map[string]string{"backup":"-b"}
deletes="all" when="-b"`
	if got := described["a"].clone().Meaning(); got != want || problems != nil {
		t.Errorf("got %s, %v", got, problems)
	}
}
