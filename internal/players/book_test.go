package players_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/players"
)

func bookSpec(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "book.pgn")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return "first:book=" + spec.Quote(path)
}

func TestBookIsPlayedWhileItLasts(t *testing.T) {
	d, _ := builtin.Catalog().Find("chess")
	player, err := players.Load(d, bookSpec(t, "1. e4 e5 *\n\n1. e4 c5 (1... e6 2. d4 (2. d3) 2... --) *\n\n1. d4 Nf6 2. c4 e6 3. Nc3 *\n"))
	if err != nil {
		t.Fatal(err)
	}
	for played, want := range map[string]map[string]bool{
		"":             {"e4": true, "d4": true},
		"e4":           {"e5": true, "c5": true, "e6": true},
		"e4 e6":        {"d4": true, "d3": true}, // from the variations
		"c4 e6 d4 Nf6": {"Nc3": true},            // by another order of moves
		"h4":           nil,
	} {
		record := d.NewRecord(nil)
		for text := range strings.FieldsSeq(played) {
			m, _ := d.Rules.ParseMove(record.State(), text)
			_ = record.Play(m)
		}
		if want == nil {
			want = map[string]bool{d.Rules.FormatMove(record.State(), record.Legal()[0]): true}
		}
		got := map[string]bool{}
		for seed := range uint64(40) {
			bot, _ := player.Start(seed)
			choice, _ := bot.Move(t.Context(), record)
			got[d.Rules.FormatMove(record.State(), choice.Move)] = true
		}
		if !maps.Equal(got, want) {
			t.Errorf("after %q it plays %v", played, got)
		}
	}
}

func TestBadBookIsRefused(t *testing.T) {
	d, _ := builtin.Catalog().Find("chess")
	for text, want := range map[string]string{"": "holds no moves of chess", "1. e4 e5 *\n\n1. e5 *": "game 2, line 3"} {
		if _, err := players.Load(d, bookSpec(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %s", err, want)
		}
	}
}
