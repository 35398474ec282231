package hook

import (
	"fmt"
	"time"

	"guardctl/engine"
	"guardctl/engine/agent"
)

// Patience is a little less than the ten seconds after which a client ends the hook, and runs the call without a word.
const Patience = 9 * time.Second

// decideInTime decides, unless that takes so long that Overdue has had to answer instead.
func (h *Hook) decideInTime(view *engine.View) (decision engine.Decision, isInTime bool) {
	if h.Overdue == nil {
		return h.policy.DecideAll(view, h.request.Calls), true
	}
	answered := make(chan struct{})
	watchdog := time.AfterFunc(h.Patience, func() {
		defer close(answered)
		h.Overdue(h.finish(h.giveUp()))
	})
	decision = h.policy.DecideAll(view, h.request.Calls)
	if isInTime = watchdog.Stop(); !isInTime {
		<-answered
	}
	return decision, isInTime
}

// giveUp denies a call that its own size has held up, since padding must hide nothing. Any other is guardctl's failure.
func (h *Hook) giveUp() agent.Answer {
	err := &engine.LimitError{Limit: fmt.Sprintf("%g seconds to judge a call", h.Patience.Seconds())}
	switch {
	case h.isLarge:
		return h.settle(new(engine.OverLimit(err)))
	case h.policy.FailsClosed():
		return h.settle(new(engine.Unjudged(err)))
	}
	h.failures = append(h.failures, engine.Failure{Guard: "guardctl", Message: "a call ran unchecked: " + err.Error()})
	return agent.Answer{}
}
