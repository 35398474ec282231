//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"guardctl/engine"
)

func TestMain(m *testing.M) {
	if os.Getenv("BE_THE_SERVER") != "" {
		main()
		return
	}
	m.Run()
}

func TestACheckEndsWithItsServer(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGTERM} {
		dir := t.TempDir()
		env, pipe := []string{"HOME=" + dir, "PATH=" + os.Getenv("PATH"), "BE_THE_SERVER=1"}, filepath.Join(dir, "pipe")
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(signal, ": ", err)
			}
		}
		must(syscall.Mkfifo(pipe, 0o600))
		must(os.Mkdir(dir+"/.guardctl", 0o700))
		must(
			os.WriteFile(dir+"/.guardctl/config.yaml", []byte("checks: {slow: sh -c '(sleep 60; echo alive) > pipe'}"),
				0o600),
		)
		must(engine.Load(engine.OptionsUnder(env, dir)).Approve())
		self, err := os.Executable()
		must(err)
		server := exec.Command(self)
		server.Dir, server.Env = dir, env
		session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).
			Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
		must(err)
		go func() {
			_, _ = session.CallTool(t.Context(),
				&mcp.CallToolParams{Name: "run_check", Arguments: map[string]any{"check": "slow"}})
		}()
		// The pipe opens once the check runs, and ends once all of its processes have.
		output, err := os.Open(pipe)
		must(err)
		must(server.Process.Signal(signal))
		if said, _ := io.ReadAll(output); len(said) > 0 {
			t.Errorf("the check outlived %v", signal)
		}
		output.Close()
		session.Close()
	}
}
