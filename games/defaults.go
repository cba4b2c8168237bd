package games

import (
	"math"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// A profile is what some random games show of a game.
type profile struct {
	// branching is the mean number of legal moves, where there is a choice.
	branching float64
	// length is the mean number of plies, without the rolls. Random play that goes on and on counts as far as
	// good play would take.
	length float64
	// tactical is the share of positions that are forced, or have a noisy move.
	tactical float64
}

// profileOf takes a few milliseconds, and always gives the same answer.
func profileOf(game rules.Game) profile {
	const games, pliesPerSeat = 48, 60
	var plies, choices, moves, tactical int
	rng, record := seed.Rand(0), rules.NewRecord(game, nil)
	for range games {
		for record.Rewind(0); !record.Ended() && len(record.Moves()) < pliesPerSeat*len(game.Seats()); {
			legal := record.Legal()
			if rules.Rolling(record.State()) {
				_ = record.Play(rules.Roll(record.State(), legal, rng.Float64()))
				continue
			}
			plies++
			if len(legal) > 1 {
				choices, moves = choices+1, moves+len(legal)
			}
			if isTactical(record.State()) {
				tactical++
			}
			_ = record.Play(legal[rng.IntN(len(legal))]) // it is one of the legal moves
		}
	}
	return profile{
		branching: max(2, float64(moves)/float64(max(choices, 1))), length: max(1, float64(plies)/games),
		tactical: float64(tactical) / float64(max(plies, 1)),
	}
}

func isTactical(s rules.State) bool {
	if forcer, ok := s.(rules.Forcer); ok && forcer.Forced() {
		return true
	}
	noisy, ok := s.(rules.Noisy)
	return ok && len(noisy.AppendNoisy(nil)) > 0
}

// Settings returns the game's default training settings. They follow from the length of its
// games, its number of moves, how often they capture and the size of its encoding, and Tune has
// the last word.
func (d *Definition) Settings() Settings {
	game := d.Rules
	p, seats := profileOf(game), len(game.Seats())
	// A generation has about as many positions in every game.
	games := rounded(49000/p.length, 50, 4000)
	// The teacher must see a move and the best answers to it.
	nodes := rounded(3.1*p.branching, 10, 400)
	s := Settings{
		FirstGames: rounded(1e7/(p.length*p.branching), 200, 20000), FirstBots: []string{"random", "greedy"},
		Hidden: 256, ValueHidden: 192,
		Games: games, GameGrowth: games / 40, MaxGames: 5 * games,
		Nodes: nodes, NodeGrowth: 1 + nodes/64, MaxNodes: 20 * nodes,
		OpeningPlies: rounded(p.length/3, 4, 13), LongOpeningPlies: rounded(0.82*p.length, 4, 50),
		Adjudicate: 0.9, WinScore: 0.87,
		Lambda: 0.8, Discount: 0.998,
		Window: 0.4, WindowMB: 256,
		Reuse: 5, Batch: 512, Rate: 0.006, RateHalving: 40, WeightDecay: 0.02, Average: 8,
		// A policy's sample costs more with every move that must be graded.
		PolicyReuse: float64(rounded(1000/p.branching, 10, 200)) / 100, PolicyBatch: 512, PolicyRate: 0.005,
		MaxValueHidden: 256, DiskMB: 1024,
	}
	const manyFeatures = 600
	enc := d.Encoders()[0]
	large := enc != nil && enc.Shape().Features > manyFeatures
	if large {
		// Samples are scarce for so many weights, and a leaf of the search is dear.
		s.ValueHidden, s.WeightDecay = 128, 0.05
	}
	_, race := game.Start().(rules.Racer)
	const fewTactics, long = 0.15, 40 // checkers has a share of 0.27, and YALi under 0.1
	if p.tactical < fewTactics && p.length > long && !race && seats == 2 {
		// A shallow search sees little of what a quiet move is worth. So results must reach far back
		// into a game, and play improves by many small generations sooner than by a few large ones.
		// Such targets are noisy, which a narrower network bears better.
		s.Lambda, s.ValueHidden = math.Round(100-500/p.length)/100, 128
		s.FirstGames, s.Games = rounded(float64(s.FirstGames)/3, 200, 20000), rounded(float64(games)/4, 50, 4000)
		s.GameGrowth = s.Games / 20
	}
	if race {
		// Random play never finishes, and a long random opening is only a slow start.
		s.FirstBots, s.OpeningPlies, s.LongOpeningPlies = []string{"greedy:noise=0.05", "greedy:noise=0.15"}, 3*seats, 10*seats
	}
	if race || seats > 2 {
		// A second ply says little here and costs much, so the teacher looks at one.
		s.Nodes, s.NodeGrowth, s.MaxNodes = 1, 0, 1
		s.Reuse, s.Rate, s.WeightDecay, s.Discount = 2, 0.005, 0.02, 0.999
	}
	if seats > 2 {
		// A result is mostly the luck of the other seats, so the search's scores count for more.
		// A discount would pay whoever is behind for dragging the game out.
		s.Lambda, s.Discount, s.Reuse, s.Rate = 0.5, 1, 4, 0.004
	}
	if d.learnsPatterns() {
		s.usePatterns(p, games)
	}
	if rules.HasChance(game) {
		s.suitChance(p, large)
	}
	if d.Tune != nil {
		d.Tune(&s)
	}
	return s
}

// learnsPatterns reports whether the game is of the kind in which pattern tables have been shown
// to help: two seats and no chance, on a board whose cells hold one piece at most. Races and games
// like chess are searched in ways of their own, which have no use for a guide.
func (d *Definition) learnsPatterns() bool {
	spatial, ok := d.Encoders()[0].(encode.Spatial)
	_, race := d.Rules.Start().(rules.Racer)
	_, staged := d.Rules.Start().(rules.Staged)
	if !ok || race || staged || len(d.Rules.Seats()) > 2 || rules.HasChance(d.Rules) {
		return false
	}
	places := spatial.Places()
	return len(places) > 1 && len(places[0].Features) == 0
}

// usePatterns gives the networks pattern tables, in a game that would have so many games a generation.
func (s *Settings) usePatterns(p profile, games int) {
	s.PatternWeights, s.Hidden, s.ValueHidden = 1<<18, 128, 128
	// The teacher looks only at the moves that the tables find likely, and finishes its depth. With
	// so few nodes it sees one ply where many moves are likely, and looks on where few are. The
	// wider the game, the less a further ply is worth its cost.
	s.Nodes, s.NodeGrowth, s.MaxNodes = 10, 1, rounded(500/p.branching, 32, 100)
	// Tables learn from few samples, and so need little of random play.
	s.FirstGames, s.Games = min(s.FirstGames, 2000), max(games/2, 500)
	s.GameGrowth, s.MaxGames = s.Games/20, 10*s.Games
	s.Lambda, s.Reuse = 0.8, 3
	// The last moves of a game are where the tables learn what a threat is.
	s.Adjudicate = 0.5
}

// suitChance changes the settings for a game with dice, whose encoding may be large.
func (s *Settings) suitChance(p profile, large bool) {
	// A second ply costs as many times more as there are rolls and answers, and more games teach more.
	s.Nodes, s.NodeGrowth, s.MaxNodes = 1, 0, 1
	// The dice vary the games by themselves, and can turn any of them, so none is cut short.
	s.OpeningPlies, s.LongOpeningPlies, s.Adjudicate = 2, s.OpeningPlies, 0
	// A result is mostly luck, so the search's scores count for more. A discount would pay
	// whoever is behind for dragging the game out.
	s.Lambda, s.Discount = 0.65, 1
	// What those scores know moves only a few plies back in a generation, so generations are small.
	s.Games = rounded(24000/p.length, 50, 4000)
	// A greedy winner would teach that every capture is good, and bots that believe it may never finish.
	s.FirstGames, s.FirstBots = 4*s.Games, []string{"random"}
	s.GameGrowth, s.MaxGames = s.Games/20, 20*s.Games
	// The targets are noisy, which a low rate bears better.
	s.Reuse, s.Batch, s.Rate, s.WeightDecay, s.Window = 1.5, 256, 0.0025, 0.1, 0.2
	s.Hidden, s.ValueHidden, s.PolicyReuse = 128, 128, min(s.PolicyReuse, 0.1)
	if large {
		// So shallow a search rests on the network's judgement, and has time for a wide one.
		s.WidenEvery, s.MaxValueHidden = 80, 512
	}
}

// rounded is x to two significant digits, within limits.
func rounded(x float64, least, most int) int {
	step := 1.0
	for x >= 100*step {
		step *= 10
	}
	return max(least, min(int(math.Round(x/step)*step), most))
}
