package referee_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// Two games have the same dice up to a point, and other dice after it. Until a roll differs, all that a bot
// plays, hints and sees must be alike in both. And no die is cast before its roll is played.
func TestNoBotLearnsAFutureRoll(t *testing.T) {
	const sharedRolls = 6
	for _, game := range []string{"pig", "backgammon"} {
		d := fixture.Game(t, game)
		newNetwork := func(kind nn.Kind) *nn.Network {
			return gametest.Must(nn.New(kind, d.Rules, d.Encoders()[0], []int{16}, 1))
		}
		value := gametest.Must(nn.NewValue(newNetwork(nn.ValueKind), d.Rules, d.Encoders()[0]))
		policy := gametest.Must(nn.NewPolicy(newNetwork(nn.PolicyKind), d.Rules, d.Encoders()[0]))
		limits := bots.Limits{Nodes: 40, Lines: 2}
		for name, factory := range map[string]bots.Factory{
			"search": bots.Search(d.Rules, value, bots.SearchOptions{Limits: bots.Limits{Nodes: 2000}}),
			"mcts":   bots.MCTS(d.Rules, policy, value, bots.MCTSOptions{Limits: limits}),
			"uct":    bots.UCT(d.Rules, bots.MCTSOptions{Limits: limits}),
		} {
			play := func(later float64) (seen []string, last rules.Move) {
				cast, rolled := 0, 0
				r := referee.New(d.NewRecord(nil), referee.Terms{Dice: func(seat, turn, roll int) float64 {
					if cast++; cast > sharedRolls {
						return later
					}
					return referee.SeededDice(1)(seat, turn, roll)
				}})
				bot := &engine.Bot{Thinker: gametest.Must(factory(1))}
				for rolled <= sharedRolls {
					hint := gametest.Must(bot.Analyze(t.Context(), r.Record, limits))
					if cast != rolled || hasRoll(r.Record, hint.Line) {
						t.Fatalf("%s in %s: %d dice are cast for %d rolls, and the hint is %v", name, game, cast, rolled, hint.Line)
					}
					turn := gametest.Must(r.Ask(t.Context(), bot))
					if seen, last = append(seen, fmt.Sprint(hint, turn.Nodes, turn.Score), fmt.Sprint(turn.Move)), turn.Move; turn.Rolled {
						rolled++
					}
				}
				return seen[:len(seen)-1], last
			}
			low, lowRoll := play(0)
			if high, highRoll := play(0.999); !slices.Equal(low, high) || lowRoll == highRoll {
				t.Errorf("%s in %s: before %v it sees\n%v\nand before %v\n%v", name, game, lowRoll, low, highRoll, high)
			}
		}
	}
}

func hasRoll(record *rules.Record, line []rules.Move) bool {
	ahead := record.Clone()
	return slices.ContainsFunc(line, func(m rules.Move) bool { return rules.Rolling(ahead.State()) || ahead.Play(m) != nil })
}
