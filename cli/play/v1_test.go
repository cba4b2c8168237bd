package play

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games/builtin"
)

func loadAndType(t *testing.T, path, typed string) (string, error) {
	var out strings.Builder
	cmd := gameCommand(builtin.Catalog())
	cmd.SetArgs([]string{"--bot=human", "--load", path})
	cmd.SetIn(strings.NewReader(typed))
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

// The files in testdata/v1 were saved by play --save in format version 1. Every later
// version must go on from them, so they are never to be regenerated.
func TestV1GamesGoOn(t *testing.T) {
	for name, want := range map[string]string{
		"evening.pdn": "1. 11-15 21-17 2. 8-11 17-14\nBlack> position\nB:W14,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,10,11,12,15\n",
		"ending.pgn":  "40. a8=Q+\nBlack> position\nQ3k3/8/8/8/8/8/8/4K3 b - - 0 40\n",
		"three.pgn":   "1. c1-e5\nGreen> position\nG:R=a1-b2,c2-d4,e5:G=",
	} {
		if out, err := loadAndType(t, filepath.Join("testdata", "v1", name), "history\nposition\n"); err != nil || !strings.Contains(out, want) {
			t.Errorf("%s: want %q, got %v and\n%s", name, want, err, out)
		}
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "later.pdn")
	if err := os.WriteFile(path, []byte("[KingmakerFormat \"2\"]\n\n1. 11-15 *\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := loadAndType(t, path, ""); err == nil || !strings.Contains(err.Error(), `later.pdn: game 1, line 1: it has format version "2"`) {
		t.Errorf("got %v", err)
	}
}
