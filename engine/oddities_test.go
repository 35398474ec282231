package engine_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"guardctl/engine"
	"guardctl/engine/guard"
	"guardctl/engine/internal/programs"
	"guardctl/packs"
)

// A failure inside the engine or a guard would let the rest of the call through unjudged,
// so every described program is given its own flags among the oddest of words.
func TestOddCommandsMakeNothingFail(t *testing.T) {
	described, err := programs.Load(packs.Programs())
	if err != nil {
		t.Fatal(err)
	}
	words := []string{
		`""`, "-", "--", ".", "/", "..", "~", "*", "=", ":", "+", "@", "{}", `\;`, ".env", "src/", "a:b", "$X",
		`"$X"/*`, "$(cat .env)", "<(cat .env)", "!(a)", "@(a|b)*",
		"${X:1}", "${!X}", "${X[@]}", "${X@Q}", "${X/}", "$((1/0))", "$'\\0'", "{,}", "~nobody",
		"-1", "%s", "s/", "'print('", "'open('", "(a)", "{ a }", "a,b",
		"< .env", "> .env", ">&-", "<<<x", "| xargs rm", "| sh", "| cut -d", "delete", "push", "drop",
		"[", `\\$X\$Y`, "| wc -l", "; git stash", "; git diff > p", "; git clean -fd", "&& git reset --hard",
	}
	f := fixture(t, guard.Given{Files: map[string]map[string]string{
		"untracked": {".env": "API_TOKEN=k3Jd9Qm2Lp0Zx7Vb", "src/a.js": ""},
	}})
	policy, random := engine.Load(engine.Options{}).Only(engine.BuiltinGuards()...), rand.New(rand.NewPCG(5, 6))
	for _, key := range slices.Sorted(maps.Keys(described)) {
		flags := strings.Fields(strings.NewReplacer(",", "", "=", "", "?", "").Replace(described[key].Flags))
		dialect, name, found := strings.Cut(key, ":")
		if !found || name == "" {
			dialect, name = "", key
		}
		for round := range 40 {
			command := map[string]string{"cmd": "cmd /c "}[dialect] + name
			for range round % 5 {
				if len(flags) > 0 && random.IntN(2) == 0 {
					command += " " + flags[random.IntN(len(flags))]
				} else {
					command += " " + words[random.IntN(len(words))]
				}
			}
			call := bash(command, f.Dir)
			if dialect != "" || round%8 == 7 {
				call.Tool = "PowerShell"
			}
			if failures := policy.DecideIn(f.View, call).Failures; len(failures) > 0 {
				t.Errorf("%s %s: %v", call.Tool, command, failures)
			}
		}
	}
}
