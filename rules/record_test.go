package rules_test

import (
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

func TestRecord(t *testing.T) {
	game := checkers.Game{}
	record := gametest.Play(t, game, "", "11-15 23-19")
	clone, before := record.Clone(), game.FormatPosition(record.State())
	if err := record.Play(record.Moves()[0]); err == nil || game.FormatPosition(record.State()) != before {
		t.Errorf("an illegal move gives %v, and leaves %s", err, game.FormatPosition(record.State()))
	}
	if record.Rewind(-1); len(record.Legal()) != 7 || len(record.Hashes()) != 1 || game.FormatPosition(clone.State()) != before {
		t.Errorf("rewinding leaves %d legal moves, and the clone at %s", len(record.Legal()), game.FormatPosition(clone.State()))
	}

	one := []rules.Move{clone.Moves()[0]}
	if record.Narrow(clone.Moves()); !slices.Equal(record.Legal(), one) {
		t.Errorf("narrowing leaves %x, want %x", record.Legal(), one)
	}
	if record.Narrow(nil); !slices.Equal(record.Legal(), one) {
		t.Errorf("narrowing to no move leaves %x", record.Legal())
	}

	clone.Cap = 2
	if outcome, ended := clone.Outcome(); !ended || outcome != rules.Draw(2, "move cap") {
		t.Errorf("at the cap the outcome is %v, %v", outcome, ended)
	}
}
