package encode_test

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules/draughts"
)

// plainDraughtsPlanes gives the features of the seven planes, a square at a time.
func plainDraughtsPlanes(game draughts.Game, s *draughts.State) (planes [7][]int) {
	type cell [2]int
	type piece struct {
		side int // 0 for the mover, 1 for the opponent, and -1 for none
		king bool
	}
	squares, board, feature := game.Size()*game.Size()/2, map[cell]piece{}, map[cell]int{}
	for square, rest := 1, game.Board(); rest != 0; square, rest = square+1, rest&(rest-1) {
		column, row := game.Place(square)
		at, seen := cell{column, row}, square
		if game.Seats()[s.Seat()] == "Black" {
			seen = squares + 1 - square
		}
		board[at], feature[at] = piece{side: -1}, square-1
		if seat, king, occupied := s.At(seen); occupied {
			board[at] = piece{seat ^ s.Seat(), king}
		}
		if squares > 32 {
			feature[at] = bits.TrailingZeros64(rest)
		}
	}
	diagonals := []cell{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}
	forward := func(p piece, d cell) bool { return p.king || d[1] == 2*p.side-1 }
	attacked := func(at, vacated cell, side int) bool {
		return slices.ContainsFunc(diagonals, func(d cell) bool {
			attacker, there := board[cell{at[0] - d[0], at[1] - d[1]}]
			beyond := cell{at[0] + d[0], at[1] + d[1]}
			return there && attacker.side == 1-side && (forward(attacker, d) || game.MenCaptureBackward()) && (board[beyond].side < 0 || beyond == vacated)
		})
	}
	for at, p := range board {
		if p.side < 0 {
			continue
		}
		plane := p.side
		if p.king {
			plane += 2
		}
		planes[plane] = append(planes[plane], feature[at])
		if p.side == 0 && attacked(at, at, 0) {
			planes[6] = append(planes[6], feature[at])
		}
		for _, d := range diagonals {
			if to := (cell{at[0] + d[0], at[1] + d[1]}); board[to].side < 0 && forward(p, d) && !attacked(to, at, p.side) {
				planes[4+p.side] = append(planes[4+p.side], feature[to])
			}
		}
	}
	return planes
}

func TestDraughtsPlanesAgainstAPlainVersion(t *testing.T) {
	for _, game := range draughts.Games() {
		e, width, used := encode.Draughts(game), 32, 32
		if game.Size() == 10 {
			width, used = 64, 54
		}
		for _, s := range gametest.RandomPositions(game, 600) {
			var want []int
			for plane, list := range plainDraughtsPlanes(game, s.(*draughts.State)) {
				for _, feature := range list {
					want = append(want, plane*width+feature)
				}
			}
			slices.Sort(want)
			_, got := features(e, s)
			got = slices.DeleteFunc(got, func(f int) bool { return f >= 7*width || f%width >= used })
			if !slices.Equal(got, slices.Compact(want)) {
				t.Fatalf("%s %s: %v, want %v", game.Rules(), game.FormatPosition(s), got, want)
			}
		}
	}
}

// Models depend on these. If one changes, so must the encoding's name.
func TestDraughtsCountsPhasesAndOutputs(t *testing.T) {
	for _, c := range []struct {
		game           draughts.Game
		position, move string
		counts         []int
		phase          int
		outputs        []int32
	}{
		{draughts.International, "", "32-28", []int{54, 64 + 54 + 3, 128 + 54}, 0, []int32{31}},
		{draughts.International, "B:W40,41:B19", "19-24", []int{54, 64 + 54 + 2}, 2, []int32{50 + 31}},
		{draughts.International, "W:WK1:BK5,K4", "1-29", []int{54 + 5, 64 + 54 + 2}, 4, []int32{150, 200 + 28}},
		{draughts.International, "W:WK46:B24,37", "46x35", []int{54 + 3, 64 + 54 + 2}, 3, []int32{250 + 45, 300 + 34, 350 + 23, 350 + 36}},
		{draughts.Italian, "W:WK10:B4", "10-13", []int{224 + 3, 234 + 3}, 2, []int32{64 + 9, 128 + 12}},
	} {
		e, s := encode.Draughts(c.game), gametest.Position(t, c.game, c.position)
		_, list := features(e, s)
		phase, outputs := e.(encode.Phaser).Phase(s), e.AppendOutputs(nil, s, gametest.Move(t, c.game, s, c.move))
		missing := slices.ContainsFunc(c.counts, func(f int) bool { return !slices.Contains(list, f) })
		if missing || phase != c.phase || !slices.Equal(outputs, c.outputs) {
			t.Errorf("%q: the features %v, phase %d and the outputs %v", c.position, list, phase, outputs)
		}
	}
}
