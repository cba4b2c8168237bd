// Package distill makes the samples of a run's policy network. The policy plays games, and
// a shallow search over the value network scores every legal move on the way. So the policy
// learns how much worse each move is than the best, in the positions that it reaches itself.
package distill

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// chunkPlies is how long one worker plays at a time, from a seed of its own.
	chunkPlies = 2048
	// pliesPerSeat ends a game in which neither side knows how to win.
	pliesPerSeat = 80
)

// A Job is some positions to reach and to score. They do not depend on the number of workers.
type Job struct {
	Game          *games.Definition
	Policy, Value *nn.Network
	// Plies is how many to play. Those that offer a choice give a sample each.
	Plies int
	// OpeningPlies is the most random plies that open a game.
	OpeningPlies int
	// ExtraDepth is added to the depth of a teacher that searches.
	ExtraDepth int
	Seed       uint64
	Workers    int
}

// Samples does the job.
func (j Job) Samples(ctx context.Context) (learn.Samples, error) {
	policy, err := nn.NewPolicy(j.Policy, j.Game.Rules, j.Game.EncoderOf(j.Policy))
	if err != nil {
		return learn.Samples{}, err
	}
	value, err := nn.NewValue(j.Value, j.Game.Rules, j.Game.EncoderOf(j.Value))
	if err != nil {
		return learn.Samples{}, err
	}
	newTeacher, temperature := teachers(j.Game.Rules, value, j.ExtraDepth)
	chunks, actors := make([][][]byte, (j.Plies+chunkPlies-1)/chunkPlies), make([]*actor, max(j.Workers, 1))
	err = parallel.For(ctx, j.Workers, len(chunks), func(_ context.Context, worker, i int) (err error) {
		if actors[worker] == nil {
			actors[worker] = &actor{record: j.Game.NewRecord(nil), policy: policy.Clone(), teacher: newTeacher(), temperature: temperature}
		}
		chunks[i], err = actors[worker].play(min(chunkPlies, j.Plies-i*chunkPlies), j.OpeningPlies, seed.Rand(j.Seed, uint64(i)))
		return err
	})
	return learn.PackGraded(slices.Concat(chunks...)), err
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
func (a *actor) play(plies, openingPlies int, rng *rand.Rand) (samples [][]byte, err error) {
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
				samples = append(samples, a.sample())
				switch {
				case rng.Float64() < randomShare:
				case byPolicy[a.record.State().Seat()]:
					a.logits = a.policy.AppendScores(a.logits[:0], a.record.State(), legal)
					choice = slices.Index(a.logits, slices.Max(a.logits))
				default:
					choice = slices.Index(a.scores, slices.Max(a.scores))
				}
			}
			if err := a.record.Play(legal[choice]); err != nil {
				return nil, err
			}
			ply++
		}
	}
	return samples, nil
}

// sample is the present position, with the regret of each move that has just been scored.
func (a *actor) sample() []byte {
	sample, best := a.record.State().AppendPacked(nil), slices.Max(a.scores)
	for _, score := range a.scores {
		regret := (best - score) * learn.RegretSteps / a.temperature
		if search.Decisive(best) {
			regret = (best - score) * learn.RegretSteps / 2 // these scores count plies
		}
		sample = append(sample, byte(min(regret, learn.MaxRegret)))
	}
	return sample
}
