package draughts_test

import (
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/draughts"
)

const (
	woldouby  = "W:B12,13,14,16,18,19,21,23,24,26:W25,27,28,30,32,33,34,35,37,38"
	manyKings = "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46"
	crownings = "W:W6,7,8,9,10:B41,42,43,44,45"

	// shallow is the least count that is left to the integration tests.
	shallow = 5_000_000
)

// The counts are those that Rein Halbersma's dctl publishes, and for giveaway those of checkers.
var perfts = []struct {
	game     draughts.Game
	position string
	counts   []uint64
}{
	{draughts.International, "", []uint64{9, 81, 658, 4265, 27117, 167140, 1049442, 6483961, 41022423, 258895763, 1665861398}},
	{draughts.Brazilian, "", []uint64{7, 49, 302, 1469, 7473, 37628, 187302, 907830, 4431766, 21560022, 105491257}},
	{draughts.Russian, "", []uint64{7, 49, 302, 1469, 7482, 37986, 190146, 929899, 4570586, 22444032, 110917189}},
	{draughts.Pool, "", []uint64{7, 49, 302, 1469, 7482, 37986, 190146, 929896, 4570534, 22435955, 110833952}},
	{draughts.Italian, "", []uint64{7, 49, 302, 1469, 7361, 36473, 177532, 828783, 3860875, 17761384, 81647058}},
	{draughts.Giveaway, "", []uint64{7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564}},
	{draughts.International, woldouby, []uint64{6, 12, 30, 73, 215, 590, 1944, 6269, 22369, 88050, 377436, 1910989}},
	{draughts.International, manyKings, []uint64{14, 55, 1168, 5432, 87195, 629010, 9041010}},
	{draughts.International, crownings, []uint64{9, 81, 795, 7578, 86351, 936311, 11448262}},
	{draughts.Italian, "W:W30,26,27,22,23,24,17,18,20:B14,15,16,9,11,5,6,1,3", []uint64{5, 13, 42, 107, 360, 1099, 3736, 12495, 43686}},
	{draughts.Italian, "W:WK27,K28,17,20,9,K12,8:B21,24,K19,K13,14,K11,4", []uint64{13, 112, 828, 6756, 46241, 368908}},
}

func checkPerft(t *testing.T, wanted func(count uint64) bool) {
	for _, p := range perfts {
		for i, want := range p.counts {
			if !wanted(want) {
				continue
			}
			if got, err := rules.Perft(t.Context(), p.game, gametest.Position(t, p.game, p.position), i+1); got != want {
				t.Errorf("%s %q at depth %d: %d, want %d, %v", p.game.Name(), p.position, i+1, got, want, err)
			}
		}
	}
}

func TestPerft(t *testing.T) { checkPerft(t, func(count uint64) bool { return count < shallow }) }

func BenchmarkPerft(b *testing.B) {
	for _, p := range []struct {
		name, position string
		depth          int
	}{{"start", "", 9}, {"woldouby", woldouby, 14}, {"kings", manyKings, 8}} {
		b.Run(p.name, func(b *testing.B) {
			var leaves uint64
			s := gametest.Position(b, draughts.International, p.position)
			for b.Loop() {
				count, _ := rules.Perft(b.Context(), draughts.International, s, p.depth)
				leaves += count
			}
			b.ReportMetric(float64(leaves)/b.Elapsed().Seconds(), "leaves/s")
		})
	}
}
