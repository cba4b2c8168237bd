package console_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/games/gomoku"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/rules"
)

func TestNoBuiltInGameHasAMistake(t *testing.T) {
	for _, d := range builtin.Catalog() {
		if err := console.CheckRules(d); err != nil {
			t.Error(err)
		}
	}
}

func TestBitboardsMustAgreeWithAt(t *testing.T) {
	d := gomoku.Catalog()[0]
	d.Layout.Bitboards = func(sets []uint64, _ rules.State) { clear(sets) }
	if err := console.CheckRules(d); !strings.Contains(fmt.Sprint(err), "Bitboards and At disagree") {
		t.Errorf("got %v", err)
	}
}
