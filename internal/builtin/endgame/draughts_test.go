package endgame

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/draughts"
)

// checkDraughts holds random positions, with any draw counters, to what the rules say of a
// game that has ended, and otherwise to the results of their moves. Every line ends, since
// each move runs a counter or cannot be taken back, so only the true results can pass.
func checkDraughts(t *testing.T, game draughts.Game, pieces, count int) {
	tables := gametest.Must(NewCache(Draughts(game), "").Open(t.Context(), pieces, 2, nil))
	rng, child, seen := seed.Rand(1), game.Start(), map[int]bool{}
	for range count {
		var sides [2][]string
		for i, square := range rng.Perm(game.Size() * game.Size() / 2)[:2+rng.IntN(pieces-1)] {
			side := min(i, 1)
			if i > 1 {
				side = rng.IntN(2)
			}
			sides[side] = append(sides[side], fmt.Sprint("K"[:rng.IntN(2)], square+1))
		}
		counter := func() int { return rng.IntN(2) * rng.IntN(1+rng.IntN(83)) }
		s := gametest.Position(t, game, fmt.Sprintf("%c:B%s:W%s:H%d:E%d",
			"BW"[rng.IntN(2)], strings.Join(sides[0], ","), strings.Join(sides[1], ","), counter(), counter()/2))
		want, distance := impliedBy(tables, s, child)
		if result, plies, found := tables.Probe(s); !found || result != want || plies != distance {
			t.Fatalf("%s %s: %d in %d, but its moves give %d in %d", game.Name(), game.FormatPosition(s), result, plies, want, distance)
		}
		seen[want] = true
	}
	if len(seen) != 3 {
		t.Errorf("%s has only the results %v", game.Name(), seen)
	}
}

func impliedBy(tables rules.Tables, s, child rules.State) (best, distance int) {
	moves := s.AppendMoves(nil)
	if s.Over() || len(moves) == 0 {
		return int(2*s.Outcome().Scores[s.Seat()]) - 1, 0
	}
	best = -1
	for _, m := range moves {
		child.Play(s, m)
		result, plies, _ := tables.Probe(child)
		if counted, _ := child.(*draughts.State).DrawCounter(); counted == 0 {
			plies = 0
		}
		if plies++; -result > best || -result == best && best*plies < best*distance {
			best, distance = -result, plies*result*result
		}
	}
	return best, distance
}

func TestDraughtsResultsFollowFromTheMoves(t *testing.T) {
	for _, game := range draughts.Games() {
		checkDraughts(t, game, 3, 20000)
	}
}

// Users' caches and runs depend on these. If one changes, so must the version.
func TestTheDraughtsFormatStands(t *testing.T) {
	for game, want := range map[draughts.Game]string{
		draughts.International: "f0185e26", draughts.Russian: "6bfde0a9", draughts.Italian: "fe00cd2b", draughts.Giveaway: "e1213d54",
		draughts.Brazilian: "1f5f23e5", draughts.Pool: "6d8a792e", draughts.OptionalCaptures: "7cabbbd6",
	} {
		if got := gametest.Must(NewCache(Draughts(game), "").Open(t.Context(), 3, 2, nil)).Name(); got != "3 pieces, checksum "+want {
			t.Errorf("the tables of %s are now %q", game.Rules(), got)
		}
	}
}

func TestAGameTakesItsOwnTablesAndNoOthers(t *testing.T) {
	games := []*Game{american}
	for _, game := range draughts.Games() {
		games = append(games, Draughts(game))
	}
	for _, maker := range games {
		three := gametest.Must(NewCache(maker, "").Open(t.Context(), 3, 2, nil)).(*Tables)
		if _, err := maker.parse(maker.newTables(2, three.values[:maker.sizes[2]]).Bytes(), 2); err != nil {
			t.Errorf("%s refuses its own tables of two pieces: %v", maker.folder, err)
		}
		for _, reader := range games {
			if err := NewCache(reader, "").Adopt(3, three.Bytes()); (err == nil) != (reader == maker) {
				t.Errorf("%s, given the tables of %s: %v", reader.folder, maker.folder, err)
			}
		}
	}
}
