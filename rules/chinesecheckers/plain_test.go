package chinesecheckers_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

// A spot is a row and a column of the star as it is drawn.
type spot struct{ row, column int }

// plainStar names the holes from the lengths of the rows alone.
func plainStar() map[spot]string {
	names := map[spot]string{}
	for row, length := range []int{1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1} {
		for i := range length {
			names[spot{row, 13 - length + 2*i}] = fmt.Sprintf("%c%d", 'a'+row, i+1)
		}
	}
	return names
}

// plainMoves gives the fewest hops, or the one step, to each hole that a man can reach.
func plainMoves(names map[spot]string, men map[string]bool, from spot) map[string]int {
	around := []spot{{0, 2}, {0, -2}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	free := func(p spot) bool { return names[p] != "" && !men[names[p]] }
	lengths := map[string]int{}
	for queue := []spot{from}; len(queue) > 0; queue = queue[1:] {
		for _, d := range around {
			p := queue[0]
			over, to := spot{p.row + d.row, p.column + d.column}, spot{p.row + 2*d.row, p.column + 2*d.column}
			if men[names[over]] && free(to) && lengths[names[to]] == 0 {
				lengths[names[to]], queue = lengths[names[p]]+1, append(queue, to)
			}
		}
	}
	for _, d := range around {
		if to := (spot{from.row + d.row, from.column + d.column}); free(to) {
			lengths[names[to]] = 1
		}
	}
	return lengths
}

func TestHolesLieAsDrawn(t *testing.T) {
	names := plainStar()
	for h := range cc.Hole(cc.Holes) {
		if row, column := h.Grid(); names[spot{row, column}] != h.String() {
			t.Errorf("%s lies where %q should", h, names[spot{row, column}])
		}
	}
	for corner, tip := range []string{"a1", "e1", "m1", "q1", "m13", "e13"} {
		if got := cc.Hole(0).Turn(corner); got.String() != tip || got.Turn(-corner) != 0 {
			t.Errorf("corner %d has its tip on %s, not %s", corner, got, tip)
		}
	}
}

func TestMovesAndPathsAgreeWithAPlainGenerator(t *testing.T) {
	names := plainStar()
	holes := slices.Sorted(maps.Values(names))
	rapid.Check(t, func(t *rapid.T) {
		game := table(rapid.IntRange(2, 6).Draw(t, "players"))
		seats, shuffled := game.Seats(), rapid.Permutation(holes).Draw(t, "holes")
		mover := rapid.IntRange(0, len(seats)-1).Draw(t, "mover")
		text, men := seats[mover], map[string]bool{}
		for i, name := range shuffled[:10*len(seats)] {
			text, men[name] = text+":"+seats[i/10]+"="+name, true
		}
		s, err := game.ParsePosition(text)
		if err != nil {
			t.Skip(err) // a goal is full
		}
		want, got := map[string]int{}, map[string]int{}
		for from, name := range names {
			if slices.Contains(shuffled[10*mover:][:10], name) {
				for to, length := range plainMoves(names, men, from) {
					want[name+"-"+to] = length
				}
			}
		}
		for _, m := range s.AppendMoves(nil) {
			written := game.FormatMove(s, m)
			if read, err := game.ParseMove(s, written); err != nil || read != m {
				t.Fatalf("%s does not read back: %v", written, err)
			}
			if path := strings.Split(written, "-"); m != cc.Pass {
				got[path[0]+"-"+path[len(path)-1]] += len(path) - 1
			}
		}
		checkReaches(t, game, s.(*cc.State))
		if !maps.Equal(got, want) {
			t.Fatalf("in %s the moves and their lengths are\n%v, not\n%v", text, got, want)
		}
	})
}

// checkReaches compares the mover's reaches with the best of each man's listed hops.
func checkReaches(t *rapid.T, game cc.Game, s *cc.State) {
	var want []cc.Reach
	for seen := range s.Army(s.Seat()).All() {
		reach := cc.Reach{Distance: seen.Distance()}
		for _, m := range s.AppendMoves(nil) {
			from, to := cc.Ends(m)
			if m != cc.Pass && from == seen.Turn(game.Corner(s.Seat())) && !adjacent(from, to) {
				reach.Gain = max(reach.Gain, s.Gain(m))
			}
		}
		want = append(want, reach)
	}
	var got [cc.Men]cc.Reach
	s.Reaches(s.Seat(), &got)
	if !slices.Equal(got[:], want) {
		t.Fatalf("in %s the reaches are %v, not %v", game.FormatPosition(s), got, want)
	}
}

func adjacent(a, b cc.Hole) bool {
	rowA, columnA := a.Grid()
	rowB, columnB := b.Grid()
	return max(rowA-rowB, rowB-rowA)+max(columnA-columnB, columnB-columnA) == 2 && columnA != columnB
}
