package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

func (l *lab) hook() {
	const rounds = 400
	floor := plainJob(l.app, "floor")
	times := l.race(rounds, func(round int) []job {
		call := l.calls[round*max(1, len(l.calls)/rounds)%len(l.calls)]
		hook := hookJob(l.app, call["tool_name"], call["tool_input"])
		jobs := []job{hook, {dir: l.app, input: hook.input, words: floor.words}}
		for _, rival := range l.rivals {
			jobs = append(jobs, job{dir: l.app, input: hook.input, words: strings.Fields(rival)})
		}
		return jobs
	})
	p50, p95 := rounds/2, rounds*95/100
	row("`hook`, median", "1.2x", "%.2f ms, %.2fx the floor's %.2f ms", times[0][p50], times[0][p50]/times[1][p50],
		times[1][p50])
	row("`hook`, p95", "1.75x", "%.2f ms, %.2fx the floor", times[0][p95], times[0][p95]/times[1][p95])
	for i, rival := range l.rivals {
		row("`hook` against `"+filepath.Base(rival)+"`", "", "%.1fx faster", times[2+i][p50]/times[0][p50])
	}
	denial := l.mustStop(bashJob(l.app, "git push --force origin main"))
	m := l.medians(200, denial, floor)
	row("`hook`, a denial that needs no git", "1.6x", "%.2f ms, %.2fx the floor", m[0], m[0]/m[1])
	peak := 0.0
	for range 50 { // one poll of so short a run may come too early
		peak = max(peak, l.memory(denial))
	}
	row("`hook`, peak memory", "25 MB", "%.0f MB", peak)
	check(os.RemoveAll(l.home + "/.cache"))
	cold, _ := l.run(denial)
	row("`hook`, first call of a new binary", "", "%.0f ms", cold)
}

func (l *lab) manyGuards() {
	crowded := l.repository("crowded", 50)
	selectors := []string{"commands: tool%d wipe", "writes: 'area%d/**'", "reads: '*.kind%d'", "tools: mcp__server%d__*"}
	const rest = "\nprevents: x\nmatch: size(tool_input) > 0\nreason: x\nexamples: {blocked: x, allowed: y}\n"
	for i := range 1000 {
		write(fmt.Sprintf("%s/.guardctl/guards/g%d.yaml", crowded, i), fmt.Sprintf(selectors[i%4], i)+rest)
	}
	time.Sleep(3 * time.Second) // the cache reads a file that has only just changed
	const command = "cat README.md > notes.txt"
	m := l.medians(200, bashJob(crowded, command), bashJob(l.app, command))
	row("`hook` with 1,000 more guards", "1.75x", "%.2f ms, %.2fx the same call without them", m[0], m[0]/m[1])
}

func (l *lab) largeInputs() {
	floor := l.medians(50, plainJob(l.app, "floor"))[0]
	repeat := func(text string, megabytes int) string { return strings.Repeat(text, megabytes<<20/len(text)) }
	code := string(must(os.ReadFile("engine/decide.go")))
	for _, shape := range []struct {
		what, target string
		size         int
		job          func(megabytes int) job
	}{
		{"command of short statements", "linear", 1, func(n int) job {
			return bashJob(l.app, repeat("make -C sub all && echo 'built it'\n", n)+"cat .env")
		}},
		{"command with one heredoc", "linear", 1, func(n int) job {
			return bashJob(l.app, "cat > big.go <<'END'\n"+repeat(code, n)+"END\ncat .env")
		}},
		{"Write", "linear; 25x", 10, func(n int) job {
			content := repeat(code, n) + "k3Jd9Qm2Lp0Zx7Vb"
			return hookJob(l.app, "Write", map[string]any{"file_path": l.app + "/big.go", "content": content})
		}},
	} {
		for _, size := range []int{shape.size, min(10*shape.size, 50)} {
			j := l.mustStop(shape.job(size))
			elapsed := l.medians(5, j)[0]
			row(fmt.Sprintf("`hook`, a %d MB %s", size, shape.what), shape.target, "%.0f ms (%.0fx the floor), %.0f MB",
				elapsed, elapsed/floor, l.memory(j))
		}
	}
}

// besideFloor times one ordinary call.
func (l *lab) besideFloor(what, target string, j job) {
	m := l.medians(200, j, job{dir: j.dir, input: j.input, words: []string{"floor"}})
	row(what, target, "%.2f ms, %.2fx the floor", m[0], m[0]/m[1])
}

func (l *lab) edits() {
	dir := l.repository("edited", 500)
	path, notes := source(dir, 7), dir+"/notes.md"
	rewrite := func(path string) func() { // new content each time, which the store does not have yet
		return func() {
			write(path, fmt.Sprint("package m // ", time.Now(), strings.Repeat("\n// a line of text", 200)))
		}
	}
	edit := hookJob(dir, "Edit", map[string]any{"file_path": path, "old_string": "package m", "new_string": "package n"})
	l.besideFloor("An Edit of a committed file", "1.5x", edit)
	l.besideFloor("An Edit of a file with changes", "1.5x", edit.prepared(rewrite(path)))
	overwrite := hookJob(dir, "Write", map[string]any{"file_path": notes, "content": "# Notes\n"})
	l.besideFloor("A Write that keeps a small file", "2.5x", overwrite.prepared(rewrite(notes)))
	l.besideFloor("An `rm` that keeps a small file", "2.5x", bashJob(dir, "rm notes.md").prepared(rewrite(notes)))
}

func (l *lab) scripts() {
	dir := l.repository("scripted", 50)
	scripts := map[string]string{
		"pretest": "npm run lint && rimraf coverage", "lint": "eslint . --ext .ts && prettier --check src",
		"test": "cross-env NODE_ENV=test vitest run --coverage", "wipe": "git push --force origin main",
	}
	makefile := "GO ?= go\nOUT := build\n\nvet:\n\t$(GO) vet ./...\n\ntest: vet\n\t@mkdir -p $(OUT)\n" +
		"\t$(GO) test -coverprofile=$(OUT)/cover.out ./...\n\nwipe:\n\tgit push --force origin main\n"
	script := "#!/bin/bash\nset -euo pipefail\ncd \"$(dirname \"$0\")\"\n"
	for i := range 100 {
		scripts[fmt.Sprint("task", i)] = fmt.Sprintf("node tools/task%d.js --verbose", i)
		makefile += fmt.Sprintf("\ntool%d: vet\n\t$(GO) build -o $(OUT)/tool%[1]d ./cmd/tool%[1]d\n", i)
		script += fmt.Sprintf(`step%d() {
  local out="build/$1"
  echo "building $out"
  if [ -n "${VERBOSE:-}" ]; then
    go env | grep GO
  fi
  mkdir -p "$out" && go build -o "$out/app" ./cmd/app
}
step%[1]d part%[1]d

`, i)
	}
	write(dir+"/package.json", string(must(json.MarshalIndent(map[string]any{"scripts": scripts}, "", "  "))))
	write(dir+"/Makefile", makefile)
	write(dir+"/build.sh", script+`if [ "${1:-}" = wipe ]; then git push --force origin main; fi`)
	l.sh(dir, "git add -A && git commit -qm scripts")
	for _, c := range [][3]string{
		{"npm test", "npm run wipe", "1.6x"}, {"make test", "make wipe", "1.6x"}, {"bash build.sh", "bash build.sh wipe", "3x"},
	} {
		l.mustStop(bashJob(dir, c[1]))
		l.besideFloor("`"+c[0]+"`, followed", c[2], bashJob(dir, c[0]))
	}
}

func (l *lab) operands() {
	dir := l.repository("wide", 50)
	var history, branches strings.Builder
	for i := range 1000 {
		write(fmt.Sprintf("%s/pkg/p%d/index.js", dir, i), fmt.Sprint("export default ", i))
	}
	l.sh(dir, "git add -A && git commit -qm packages && sleep 1 && git status -s && echo edit >> pkg/p999/index.js")
	for i := range 600 {
		fmt.Fprintf(&history, "commit refs/heads/b%d\ncommitter dev <dev@example.com> 1700000000 +0000\ndata 4\nwork\n"+
			"from refs/heads/main\nM 644 inline f%[1]d\ndata 1\nx\n", i)
		fmt.Fprintf(&branches, " b%d", i)
	}
	l.run(job{dir: dir, input: []byte(history.String()), words: []string{"git", "fast-import", "--quiet"}})
	whole := l.mustStop(bashJob(dir, "rm -rf pkg"))
	for _, command := range []string{"rm -rf pkg/*", "find pkg -name '*.js' -delete"} {
		m := l.medians(30, l.mustStop(bashJob(dir, command)), whole)
		row("1,000 folders: `"+command+"`", "1.5x", "%.0f ms, %.2fx `rm -rf pkg`", m[0], m[0]/m[1])
	}
	query := plainJob(dir, "git log --oneline --branches --not main")
	m := l.medians(30, l.mustStop(bashJob(dir, "git branch -D"+branches.String())), query, plainJob(dir, "floor"))
	row("`git branch -D` of 600 branches", "1.5x", "%.0f ms, %.2fx one `git log` plus the floor", m[0], m[0]/(m[1]+m[2]))
}
