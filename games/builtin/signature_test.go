package builtin_test

import (
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// A signature sums up the moves, nodes and depths of a bot's game against itself. A commit that changes
// one changes how that bot plays, so it should give its match result.
func TestSignatures(t *testing.T) {
	const plies = 30
	for _, test := range []struct {
		game, bot string
		want      uint32
	}{
		{"checkers", "search:nodes=3000,tables=0", 0xff54fa1c},
		{"chess", "search:nodes=3000", 0x1dddb7a3},
		{"international", "search:nodes=1000,tables=0", 0xf7d9c6c8},
		{"yali", "search:nodes=1000", 0x12612582},
		{"chinese-checkers", "search:nodes=500", 0xccfbd59c},
		{"chinese-checkers:players=3", "search:nodes=500", 0x228ad6f2},
		{"checkers", "mcts:nodes=100", 0x4be51425},
		{"chess", "mcts:nodes=50", 0x8beb932},
		{"checkers", "mcts:nodes=100,model=none", 0x3226bb41},
		{"chess", "mcts:nodes=20,model=none", 0xfa5a61a7},
		{"yali", "mcts:nodes=30,model=none", 0x194c62d7},
		{"chess", "classic:nodes=500,noise=0.2", 0xe1744178},
		{"backgammon", "classic:nodes=20000", 0xc92e4b4d},
		{"backgammon", "mcts:nodes=30,model=none", 0x6237833e},
	} {
		d := fixture.Game(t, test.game)
		bot, record, sum := fixture.Bot(t, d, test.bot, 1), d.NewRecord(nil), uint64(0)
		dice := seed.Rand(1)
		for !record.Ended() && len(record.Moves()) < plies {
			if rules.Rolling(record.State()) {
				_ = record.Play(rules.Roll(record.State(), record.Legal(), dice.Float64())) // it is legal
				continue
			}
			choice, err := bot.Move(t.Context(), record)
			if err == nil {
				err = record.Play(choice.Move)
			}
			if err != nil {
				t.Fatal(err)
			}
			sum = seed.Derive(sum, uint64(choice.Move), uint64(choice.Nodes), uint64(choice.Depth))
		}
		if got := uint32(sum); got != test.want {
			t.Errorf("%s in %s has the signature %#x, not %#x", test.bot, test.game, got, test.want)
		}
	}
}
