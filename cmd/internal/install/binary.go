package install

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"guardctl/internal/disk"
	"guardctl/internal/paths"
	"guardctl/internal/textfile"
)

// Binaries are lasting paths to guardctl's two programs.
type Binaries struct {
	Hook, Server string // Server is "" when it is neither beside the hook nor on the PATH
	Copied       bool
}

func executableName(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// Settle finds the programs, and copies them to ~/.local/bin if they are in a place that will not last.
// For a file that a team shares, they must also be where its command looks: there, or on the PATH.
func Settle(home string, shared bool) (found Binaries, err error) {
	self, err := os.Executable()
	if err != nil {
		return found, err
	}
	found.Hook, found.Server = self, filepath.Join(filepath.Dir(self), executableName("guardctl-mcp"))
	if !disk.IsThere(found.Server) {
		found.Server, _ = exec.LookPath("guardctl-mcp")
	}
	// The PATH's name for it outlives an upgrade, where a package manager's versioned folder does not.
	if onPath := lastingOnPath(self, "guardctl", home); onPath != "" {
		found.Hook = onPath
		if server := lastingOnPath(found.Server, "guardctl-mcp", home); server != "" {
			found.Server = server
		}
		return found, nil
	}
	if !shared && !willVanish(self, home) && strings.HasPrefix(filepath.Base(self), "guardctl") {
		return found, nil
	}
	if home == "" {
		return found, errors.New("there is no home folder to copy " + self + " to")
	}
	found.Copied = true
	found.Hook, err = copyHome(found.Hook, "guardctl", home)
	if err == nil && found.Server != "" {
		found.Server, err = copyHome(found.Server, "guardctl-mcp", home)
	}
	return found, err
}

// lastingOnPath gives the lasting path by which the PATH finds a program under a name, or "".
func lastingOnPath(program, name, home string) string {
	if path, err := exec.LookPath(name); err == nil && sameFile(path, program) && !willVanish(path, home) {
		return path
	}
	return ""
}

func copyHome(program, name, home string) (string, error) {
	lasting := filepath.Join(home, ".local", "bin", executableName(name))
	if sameFile(program, lasting) {
		return lasting, nil
	}
	data, err := os.ReadFile(program)
	if err != nil {
		return "", err
	}
	if _, err := os.Readlink(lasting); err == nil { // what it leads to belongs to another install
		_ = os.Remove(lasting)
	}
	return lasting, textfile.Replace(lasting, data, 0o755)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// willVanish recognises what `go run` and npx start, and temp folders, unless the home itself is in one.
func willVanish(path, home string) bool {
	inTemp := func(path string) bool {
		path = strings.TrimPrefix(paths.Native(path), "/private")
		holds := func(dir string) bool { return paths.Style{FoldCase: true}.Within(dir, path) }
		return holds(paths.Native(os.TempDir())) || holds("/tmp") || holds("/var/tmp")
	}
	goCache := "*/" + strings.Repeat("?", 64) + "-d/*"
	isCached := paths.LikeAny([]string{"*/go-build*", goCache, "*/node_modules/*"}, filepath.ToSlash(path))
	return isCached || inTemp(path) && !inTemp(home)
}
