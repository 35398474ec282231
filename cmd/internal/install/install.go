// Package install registers guardctl with agents, and takes it out again.
package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"

	"guardctl/internal/clients"
	"guardctl/internal/disk"
	"guardctl/internal/textfile"
)

// LockdownPack names the guards that come with the MCP server.
const LockdownPack = "lockdown/*"

// IsPresent reports whether an agent seems to be on this machine.
func IsPresent(c clients.Client) bool {
	_, missing := exec.LookPath(c.Program)
	return missing == nil || disk.IsThere(c.Folder)
}

// Read gives one of an agent's settings files. A file that is not there says nothing.
func Read(c clients.Client, path string) (clients.Settings, error) {
	text, err := textfile.Read(path, 16<<20)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return clients.Settings{}, nil
	case err != nil:
		return clients.Settings{}, err
	case c.Event == "":
		return readPlugin(text)
	case filepath.Ext(path) == ".toml":
		var data map[string]any
		if err := toml.Unmarshal([]byte(text), &data); err != nil {
			return clients.Settings{}, err
		}
		converted, _ := json.Marshal(data) // only nan and inf fail, which no agent's setting takes
		return clients.Parse(string(converted))
	}
	return c.Parse(text)
}

// Fault says why an agent would not run a handler on every call, or gives "".
func Fault(c clients.Client, h clients.Handler) string {
	switch {
	case !h.SeesEverything():
		return "has a matcher other than *, an if, or async, so calls get past it"
	case c.Grouped && (h.Event != c.Event || h.Index < 0 || h.Type == ""):
		return `is not of the form {"` + c.Event + `": [{"hooks": [{"type": "command", …}]}]}`
	case !strings.EqualFold(h.Event, c.Event):
		return "is not under " + c.Event
	case h.Timeout != 0 && h.Timeout < float64(c.Second):
		return "has a timeout of under a second, and a call that times out runs"
	}
	return ""
}

// Register adds the hook to a file, in place of any earlier copy. It reports whether the file changed.
func Register(c clients.Client, path, binary string) (bool, error) {
	if c.Event == "" {
		return writePlugin(path, binary)
	}
	d, err := openDocument(path, c.Comments)
	if err != nil {
		return false, err
	}
	existing, err := Read(c, path)
	if err != nil {
		return false, fmt.Errorf("%s was left alone, because the agent would run none of its hooks: %w", path, err)
	}
	wanted := handlerFor(c, binary)
	ours := slices.DeleteFunc(existing.Handlers, func(h clients.Handler) bool { return !isOurs(h) })
	if len(ours) == 1 && ours[0].Line() == wanted.line() && Fault(c, ours[0]) == "" {
		return false, nil
	}
	dropHandlers(d, c.Event)
	var entry any = group{"*", []handler{wanted}}
	if !c.Grouped {
		entry = wanted
		d.ensure(&d.root, "version", 1, 1)
	}
	d.push(d.ensure(d.ensure(&d.root, "hooks", struct{}{}, 1), c.Event, []any{}, 2), entry, 3)
	return d.save(0o644)
}

// dropHandlers removes guardctl's handlers, and reports whether that emptied the event's list.
func dropHandlers(d *document, event string) bool {
	ours := func(entry *hujson.Value) bool {
		var h clients.Handler
		return json.Unmarshal([]byte(clients.Uncommented(entry.String())), &h) == nil && isOurs(h)
	}
	return dropItems(member(member(&d.root, "hooks"), event), func(entry *hujson.Value) bool {
		return ours(entry) || dropItems(member(entry, "hooks"), ours)
	})
}

// Unregister takes the hook out of a file. It reports whether the file changed.
func Unregister(c clients.Client, path string) (bool, error) {
	if !disk.IsThere(path) {
		return false, nil
	}
	if c.Event == "" {
		return true, os.Remove(path)
	}
	d, err := openDocument(path, c.Comments)
	if err != nil {
		return false, err
	}
	if dropHandlers(d, c.Event) && dropMember(member(&d.root, "hooks"), c.Event) {
		if !dropMember(&d.root, "hooks") && !c.Grouped && len(d.root.Value.(*hujson.Object).Members) == 1 {
			dropMember(&d.root, "version")
		}
	}
	return d.save(0o644)
}

// ProjectServerFile is where Claude Code keeps a project's MCP servers.
func ProjectServerFile(root string) string { return filepath.Join(root, ".mcp.json") }

// Server gives the program of guardctl's MCP server in one of Claude Code's files, or "".
func Server(path string) string {
	var file struct {
		McpServers map[string]struct{ Command string }
	}
	text, _ := textfile.Read(path, 256<<20)
	_ = json.Unmarshal([]byte(text), &file) // a file that does not parse has no server
	return file.McpServers["guardctl"].Command
}

// RegisterServer adds the MCP server to one of Claude Code's files, or with no binary takes it out.
func RegisterServer(path, binary string) (bool, error) {
	d, err := openDocument(path, false)
	if err != nil || Server(path) == binary {
		return false, err
	}
	if dropMember(member(&d.root, "mcpServers"), "guardctl") && binary == "" {
		dropMember(&d.root, "mcpServers")
	}
	if binary != "" {
		d.ensure(d.ensure(&d.root, "mcpServers", struct{}{}, 1), "guardctl", handler{Type: "stdio", Command: binary}, 2)
	}
	return d.save(0o600)
}
