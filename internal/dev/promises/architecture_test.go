package promises

import (
	"os"
	"path"
	"strings"
	"testing"
)

func TestTheArchitectureNamesEveryPackage(t *testing.T) {
	page, err := os.ReadFile("../../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range ownPackages(t) {
		if !strings.Contains(string(page), "`"+path.Base(p.ImportPath)+"`") {
			t.Errorf("docs/architecture.md does not name %s", p.ImportPath)
		}
	}
}
