// Package enginetest is the body of the fuzz targets for what engines write.
package enginetest

import (
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/client"
	"github.com/kingmaker/kingmaker/internal/engine/server"
	"github.com/kingmaker/kingmaker/rules"
)

// ReadOutput reads any text as an engine's handshake, and as its search of the start. What the
// protocol accepts must make a valid choice.
func ReadOutput(t *testing.T, protocol client.Protocol, game rules.Game, output string, options map[string]string) {
	t.Helper()
	ask := func(_, _ string, other func(string, []string)) error {
		for line := range strings.Lines(output) {
			if other != nil {
				other(protocol.Split(line))
			}
		}
		return nil
	}
	_ = protocol.Handshake(ask, options) // it may refuse them
	record, findings := rules.NewRecord(game, nil), new(client.Findings)
	for line := range strings.Lines(output) {
		switch word, args := protocol.Split(line); word {
		case "info":
			findings.Add(protocol.ReadInfo(args))
			if c := findings.Choice(0); c.Depth < 0 || c.Nodes < 0 || !(c.Score >= 0 && c.Score <= 1) || c.Mate != 0 && c.Eval != 0 {
				t.Errorf("after %q the choice is %+v", line, c)
			}
		case protocol.Done:
			if m, err := protocol.ParseMove(record, protocol.BestMove(args)); err == nil && !slices.Contains(record.Legal(), m) {
				t.Errorf("%q reads as an illegal move", line)
			}
		}
	}
}

// Serving is the factory for an engine whose bots have no book or noise.
func Serving(factory bots.Factory) server.Factory {
	return func(seed uint64) (*engine.Bot, error) {
		thinker, err := factory(seed)
		return &engine.Bot{Thinker: thinker}, err
	}
}
