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
	actors sync.Pool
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
	g.actors.New = func() any {
		return &actor{record: j.Game.NewRecord(nil), policy: policy.Clone(), teacher: newTeacher(), temperature: temperature}
	}
	return g, nil
}

// Lesson plays the lesson that a game brings.
func (g *Grader) Lesson(number int64) graded.Positions {
	a := g.actors.Get().(*actor)
	defer g.actors.Put(a)
	return a.play(g.Plies, g.OpeningPlies, seed.Rand(g.Seed, uint64(number)))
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

// An actor is one worker's policy and teacher.
type actor struct {
	record      *rules.Record
	policy      *nn.Policy
	teacher     teacher
	temperature int

	scores []int
	logits []float32
}

// play plays games for so many plies after their openings, and returns their samples.
func (a *actor) play(plies, openingPlies int, rng *rand.Rand) (grades graded.Positions) {
	// The teacher takes some seats, and shows the policy what its mistakes cost.
	const policyShare, randomShare = 0.6, 0.08
	a.teacher.clear()
	for plies > 0 {
		a.record.Rewind(0)
		opening := rng.IntN(openingPlies)
		var byPolicy [rules.MaxSeats]bool
		for seat := range byPolicy {
			byPolicy[seat] = rng.Float64() < policyShare
		}
		plies-- // so that games which end in their openings count too
		for ply := 0; ply < pliesPerSeat*len(a.record.Game().Seats()) && plies > 0 && !a.record.Ended(); {
			legal := a.record.Legal()
			if rules.Rolling(a.record.State()) {
				_ = a.record.Play(rules.Roll(a.record.State(), legal, rng.Float64())) // it is one of the legal moves
				continue
			}
			choice := rng.IntN(len(legal))
			if ply >= opening {
				plies--
			}
			if ply >= opening && len(legal) > 1 {
				a.scores = a.teacher.appendScores(a.scores[:0], a.record, rng)
				grades = grades.Append(a.record.State(), a.regrets())
				switch {
				case rng.Float64() < randomShare:
				case byPolicy[a.record.State().Seat()]:
					a.logits = a.policy.AppendScores(a.logits[:0], a.record.State(), legal)
					choice = slices.Index(a.logits, slices.Max(a.logits))
				default:
					choice = slices.Index(a.scores, slices.Max(a.scores))
				}
			}
			_ = a.record.Play(legal[choice]) // likewise
			ply++
		}
	}
	return grades
}

// regrets are those of the moves that have just been scored.
func (a *actor) regrets() []byte {
	regrets, best := make([]byte, len(a.scores)), slices.Max(a.scores)
	for i, score := range a.scores {
		regret := (best - score) * graded.RegretSteps / a.temperature
		if search.Decisive(best) {
			regret = (best - score) * graded.RegretSteps / 2 // these scores count plies
		}
		regrets[i] = byte(min(regret, graded.MaxRegret))
	}
	return regrets
}
