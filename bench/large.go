package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

func (l *lab) largeRepository() {
	dir := l.repository("large", 100_000)
	for i := range 200 {
		write(source(dir, i*500), "edited")
	}
	write(dir+"/notes.md", "untracked")
	write(dir+"/api/.env.local", "API_TOKEN=r8Tn2Wq5Yc1Hs6Df")
	floor := plainJob(dir, "floor")
	status := plainJob(dir, "git --no-optional-locks status --porcelain -uall --ignored=matching")
	first := l.medians(15, bashJob(dir, "ls").inSession(fresh), status, floor)
	row("100,000 files, 200 uncommitted: a session's first call", "1.5x", "%.0f ms, %.2fx `git status` plus the floor",
		first[0], first[0]/(first[1]+first[2]))
	for _, pair := range [][2]string{
		{"git reset --hard", "git --no-optional-locks status --porcelain -uno"},
		{"git clean -fd", "git clean -nd"},
		{"git add -A", "git ls-files --others --exclude-standard"},
		{"rm -rf src", "git --no-optional-locks status --porcelain -uno src"},
		{"grep -rn API_TOKEN .", "git grep -c return"},
	} {
		m := l.medians(15, l.mustStop(bashJob(dir, pair[0])), plainJob(dir, pair[1]), floor)
		row("100,000 files: `"+pair[0]+"`", "1.25x", "%.0f ms, %.2fx `%s` plus the floor", m[0], m[0]/(m[1]+m[2]), pair[1])
	}

	logFile := l.home + "/.local/state/guardctl/log.jsonl"
	entries := string(must(os.ReadFile(logFile)))
	write(logFile, strings.Repeat(entries, 5<<20/len(entries)))
	l.run(plainJob(dir, "guardctl install --agent claude"))
	for _, words := range [][]string{
		{"validate", "--strict"}, {"explain", "git reset --hard"}, {"doctor"}, {"list"}, {"log"}, {"log", "--summary"},
	} {
		row("100,000 files, full log: `"+strings.Join(words, " ")+"`", "", "%.0f ms",
			l.medians(5, job{dir: dir, words: append([]string{"guardctl"}, words...)})[0])
	}
	l.server(dir)
}

func (l *lab) server(dir string) {
	cmd := l.command(plainJob(dir, "guardctl-mcp"))
	in, out := must(cmd.StdinPipe()), bufio.NewReader(must(cmd.StdoutPipe()))
	check(cmd.Start())
	request := func(method, params string) float64 {
		start := time.Now()
		must(fmt.Fprintf(in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", start.UnixMicro(), method, params))
		answer := must(out.ReadString('\n'))
		if strings.Contains(answer, `"error"`) || strings.Contains(answer, `"isError":true`) {
			log.Panic(answer)
		}
		return time.Since(start).Seconds() * 1000
	}
	request("initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`)
	must(io.WriteString(in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n"))
	tool := func(name, arguments string) float64 {
		var times []float64
		for range 7 {
			times = append(times, request("tools/call", `{"name":"`+name+`","arguments":`+arguments+`}`))
		}
		slices.Sort(times)
		return times[len(times)/2]
	}
	grep := tool("grep", `{"pattern":"F9999[0-9]"}`)
	row("100,000 files: MCP `grep`", "1.5x", "%.0f ms, %.2fx `git grep`", grep,
		grep/l.medians(7, plainJob(dir, "git grep -nE F9999[0-9]"))[0])
	row("100,000 files: MCP `read_file`, `list_files`, `git_diff`", "", "%.0f, %.0f and %.0f ms",
		tool("read_file", `{"path":"notes.md"}`), tool("list_files", "{}"), tool("git_diff", "{}"))
	check(in.Close())
	check(cmd.Wait())
}

// crowd sends many hazards at once, where each git process is slow.
func (l *lab) crowd() {
	const hooks = 25
	dir := l.repository("huge", 200_000)
	write(source(dir, 199_999), "edited")
	write(dir+"/notes/plan.md", "untracked")
	hazards := []string{"git reset --hard", "git clean -fd", "git checkout -- .", "rm -rf notes", "rm -rf src/p99"}
	answers, start := make([]string, hooks), time.Now()
	var all sync.WaitGroup
	for i := range hooks {
		all.Go(func() { _, answers[i] = l.run(bashJob(dir, hazards[i%len(hazards)]).inSession(fresh)) })
	}
	all.Wait()
	var stopped, reported int
	for _, answer := range answers {
		if isStopped(answer) {
			stopped++
		} else if strings.Contains(answer, "systemMessage") {
			reported++
		}
	}
	row("200,000 files: 25 hazards at once", "none unseen",
		"%d denied or kept, %d reported as unchecked, %d unseen, in %.1f s", stopped, reported, hooks-stopped-reported,
		time.Since(start).Seconds())
}
