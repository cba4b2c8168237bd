// Package distill makes the samples of a run's policy network. The policy plays games, and
// a shallow search over the value network scores every legal move on the way. So the policy
// learns how much worse each move is than the best, in the positions that it reaches itself.
package distill

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/neural/graded"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// pliesPerSeat ends a game in which neither side knows how to win.
const pliesPerSeat = 80

// Terms say how much is graded beside a generation's games. They travel to other machines.
type Terms struct {
	// Each game whose number is a multiple of Every brings a lesson, of so many Plies. Those that
	// offer a choice give a sample each. With an Every of 0 there are none.
	Every int `json:"every"`
	Plies int `json:"plies"`
	// ExtraDepth is added to the depth of a teacher that searches.
	ExtraDepth int `json:"extra_depth"`
}

// MaxPlies is the most of one lesson.
const MaxPlies = 1 << 14

// NewTerms gives lessons of about so many plies for each of some games, and at least one lesson.
func NewTerms(pliesPerGame float64, games int64, extraDepth int) Terms {
	const usualPlies = 1024 // enough that the last game, which is cut short, matters little
	every := max(1, min(math.Round(usualPlies/pliesPerGame), float64(games)))
	return Terms{int(every), int(min(1+every*pliesPerGame, MaxPlies)), extraDepth}
}

// Among lists those of some consecutive games that bring a lesson.
func (t Terms) Among(first, games int64) (numbers []int64) {
	if every := int64(t.Every); every > 0 {
		for number := (first + every - 1) / every * every; number < first+games; number += every {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// A Job is all that decides a lesson but its number, and how the processor rounds the policy's floats.
type Job struct {
	Terms
	Game          *games.Definition
	Policy, Value *nn.Network
	// OpeningPlies is the most random plies that open a game.
	OpeningPlies int
	Seed         uint64
}

// A Grader plays the lessons of a job. It is safe for concurrent use.
type Grader struct {
	Job
	workers sync.Pool
}

// NewGrader readies the job's networks, if it has any lessons.
func NewGrader(j Job) (*Grader, error) {
	g := &Grader{Job: j}
	if j.Every == 0 {
		return g, nil
	}
	policy, err := nn.NewPolicy(j.Policy, j.Game.Rules, j.Game.EncoderOf(j.Policy))
	if err != nil {
		return nil, err
	}
	value, err := nn.NewValue(j.Value, j.Game.Rules, j.Game.EncoderOf(j.Value))
	if err != nil {
		return nil, err
	}
	newTeacher, temperature := teachers(j.Game.Rules, value, j.ExtraDepth)
	g.workers.New = func() any {
		return &worker{record: j.Game.NewRecord(nil), policy: policy.Clone(), teacher: newTeacher(), temperature: temperature}
	}
	return g, nil
}

// Lesson plays the lesson that a game brings.
func (g *Grader) Lesson(number int64) graded.Positions {
	w := g.workers.Get().(*worker)
	defer g.workers.Put(w)
	return w.play(g.Plies, g.OpeningPlies, seed.Rand(g.Seed, uint64(number)))
}

// Grade plays the lessons of some consecutive games on some threads, which keep to the free cores unless those are nil.
func (g *Grader) Grade(ctx context.Context, first, games int64, threads int, cores *parallel.Cores) (graded.Positions, error) {
	numbers := g.Among(first, games)
	lessons := make([]graded.Positions, len(numbers))
	err := cores.For(ctx, threads, len(numbers), func(_ context.Context, _, i int) error {
		lessons[i] = g.Lesson(numbers[i])
		return nil
	})
	return slices.Concat(lessons...), err
}

// A worker is one thread's policy and teacher.
type worker struct {
	record      *rules.Record
	policy      *nn.Policy
	teacher     teacher
	temperature int

	scores []int
	logits []float32
}

// play plays games for so many plies after their openings, and returns their samples.
func (w *worker) play(plies, openingPlies int, rng *rand.Rand) (grades graded.Positions) {
	// The teacher takes some seats, and shows the policy what its mistakes cost.
	const policyShare, randomShare = 0.6, 0.08
	w.teacher.clear()
	for plies > 0 {
		w.record.Rewind(0)
		opening := rng.IntN(openingPlies)
		var byPolicy [rules.MaxSeats]bool
		for seat := range byPolicy {
			byPolicy[seat] = rng.Float64() < policyShare
		}
		plies-- // so that games which end in their openings count too
		for ply := 0; ply < pliesPerSeat*len(w.record.Game().Seats()) && plies > 0 && !w.record.Ended(); {
			legal := w.record.Legal()
			if rules.Rolling(w.record.State()) {
				_ = w.record.Play(rules.Roll(w.record.State(), legal, rng.Float64())) // it is one of the legal moves
				continue
			}
			choice := rng.IntN(len(legal))
			if ply >= opening {
				plies--
			}
			if ply >= opening && len(legal) > 1 {
				w.scores = w.teacher.appendScores(w.scores[:0], w.record, rng)
				grades = grades.Append(w.record.State(), w.regrets())
				switch {
				case rng.Float64() < randomShare:
				case byPolicy[w.record.State().Seat()]:
					w.logits = w.policy.AppendScores(w.logits[:0], w.record.State(), legal)
					choice = slices.Index(w.logits, slices.Max(w.logits))
				default:
					choice = slices.Index(w.scores, slices.Max(w.scores))
				}
			}
			_ = w.record.Play(legal[choice]) // likewise
			ply++
		}
	}
	return grades
}

// regrets are those of the moves that have just been scored.
func (w *worker) regrets() []byte {
	regrets, best := make([]byte, len(w.scores)), slices.Max(w.scores)
	for i, score := range w.scores {
		regret := (best - score) * graded.RegretSteps / w.temperature
		if search.Decisive(best) {
			regret = (best - score) * graded.RegretSteps / 2 // these scores count plies
		}
		regrets[i] = byte(min(regret, graded.MaxRegret))
	}
	return regrets
}
