package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"guardctl/engine"
)

func (l *lab) engine() {
	const total = 200_000
	policy := engine.Load(engine.Options{Dir: l.app, Home: l.home})
	// A call that asks git costs a process, whatever the engine does, so those are counted apart.
	var calls []engine.Call
	for _, recorded := range l.calls {
		input, _ := recorded["tool_input"].(map[string]any)
		call := engine.Call{Tool: recorded["tool_name"].(string), Input: input, Cwd: l.app}
		view := engine.NewView(engine.Options{Home: l.home})
		if policy.DecideIn(view, call); view.Git.Waited() == 0 {
			calls = append(calls, call)
		}
	}
	start, cores := time.Now(), runtime.GOMAXPROCS(0)
	var workers sync.WaitGroup
	for core := range cores {
		workers.Go(func() {
			for i := core; i < total; i += cores {
				policy.Decide(calls[i%len(calls)])
			}
		})
	}
	workers.Wait()
	row("`Decide`, looking at the disk afresh each time", "50,000",
		"%.0f calls a second, leaving out the %.1f%% that ask git", total/time.Since(start).Seconds(),
		100-100*float64(len(calls))/float64(len(l.calls)))

	for _, result := range []struct {
		what  string
		bytes int
		size  int64
	}{{"calls alone", 0, 100 << 20}, {"100 MB of transcripts", 4000, 100 << 20}, {"1 GB of transcripts", 4000, 1 << 30}} {
		count := l.writeTranscript(result.bytes, result.size)
		j := plainJob(l.app, "guardctl replay "+l.home+"/transcript.jsonl")
		elapsed, _ := l.run(j)
		row("`replay`, "+result.what, "50,000; flat memory", "%.0f calls a second, %.0f MB", float64(count)/elapsed*1000,
			l.memory(j))
	}
}

// writeTranscript repeats the calls, each with a result of some size, and gives their number.
func (l *lab) writeTranscript(resultBytes int, size int64) (count int) {
	file := must(os.Create(l.home + "/transcript.jsonl"))
	out := bufio.NewWriter(file)
	output := strings.Repeat("output ", resultBytes/7)
	result := `{"type":"user","message":{"content":[{"type":"tool_result","content":"` + output + "\"}]}}\n"
	for written := int64(0); written < size; count++ {
		call := l.calls[count%len(l.calls)]
		block := map[string]any{"type": "tool_use", "name": call["tool_name"], "input": call["tool_input"]}
		message := map[string]any{"content": []any{block}}
		line := must(json.Marshal(map[string]any{"type": "assistant", "cwd": l.app, "message": message}))
		written += int64(must(fmt.Fprintf(out, "%s\n%s", line, result)))
	}
	check(out.Flush())
	check(file.Close())
	return count
}
