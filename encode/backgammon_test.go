package encode_test

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules/backgammon"
)

func TestBackgammonStart(t *testing.T) {
	var want []int
	for word, places := range [][]int{
		{}, {6, 8, 13, 24}, {6, 8, 13}, {6, 13}, {6, 13}, {},
		{24, 26}, // the rearmost men, and one point made at home
		{16 + 8}, // 24 rolls: all but 5-5 and the eleven that total 5, 7 or 12
	} {
		for _, half := range []int{0, 32} {
			for _, place := range places {
				want = append(want, 64*word+half+place)
			}
		}
	}
	s := gametest.Position(t, backgammon.Game{}, "4HPwATDgc/ABMA black 3-1")
	if _, got := features(encode.Backgammon(), s); !slices.Equal(got[:len(want)], want) || got[len(got)-1] != 9*64+24+6*2 {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

// Every backgammon book has this table: 11 rolls hit from 1 away, 17 from 6, 6 from 7, 2 from 11 and none from 13.
func TestBackgammonShots(t *testing.T) {
	for _, c := range []struct {
		from, onBar, blot, blocked, steps int
	}{
		{from: 20, blot: 19, steps: 6},
		{from: 20, blot: 14, steps: 8},
		{from: 20, blot: 13, steps: 4},
		{from: 20, blot: 9, steps: 2},
		{from: 20, blot: 7, steps: 0},
		{from: 20, blot: 4, blocked: 16, steps: 0}, // 4-4 is blocked
		{from: 20, onBar: 2, blot: 11, steps: 0},   // both dice must enter
		{from: 20, onBar: 2, blot: 12, steps: 1},   // 4-4 enters both, and has two steps left
	} {
		var men [2][backgammon.Bar + 1]int
		men[0][c.from], men[0][backgammon.Bar], men[1][25-c.blot] = 1, c.onBar, 1
		if c.blocked != 0 {
			men[1][25-c.blocked] = 2
		}
		set, _ := features(encode.Backgammon(), gametest.Must(backgammon.New(men, 0)))
		if got := bits.OnesCount64(set[9] & 0xfff); got != c.steps {
			t.Errorf("%+v: the thermometer shows %d", c, got)
		}
	}
}
