// Command bench times each of guardctl's interfaces beside a baseline from the same run.
// Run it from the root of the source, on Linux. The calls that it sends are data, and are never run.
package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed calls.jsonl
var sampleCalls []byte

// lab is a throwaway home with the binaries in it.
type lab struct {
	home, app string
	calls     []map[string]any
	rivals    []string
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func main() {
	l := &lab{}
	callsFile := flag.String("calls", "",
		"JSON Lines of real calls, with the project at /home/dev/app; a small sample by default")
	only := flag.String("only", "hook,edits,scripts,operands,store,guards,size,engine,large,crowd", "the parts to run")
	flag.Func("vs", "another command to time beside the hook; may be repeated", func(command string) error {
		l.rivals = append(l.rivals, command)
		return nil
	})
	flag.Parse()
	// Guards treat the system's temp folder as disposable, which would spare them work.
	l.home = must(os.MkdirTemp(must(os.UserHomeDir()), "guardctl-bench-"))
	defer os.RemoveAll(l.home)
	l.prepare(*callsFile)
	fmt.Print("| What | Measured | Target |\n|---|---|---|\n")
	parts := map[string]func(){
		"hook": l.hook, "edits": l.edits, "scripts": l.scripts, "operands": l.operands, "store": l.store,
		"guards": l.manyGuards, "size": l.largeInputs, "engine": l.engine, "large": l.largeRepository, "crowd": l.crowd,
	}
	for name := range strings.SplitSeq(*only, ",") {
		if parts[name] == nil {
			log.Panicf("there is no part called %q", name)
		}
		parts[name]()
	}
}

func (l *lab) prepare(callsFile string) {
	build := exec.Command("go", "build", "-o", l.home+"/built/", "./cmd/guardctl", "./cmd/guardctl-mcp", "./bench/floor")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	check(build.Run())
	l.sh(l.home, "cp -r built bin") // how a binary lies in the page cache depends on how it was written
	write(l.home+"/.gitconfig", "[user]\nname = dev\nemail = dev@example.com\n[gc]\nauto = 0\n")
	l.app = l.repository("app", 50)
	data := sampleCalls
	if callsFile != "" {
		data = must(os.ReadFile(callsFile))
	}
	for line := range bytes.Lines(bytes.ReplaceAll(data, []byte("/home/dev"), []byte(l.home))) {
		var call map[string]any
		check(json.Unmarshal(line, &call))
		l.calls = append(l.calls, call)
	}
}

func write(path, text string) {
	check(os.MkdirAll(filepath.Dir(path), 0o700))
	check(os.WriteFile(path, []byte(text), 0o600))
}

func source(dir string, i int) string {
	return fmt.Sprintf("%s/src/p%d/m%d/f%d.go", dir, i/2000, i/20, i)
}

func (l *lab) repository(name string, files int) string {
	dir := filepath.Join(l.home, name)
	for i := range files {
		write(source(dir, i), fmt.Sprintf("package m\n\nfunc F%d() int { return %d }\n", i, i))
	}
	write(dir+"/.gitignore", ".env\n")
	write(dir+"/.env", "PORT=3000\nAPI_TOKEN=k3Jd9Qm2Lp0Zx7Vb\n")
	l.sh(dir, "git init -q -b main && git add -A && git commit -qm start && sleep 1 && git status -s")
	return dir
}
