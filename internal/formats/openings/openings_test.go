package openings

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
)

func FuzzRead(f *testing.F) {
	f.Add([]byte("1. 11-15 24-20 *\n1. 9-14 22-18 2. 1-2 *"), uint8(2))
	f.Add([]byte("# endings\r\n4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8;\r\n"), uint8(0))
	f.Add([]byte("B:W21,22:B1,2\nW:WK1:B5"), uint8(1))
	f.Add([]byte("[Variant \"chinese-checkers:players=3\"]\n1. c1-e5 *"), uint8(0))
	catalog, path := games.Builtin(), filepath.Join(f.TempDir(), "openings")
	f.Fuzz(func(t *testing.T, content []byte, plies uint8) {
		if err := os.WriteFile(path, content, 0o666); err != nil {
			t.Fatal(err)
		}
		set, err := Read(t.Context(), path, textfile.Decoder{}, catalog, int(plies))
		if (err == nil) == (len(set.Records) == 0) {
			t.Fatalf("%d openings, and error %v", len(set.Records), err)
		}
		for _, o := range set.Records {
			if o.Game().Name() != set.Game.Rules.Name() || len(o.Legal()) == 0 || plies > 0 && len(o.Moves()) > int(plies) {
				t.Errorf("an opening of %s, of %d plies, with %d moves to play", o.Game().Name(), len(o.Moves()), len(o.Legal()))
			}
		}
	})
}
