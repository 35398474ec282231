package hook

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"time"

	"guardctl/engine"
	"guardctl/engine/agent"
)

const (
	usualSize = 64 << 10
	maxMemory = 768 << 20
)

// readPayload reads up to one byte past the limit. A payload that is cut short fails to parse.
func readPayload(stdin io.Reader) []byte {
	data, _ := io.ReadAll(io.LimitReader(stdin, usualSize))
	if len(data) < usualSize {
		return data
	}
	// Pages cost nothing until they are written, so one buffer of the full size saves growing and copying.
	whole := append(make([]byte, 0, agent.MaxPayload+1), data...)
	count, _ := io.ReadFull(stdin, whole[usualSize:cap(whole)])
	_, _ = io.Copy(io.Discard, stdin) // a client that cannot finish writing may not read the answer
	return whole[:usualSize+count]
}

// answerWithinMemory gives up on a payload whose parsed form is many times its size.
// Running out of memory cannot be recovered from, and would end the hook with no answer.
func (h *Hook) answerWithinMemory(data []byte) []byte {
	debug.SetGCPercent(100)
	debug.SetMemoryLimit(maxMemory) // so that garbage alone does not reach it
	answered := make(chan []byte, 1)
	go func() { answered <- h.answer(data) }()
	var memory runtime.MemStats // runtime/metrics would slow every start
	for ticks := time.Tick(5 * time.Millisecond); ; {
		select {
		case answer := <-answered:
			return answer
		case <-ticks:
			runtime.ReadMemStats(&memory)
			if memory.HeapAlloc > maxMemory {
				limit := fmt.Sprintf("%d MiB of memory to read it", maxMemory>>20)
				decision := engine.OverLimit(&engine.LimitError{Limit: limit})
				speaker, _ := h.speaker.Load().(agent.Name)
				denial := agent.Answer{Decision: string(engine.Deny), Reason: decision.Message("")}
				return cmp.Or(speaker, h.Agent, agent.Claude).Encode(denial)
			}
		}
	}
}
