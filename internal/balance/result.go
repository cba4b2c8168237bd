package balance

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
)

// A Result is how one bot's games against itself went.
type Result struct {
	Game  *games.Definition
	Bot   string
	Seats []string
	Games int
	arena.Overview

	played     map[uint64]bool
	firstMoves map[string]*firstMove
}

type firstMove struct {
	scores    stats.Scores // of the seat that made it
	different int
}

func newResult(j Job) *Result {
	return &Result{Game: j.Game, Bot: j.Player.Name, Seats: j.Game.Rules.Seats(), played: map[uint64]bool{}, firstMoves: map[string]*firstMove{}}
}

func (r *Result) add(g game) {
	r.Add(g.round, g.record, g.outcome)
	r.Games++
	// Two games that only reach the same line by another order of moves are one.
	hashes := g.record.Hashes()
	line := seed.Derive(0, hashes[len(hashes)/2:]...)
	if g.first != "" {
		first := cmp.Or(r.firstMoves[g.first], new(firstMove))
		first.scores.Add(float64(g.outcome.Scores[g.opener]))
		if !r.played[line] {
			first.different++
		}
		r.firstMoves[g.first] = first
	}
	r.played[line] = true
}

// Different counts the games that repeat no other.
func (r *Result) Different() int { return len(r.played) }

// TooAlike reports that the games repeat so much that they show the bot's habits, and not the game.
func (r *Result) TooAlike() bool {
	const enough = 30
	return r.Different() < enough && 2*r.Different() <= r.Games
}

// Score is a seat's share of the points. Its margin counts a repeated game once.
func (r *Result) Score(seat int) (score, margin float64) {
	scores := r.Seat(seat)
	return scores.Mean(), scores.Worth(max(1, scores.Count()*r.Different()/r.Games)).Margin()
}

// A FirstMove is one that began some games, with the score of the seat that made it.
type FirstMove struct {
	Move       string  `json:"move"`
	Games      int     `json:"games"`
	Score      float64 `json:"score"`
	ScoreError float64 `json:"score_error"`
}

// FirstMoves lists them, the most played first.
func (r *Result) FirstMoves() []FirstMove {
	list := []FirstMove{}
	for _, move := range slices.Sorted(maps.Keys(r.firstMoves)) {
		first := r.firstMoves[move]
		list = append(list, FirstMove{move, first.scores.Count(), first.scores.Mean(), first.scores.Worth(max(first.different, 1)).Margin()})
	}
	slices.SortStableFunc(list, func(a, b FirstMove) int { return cmp.Or(b.Games-a.Games, cmp.Compare(b.Score, a.Score)) })
	return list
}
