package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"guardctl/internal/clients"
)

func TestAFolderWithASpaceNeedsNoQuotes(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "Program Files")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	word := commandWord(filepath.Join(dir, "guardctl.exe"))
	if strings.Contains(word, "'") {
		t.Skip("this drive keeps no short names")
	}
	if _, err := os.Stat(filepath.Dir(word)); err != nil || strings.Contains(word, " ") ||
		!isOurs(clients.Handler{Command: word + " hook"}) {
		t.Errorf("%s: %v", word, err)
	}
}
