package engine

import (
	"fmt"

	"github.com/kingmaker/kingmaker/rules"
)

// Replay plays the moves that a GUI has sent, from start or if that is nil from the game's own.
func Replay(game rules.Game, start rules.State, moves []string, parse func(*rules.Record, string) (rules.Move, error)) (*rules.Record, error) {
	record := rules.NewRecord(game, start)
	for i, text := range moves {
		m, err := parse(record, text)
		if err == nil {
			err = record.Play(m)
		}
		if err != nil {
			return nil, fmt.Errorf("ply %d: %w", i+1, err)
		}
	}
	return record, nil
}
