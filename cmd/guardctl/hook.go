package main

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"guardctl/cmd/internal/hook"
	"guardctl/engine/agent"
	"guardctl/internal/clients"
	"guardctl/internal/display"
)

func hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Judge one tool call; this is what agents run",
		Long: "Reads an agent's hook payload on standard input. It prints a denial, a note or nothing.\n" +
			"It always exits 0, because agents take another status as an order to block.",
		Example: `  echo '{"tool_name":"Bash","tool_input":{"command":"cat .env"}}' | guardctl hook`,
		Run:     func(*cobra.Command, []string) { runHook(os.Args[1:]) },
	}
	cmd.Flags().String("agent", "", "the agent whose protocol to speak; by default the payload tells")
	completeFlag(cmd, "agent", clients.Names()...)
	return cmd
}

func asksForHelp(args []string) bool {
	return slices.Contains(args, "--help") || slices.Contains(args, "-h")
}

// runHook reads its own arguments: a wrong one must neither block the call nor let it go unjudged.
func runHook(args []string) {
	signal.Ignore(syscall.SIGPIPE) // a client that has stopped listening still looks at the exit status
	debug.SetGCPercent(400)        // an ordinary call then ends before the first collection
	// A call that is still running has many files to hold, and that pace would take five times their memory.
	time.AfterFunc(200*time.Millisecond, func() { debug.SetGCPercent(100) })
	dir, _ := os.Getwd()
	h := hook.Hook{
		Registration: strings.Join(os.Args, " "), Dir: dir, Options: optionsFor, Stderr: os.Stderr,
		Program: ownName, StartPruning: startPruning, Patience: hook.Patience,
		Overdue: func(answer []byte) {
			_, _ = os.Stdout.Write(answer)
			os.Exit(0)
		},
	}
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(args, " "), "=", " ")) {
		if slices.Contains(clients.Names(), word) {
			h.Agent = agent.Name(word)
		} else if word != "--agent" && word != "hook" && word != "--from-plugin" { // it tells registrations apart
			fmt.Fprintf(os.Stderr, "guardctl: ignoring the unknown argument %q\n", word)
		}
	}
	if answer := h.Answer(os.Stdin); len(answer) > 0 {
		_, _ = os.Stdout.Write(answer) // there is no one left to tell
	}
}

// ownName spells this program for a shell, whose PATH may not have it.
func ownName() string {
	if _, err := exec.LookPath("guardctl"); err != nil {
		if path, err := os.Executable(); err == nil {
			return display.Quote(filepath.ToSlash(path))
		}
	}
	return "guardctl"
}

func startPruning() {
	if path, err := os.Executable(); err == nil {
		cmd := exec.Command(path, "undo", "--prune")
		cmd.Dir, cmd.SysProcAttr = filepath.Dir(path), detached()
		_ = cmd.Start() // a later call tries again
	}
}
