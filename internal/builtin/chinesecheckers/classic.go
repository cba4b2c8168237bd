package chinesecheckers

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

// A style is one of the hand-written ways to play Chinese Checkers.
type style string

// The styles, each built on the one before.
const (
	// farthestStyle plays the first move that gets farthest toward the goal.
	farthestStyle style = "farthest"
	// rearStyle gives extra weight to the progress of men far from the goal.
	rearStyle style = "rear"
	// variedStyle draws lots among the farthest moves, with more for rear men.
	variedStyle style = "varied"
	// disuseStyle adds to a man's lots for each turn that it has not moved.
	disuseStyle style = "disuse"
	// lookaheadStyle plans its own next moves as if nobody else moved. It weighs
	// progress as rearStyle does, hurries men that it has left behind, and breaks ties
	// as disuseStyle does.
	lookaheadStyle style = "lookahead"
)

// maxTurns is the most turns that lookaheadStyle plans. Each takes some sixty
// times as long as the one before.
const maxTurns = 4

// Classic has the options style and turns, which only lookaheadStyle heeds.
func Classic(game cc.Game, options *games.Options) bots.Factory {
	chosen := style(options.Choice("style", string(lookaheadStyle), string(farthestStyle), string(rearStyle), string(variedStyle), string(disuseStyle)))
	turns := 1
	if chosen == lookaheadStyle {
		turns = options.Int("turns", 2, 1, maxTurns)
	}
	return func(botSeed uint64) (bots.Bot, error) {
		return &classicBot{game: game, style: chosen, turns: turns, rng: seed.Rand(botSeed)}, nil
	}
}

type classicBot struct {
	game  cc.Game
	style style
	turns int
	rng   *rand.Rand

	// These are by hole, for the present mover.
	distance, burden, idle [cc.Holes]int

	moves [maxTurns][]rules.Move // by turns left
}

func (b *classicBot) Close() error { return nil }

func (b *classicBot) Move(ctx context.Context, record *rules.Record) (bots.Choice, error) {
	s, moves := record.State().(*cc.State), record.Legal()
	if len(moves) == 1 {
		return bots.Choice{Move: moves[0]}, nil
	}
	b.survey(s, record.Moves())
	choice, best, allLots := moves[0], math.MinInt, 0
	for _, m := range moves {
		if b.turns > 2 && ctx.Err() != nil {
			break
		}
		worth := b.worth(s, m, b.turns) + b.urgency(s, m)
		if worth > best {
			choice, best, allLots = m, worth, 0
		}
		if worth == best && b.style != farthestStyle && b.style != rearStyle {
			from, _ := cc.Ends(m)
			lots := (1 + b.distance[from]) * (1 + b.distance[from]) * (1 + b.idle[from])
			allLots += lots
			if b.rng.IntN(allLots) < lots {
				choice = m
			}
		}
	}
	return bots.Choice{Move: choice}, ctx.Err()
}

const (
	// rearScale is the distance over which the worth of a step doubles, for
	// the styles that favour rear men.
	rearScale = 8
	// progressUnit scales progress so that it bears three discounts with no rounding.
	progressUnit = 64
)

// survey rates each hole. A move's progress is the burden that it sheds.
func (b *classicBot) survey(s *cc.State, history []rules.Move) {
	corner := b.game.Corner(s.Seat())
	for h := range cc.Hole(cc.Holes) {
		distance := h.Turn(-corner).Distance()
		b.distance[h], b.burden[h] = distance, distance
		if b.style == rearStyle || b.style == lookaheadStyle {
			b.burden[h] = distance * (distance + 2*rearScale)
		}
	}
	if b.style == disuseStyle || b.style == lookaheadStyle {
		b.countIdle(s.Army(s.Seat()), corner, history)
	}
}

// countIdle finds how many of the mover's turns each man has sat out. It follows
// the army back through the game: a move is the mover's if it ends on one of them.
func (b *classicBot) countIdle(army cc.Army, corner int, history []rules.Move) {
	var own, waiting [cc.Holes]bool
	for seen := range army.All() {
		own[seen.Turn(corner)], waiting[seen.Turn(corner)] = true, true
	}
	turns := 0
	for i := len(history) - 1; i >= 0; i-- {
		if from, to := cc.Ends(history[i]); history[i] != cc.Pass && own[to] {
			if waiting[to] {
				b.idle[to], waiting[to] = turns, false
			}
			own[from], own[to] = true, false
			turns++
		}
	}
	for h, unmoved := range waiting {
		if unmoved {
			b.idle[h] = turns
		}
	}
}

// urgency is what lookaheadStyle adds for bringing on a rear man that has long been idle,
// or trails its army by far. Left any longer it may be walled in by the army that
// is arriving, and then its owner can never finish.
func (b *classicBot) urgency(s *cc.State, m rules.Move) int {
	const (
		rear     = 12 // the distance of the row in front of the corner
		patience = 10 // turns
		slack    = 5  // steps more than the average man has to go
	)
	from, to := cc.Ends(m)
	depth := b.distance[from] - rear
	if b.style != lookaheadStyle || depth < 0 || b.distance[to] >= b.distance[from] {
		return 0
	}
	idle := max(0, b.idle[from]-patience)
	trailing := max(0, cc.Men*(b.distance[from]-slack)-s.Remaining(s.Seat()))
	return progressUnit * (4*idle*(depth+1) + trailing*depth)
}

// worth is a move's progress, and three quarters of the worth of the best move to
// follow it. A plan that fills the goal beats any other, and the sooner the better.
func (b *classicBot) worth(s *cc.State, m rules.Move, turns int) int {
	const finish = 1 << 24
	from, to := cc.Ends(m)
	progress := progressUnit * (b.burden[from] - b.burden[to])
	if turns == 1 && (b.style != lookaheadStyle || b.distance[to] > 3) {
		return progress
	}
	after := *s
	after.Rehearse(m)
	if after.GoalFilled(s.Seat()) {
		return finish * turns
	}
	if turns == 1 {
		return progress
	}
	best := math.MinInt
	b.moves[turns-1] = after.AppendMoves(b.moves[turns-1][:0]) // no pass: m can be taken back
	for _, next := range b.moves[turns-1] {
		best = max(best, b.worth(&after, next, turns-1))
	}
	return progress + best*3/4
}
