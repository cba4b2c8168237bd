package scaffold_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/scaffold"
)

func TestEveryOriginalIsCopiedUnderTheNewName(t *testing.T) {
	source := gametest.Must(scaffold.FindSource(t.Context()))
	for _, like := range scaffold.Originals() {
		dir := filepath.Join(t.TempDir(), "My Game!")
		if err := scaffold.Write(dir, like, source); err != nil {
			t.Fatal(err)
		}
		text := string(gametest.Must(os.ReadFile(filepath.Join(dir, scaffold.GameFile))))
		if !strings.Contains(text, `"my-game"`) || strings.Contains(text, `"`+like+`"`) || strings.Contains(text, "/internal/") {
			t.Errorf("the copy of %s is\n%s", like, text)
		}
	}
}

func TestTheManualShowsTheUsualGame(t *testing.T) {
	read := func(path string) string { return string(gametest.Must(os.ReadFile("../../" + path))) }
	_, function, _ := strings.Cut(read("examples/breakthrough/breakthrough.go"), "\nfunc game(")
	if function == "" || !strings.Contains(read("docs/adding-a-game.md"), "```go\nfunc game("+function+"```") {
		t.Error("docs/adding-a-game.md does not show the function game of examples/breakthrough")
	}
}

func TestANewGameHasNoBuiltInGamesName(t *testing.T) {
	for _, d := range fixture.Catalog() {
		if name := spec.Name(d.Rules.Name()); scaffold.Name(name) == name {
			t.Errorf("a new game may be called %s", name)
		}
	}
}
