// Package hook answers one hook invocation: from the payload to the bytes for standard output.
package hook

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"guardctl/cmd/internal/grants"
	"guardctl/cmd/internal/journal"
	"guardctl/engine"
	"guardctl/engine/agent"
	"guardctl/engine/config"
	"guardctl/engine/guard"
	"guardctl/internal/display"
)

// CanarySession marks doctor's test call, which is judged like any other but leaves no record.
const CanarySession = "guardctl-doctor"

// Hook is one invocation. It takes nothing from its process, so that many can run in one.
type Hook struct {
	Agent        agent.Name // "" lets the payload tell
	Registration string     // the command line that it was started with
	Dir          string     // the working directory, for a payload that names none
	Options      func(dir string) engine.Options
	Stderr       io.Writer
	// Program, if set, gives the word by which the agent's shell runs guardctl.
	Program func() string
	// StartPruning, if set, has Prune run in another process, which the call does not wait for.
	StartPruning func()
	// Overdue, if set, is given the answer when deciding takes longer than Patience. It should end the process.
	Overdue  func(answer []byte)
	Patience time.Duration

	speaker  atomic.Value // the agent, once the payload has told
	isLarge  bool
	request  agent.Request
	policy   *engine.Policy
	entries  []journal.Entry
	failures []engine.Failure
}

// Answer reads a payload and gives the whole of standard output.
func (h *Hook) Answer(stdin io.Reader) []byte {
	data := readPayload(stdin)
	h.isLarge = len(data) >= usualSize
	if h.isLarge {
		return h.answerWithinMemory(data)
	}
	return h.answer(data)
}

func (h *Hook) answer(data []byte) []byte {
	defer func() {
		if failure := recover(); failure != nil { // Go would exit 2, which blocks the call
			h.warn(fmt.Sprint("internal error: ", failure))
		}
	}()
	var err error
	h.request, err = agent.Parse(data, h.Agent, h.Dir)
	h.speaker.Store(h.request.Agent)
	h.policy = engine.Load(h.Options(h.request.Cwd))

	if h.isCanary() { // doctor looks for a registered hook that is older than itself
		fmt.Fprintln(h.Stderr, "guardctl", config.Version)
	}
	switch {
	case errors.As(err, new(*engine.LimitError)):
		return h.finish(h.settle(new(engine.OverLimit(err))))
	case err != nil && h.policy.FailsClosed():
		return h.finish(h.settle(new(engine.Unjudged(err))))
	case err != nil:
		h.warn(err.Error())
		return h.request.Agent.Encode(agent.Answer{})
	}
	view := engine.NewView(h.policy.Options)
	view.Session, view.Granted = h.session(), h.grants().Session(h.request.Session)
	decision, isInTime := h.decideInTime(view)
	if !isInTime {
		return nil
	}
	return h.finish(h.act(view, decision))
}

// finish adds what the user should be told, writes the log, and gives the bytes for the agent.
func (h *Hook) finish(answer agent.Answer) []byte {
	answer.Notice = strings.TrimSpace(answer.Context + "\n" + h.notice())
	h.writeLog()
	return h.request.Agent.Encode(answer)
}

// act settles a decision and, if the request may run, keeps what it would destroy.
func (h *Hook) act(view *engine.View, decision engine.Decision) agent.Answer {
	answer := h.settle(&decision)
	if h.refuses(engine.Outcome(answer.Decision)) || h.isCanary() {
		return answer
	}
	h.start(view.Session, &decision)
	note, err := h.keep(&decision)
	if err != nil {
		stricter := h.withoutStore(view, err)
		if decision.Outcome() == engine.Pass { // else a person has had their say, or will
			answer = h.settle(stricter)
		}
	}
	answer.Context = note
	if view.Session != nil && !h.refuses(engine.Outcome(answer.Decision)) {
		_ = decision.Remember(view.Session) // without its notes, the session's work only counts as older
	}
	return answer
}

func (h *Hook) isCanary() bool { return h.request.Session == CanarySession }

func (h *Hook) grants() grants.Store { return grants.Store{Dir: h.policy.Options.StateDir} }

// refuses reports whether an outcome keeps the call from running, with no person to say otherwise.
func (h *Hook) refuses(outcome engine.Outcome) bool {
	return outcome == engine.Deny || outcome == engine.Ask && !h.request.Agent.EnforcesAsk()
}

// settle turns a decision into an answer, unless a person has granted the call.
func (h *Hook) settle(decision *engine.Decision) agent.Answer {
	outcome := decision.Outcome()
	var grant grants.Outcome
	if h.refuses(outcome) && len(h.request.Calls) > 0 && !h.isCanary() {
		grant = h.grants().Settle(h.request, decision.Objections(), h.Registration)
	}
	for _, f := range decision.Findings {
		entry := journal.Entry{Event: string(f.Mode), Guard: f.Guard, Subject: f.Subject, Code: grant.Code}
		if grant.Granted && f.Mode != guard.Log {
			entry.Event, entry.Reason = "allowed", grant.Reason
		}
		h.record(entry)
	}
	for _, f := range decision.Excused {
		h.record(journal.Entry{Event: "allowed", Guard: f.Guard, Subject: f.Subject, Reason: f.Reason})
	}
	h.failures = append(h.failures, decision.Failures...)
	if grant.Granted || outcome == engine.Pass {
		return agent.Answer{}
	}
	return agent.Answer{Decision: string(outcome), Reason: display.Lines(decision.Message(grant.Code))}
}
