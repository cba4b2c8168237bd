package board

import (
	"slices"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// A symmetric board proves nothing about a game. So a symmetry is tried: random games are played
// beside their images, and every position must have the image's pieces, moves and result.

// The work of a trial is counted in cells read and moves listed.
const (
	// thorough, some tens of milliseconds, is what a symmetry must pass to be used.
	thorough = 6_000_000
	// brief is enough to see that there is no cause to look further.
	brief = 200_000
)

// symmetries are those of the board's isometries that keep the seats, and that the rules respect.
func (l *Layout) symmetries(game rules.Game) []encode.Symmetry {
	all := l.isometries()
	found := all[:1:1]
	for _, candidate := range all {
		if indexOf(found, candidate.Places) >= 0 || !l.newTrial(game, candidate.Places, 0).passes(thorough) {
			continue
		}
		// One symmetry after another is a symmetry, which needs no trial.
		found = append(found, candidate)
		for i := 0; i < len(found); i++ {
			for _, other := range found {
				if k := indexOf(all, compose(found[i].Places, other.Places)); k >= 0 && indexOf(found, all[k].Places) < 0 {
					found = append(found, all[k])
				}
			}
		}
	}
	return slices.DeleteFunc(all[1:], func(s encode.Symmetry) bool { return indexOf(found, s.Places) < 0 })
}

// exchange looks for a symmetry that gives a seat the game of seat 0, unless its usual view does.
func (l *Layout) exchange(game rules.Game, seat int, usual []int) (encode.Symmetry, bool) {
	if l.Setup == nil || l.newTrial(game, usual, seat).passes(brief) {
		return encode.Symmetry{}, false
	}
	for _, candidate := range l.isometries() {
		if l.newTrial(game, candidate.Places, seat).passes(thorough) {
			return candidate, true
		}
	}
	return encode.Symmetry{}, false
}

// A trial plays games beside their images, in which the cells are moved and seat first is seat 0.
type trial struct {
	*Layout
	game         rules.Game
	places       []int
	first, seats int
	rng          seed.Quick
	work         int

	moves, imageMoves []rules.Move
	path              []int
}

func (l *Layout) newTrial(game rules.Game, places []int, first int) *trial {
	return &trial{Layout: l, game: game, places: places, first: first, seats: len(game.Seats()), rng: seed.NewQuick(0)}
}

// passes wants some games to have ended, since the rest say nothing of how one is won.
func (t *trial) passes(work int) bool {
	const mostGames = 2000
	games, ended := 0, 0
	for ; t.work < work && games < mostGames; games++ {
		s, image, ok := t.begin()
		if !ok {
			return false
		}
		if image == nil {
			continue
		}
		alike, over := t.play(s, image)
		if !alike {
			return false
		}
		if over {
			ended++
		}
	}
	return 4*ended >= games
}

// begin returns the start twice if it is its own image. Otherwise it sets up the image of a
// position in which each seat has moved twice, and so is past any rule about who begins. There
// is no image if the game has ended by then.
func (t *trial) begin() (s, image rules.State, ok bool) {
	s = t.game.Start()
	if t.matches(s, s) {
		return s, t.game.Start(), true
	}
	if t.Setup == nil {
		return nil, nil, false
	}
	for range 2 * t.seats {
		if t.moves = s.AppendMoves(t.moves[:0]); len(t.moves) == 0 {
			return s, nil, true
		}
		if s.Play(s, t.moves[t.rng.Below(len(t.moves))]); s.Over() {
			return s, nil, true
		}
	}
	pieces := map[int]Piece{}
	for cell, piece := range t.Pieces(s) {
		piece.Seat = t.seat(piece.Seat)
		pieces[t.places[cell]] = piece
	}
	image, err := t.Setup(pieces, t.seat(s.Seat()))
	return s, image, err == nil && t.matches(s, image)
}

// seat is a seat's image.
func (t *trial) seat(seat int) int { return (seat + t.seats - t.first) % t.seats }

// play plays a game out, or as far as is worth it.
func (t *trial) play(s, image rules.State) (alike, over bool) {
	const mostPlies = 1000
	next := t.game.Start()
	for range mostPlies {
		if s.Over() {
			return t.endAlike(s, image), true
		}
		t.moves, t.imageMoves = s.AppendMoves(t.moves[:0]), image.AppendMoves(t.imageMoves[:0])
		if t.work += len(t.moves); len(t.moves) != len(t.imageMoves) {
			return false, false
		}
		if len(t.moves) == 0 {
			return t.endAlike(s, image), true
		}
		var difference uint64
		for i, m := range t.moves {
			difference += t.key(s, m, true) - t.key(image, t.imageMoves[i], false)
		}
		m := t.moves[t.rng.Below(len(t.moves))]
		key := t.key(s, m, true)
		s.Play(s, m)
		answers := func(m rules.Move) bool {
			if t.key(image, m, false) != key {
				return false
			}
			next.Play(image, m)
			return t.matches(s, next)
		}
		if difference != 0 || !slices.ContainsFunc(t.imageMoves, answers) {
			return false, false
		}
		image, next = next, image
	}
	return t.endAlike(s, image), false
}

// key is a hash of the cells where a move begins and ends, or of their images. A move that has
// none must be its own image.
func (t *trial) key(s rules.State, m rules.Move, mapped bool) uint64 {
	key := uint64(m)
	if t.path = t.Path(t.path[:0], s, m); len(t.path) > 0 {
		from, to := t.path[0], t.path[len(t.path)-1]
		if mapped {
			from, to = t.places[from], t.places[to]
		}
		key = uint64(from+1)<<48 | uint64(to)<<32
	}
	return seed.Derive(key)
}

// matches reports whether one position looks like the image of another.
func (t *trial) matches(s, image rules.State) bool {
	t.work += 1 + len(t.places)
	if t.seat(s.Seat()) != image.Seat() || s.Over() != image.Over() {
		return false
	}
	for cell, place := range t.places {
		piece, filled := t.At(s, cell)
		other, otherFilled := t.At(image, place)
		if filled != otherFilled || filled && other != (Piece{t.seat(piece.Seat), piece.Kind, piece.Count}) {
			return false
		}
	}
	for _, counter := range t.Counters {
		for seat := range t.seats {
			if counter.Of(s, seat) != counter.Of(image, t.seat(seat)) {
				return false
			}
		}
	}
	return true
}

func (t *trial) endAlike(s, image rules.State) bool {
	scores, imageScores := s.Outcome().Scores, image.Outcome().Scores
	for seat := range t.seats {
		if scores[seat] != imageScores[t.seat(seat)] {
			return false
		}
	}
	return true
}
