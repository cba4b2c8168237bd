package table

import (
	"slices"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
)

// markRules migrates a table of the first release. If a rule that has since been corrected has
// shaped its game, the game keeps the old rules, and its start now says so.
func (t *Table) markRules(game rules.Game) {
	t.RulesMarked = true
	start, err := game.ParsePosition(t.Start)
	if err != nil {
		return // replay reports it
	}
	old := pgn.UnderOldRules(game, start)
	if old == nil {
		return
	}
	oldStart := game.FormatPosition(old)
	for _, text := range t.Moves {
		m, err := game.ParseMove(old, text)
		if err != nil {
			return
		}
		start.Play(start, m)
		old.Play(old, m)
		if start.Hash() != old.Hash() {
			t.Start = oldStart
			return
		}
	}
}

// leaveOldRules gives today's rules to a new game from the usual start.
func (t *Table) leaveOldRules() {
	game := t.def.Rules
	if old := pgn.UnderOldRules(game, game.Start()); old != nil && t.Start == game.FormatPosition(old) {
		t.Start, t.record = game.FormatPosition(game.Start()), rules.NewRecord(game, game.Start())
	}
}

// keepOldDraw keeps the result of a stored game that had ended, and by today's rules goes on. The
// long diagonal of Russian and Brazilian draughts used to draw more games than it should. Any other
// game has had its rules changed by its author, and goes on.
func (t *Table) keepOldDraw() {
	if t.Players != nil && t.Outcome() == nil && slices.Contains([]string{"draughts:rules=russian", "draughts:rules=brazilian"}, t.Game) {
		t.Conceded = newOutcome(rules.Draw(len(t.Seats), "long diagonal rule"), len(t.Seats))
	}
}
