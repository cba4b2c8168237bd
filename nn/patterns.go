package nn

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/pattern"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// AddPatterns gives a network tables of local patterns, which begin by changing nothing in its
// outputs. A value network gets up to so many weights that judge a position. A policy gets
// half as many that score moves, and so does a value network whose search can be guided by them.
//
// Only the network of an [encode.Spatial] with one phase can have any. Others stay as they are.
func (n *Network) AddPatterns(game rules.Game, enc encode.Encoder, weights int) {
	if weights <= 0 || phaseCount(n.Kind, enc) > 1 {
		return
	}
	planner, ok := pattern.NewPlanner(enc)
	if !ok {
		return
	}
	net := n.layers()
	if n.Kind == ValueKind {
		fewest, most := filledRange(game, enc)
		net.Values = planner.Values(weights, net.Layers[1].Out, fewest, most)
	}
	if n.Kind == PolicyKind || len(game.Seats()) == 2 && !rules.HasChance(game) {
		net.Moves = planner.Moves(weights / 2)
	}
}

// sample visits the positions of some random games, and always the same, until they have had
// so many legal moves.
func sample(game rules.Game, budget int, visit func(s rules.State, legal []rules.Move)) {
	const mostPlies = 400
	rng, s, start, ply := seed.NewQuick(0), game.Start(), game.Start(), 0
	var legal []rules.Move
	for ; budget > 0; budget -= 1 + len(legal) {
		if legal = s.AppendMoves(legal[:0]); s.Over() || len(legal) == 0 || ply == mostPlies {
			s.CopyFrom(start)
			ply = 0
			continue
		}
		if !rules.Rolling(s) {
			visit(s, legal)
		}
		s.Play(s, legal[rng.Below(len(legal))])
		ply++
	}
}

// filledRange is the fewest and the most features that hold in random games, which are nearly all pieces.
func filledRange(game rules.Game, enc encode.Encoder) (fewest, most int) {
	set := make([]uint64, enc.Shape().Words())
	fewest = enc.Shape().Active
	sample(game, 100_000, func(s rules.State, _ []rules.Move) {
		enc.Features(set, s)
		count := 0
		for _, word := range set {
			count += bits.OnesCount64(word)
		}
		fewest, most = min(fewest, count), max(most, count)
	})
	return fewest, most
}

// sweeps reports whether a game's moves do more than put down a piece, in that many features are new between a seat's turns.
func sweeps(game rules.Game, enc encode.Encoder) bool {
	const many = 3
	words, turns, changes := enc.Shape().Words(), 0, 0
	set, last := make([]uint64, words), make([]uint64, words*len(game.Seats()))
	sample(game, 2000, func(s rules.State, _ []rules.Move) {
		enc.Features(set, s)
		for w, before := range last[s.Seat()*words:][:words] {
			changes += bits.OnesCount64(set[w] &^ before)
		}
		copy(last[s.Seat()*words:], set)
		turns++
	})
	return changes > many*turns
}
