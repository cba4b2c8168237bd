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

// A Style is one of the hand-written ways to play Chinese Checkers.
type Style string

// The styles, each built on the one before.
const (
	// Farthest plays the first move that gets farthest toward the goal.
	Farthest Style = "farthest"
	// Rear gives extra weight to the progress of men far from the goal.
	Rear Style = "rear"
	// Varied draws lots among the farthest moves, with more for rear men.
	Varied Style = "varied"
	// Disuse adds to a man's lots for each turn that it has not moved.
	Disuse Style = "disuse"
	// Lookahead plans its own next moves as if nobody else moved. It weighs
	// progress as Rear does, hurries men that it has left behind, and breaks ties
	// as Disuse does.
	Lookahead Style = "lookahead"
)

// MaxTurns is the most turns that Lookahead plans. Each takes some sixty
// times as long as the one before.
const MaxTurns = 4

// Classic has the options style and turns, which only Lookahead heeds.
func Classic(game cc.Game, options *games.Options) bots.Factory {
	style := Style(options.Choice("style", string(Lookahead), string(Farthest), string(Rear), string(Varied), string(Disuse)))
	turns := 1
	if style == Lookahead {
		turns = options.Int("turns", 2, 1, MaxTurns)
	}
	return func(botSeed uint64) (bots.Bot, error) {
		return &classicBot{game: game, style: style, turns: turns, rng: seed.Rand(botSeed)}, nil
	}
}

type classicBot struct {
	game  cc.Game
	style Style
	turns int
	rng   *rand.Rand

	// These are by hole, for the present mover.
	distance, burden, idle [cc.Holes]int

	moves [MaxTurns][]rules.Move // by turns left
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
		if worth == best && b.style != Farthest && b.style != Rear {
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
		if b.style == Rear || b.style == Lookahead {
			b.burden[h] = distance * (distance + 2*rearScale)
		}
	}
	if b.style == Disuse || b.style == Lookahead {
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

// urgency is what Lookahead adds for bringing on a rear man that has long been idle,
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
	if b.style != Lookahead || depth < 0 || b.distance[to] >= b.distance[from] {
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
	if turns == 1 && (b.style != Lookahead || b.distance[to] > 3) {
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
