package arena

import (
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/rules"
)

func line(t testing.TB, moves string) *rules.Record {
	t.Helper()
	record := checkersGame().NewRecord(nil)
	for text := range strings.FieldsSeq(moves) {
		m, err := record.Game().ParseMove(record.State(), text)
		if err != nil {
			t.Fatal(err)
		}
		_ = record.Play(m)
	}
	return record
}

func TestEveryGameHasDistinctOpenings(t *testing.T) {
	for _, game := range builtin.Catalog() {
		if rules.HasChance(game.Rules) {
			continue // its games begin at the start, and the dice vary them
		}
		b, seen := newOpeningList(game, nil, nil, 1), map[string]bool{}
		for number := range 200 {
			record := b.open(number)
			if record == nil || record.Ended() {
				t.Fatalf("%s has no opening %d to play", game.Rules.Name(), number)
			}
			seen[game.Rules.FormatPosition(record.State())] = true
		}
		if b.close(); len(seen) != 200 {
			t.Errorf("%s has %d positions in 200 openings", game.Rules.Name(), len(seen))
		}
	}
}

func TestOpeningsStayBalancedUnderADeeperSearch(t *testing.T) {
	bot, _ := loaded(t, "classic:depth=6").Factory(1)
	lopsided := func(b *openingList) (count int) {
		for number := range 150 {
			if eval := bot.(bots.Analyzer).Analyze(t.Context(), b.open(number), bots.Limits{Depth: 6}, nil).Eval; max(eval, -eval) > 70 {
				count++
			}
		}
		return count
	}
	unjudged := newOpeningList(checkersGame(), nil, nil, 1)
	unjudged.judge = nil
	if with, without := lopsided(newOpeningList(checkersGame(), nil, nil, 1)), lopsided(unjudged); with > 7 || without < 2*with+5 {
		t.Errorf("a man is lost in %d of 150 openings, and in %d with no judge", with, without)
	}
}

func TestGivenOpeningsComeOnceAndAreThenExtended(t *testing.T) {
	first, second := line(t, "11-15 24-20 8-11"), line(t, "9-13 22-18 10-14")
	b := newOpeningList(checkersGame(), []*rules.Record{first, first, second, line(t, "10-14 22-18 9-13")}, nil, 1)
	for number := range 20 {
		stem, moves := []*rules.Record{first, second}[number%2].Moves(), b.open(number).Moves()
		if !slices.Equal(moves[:3], stem) || len(moves) > 3 != (number >= 2) {
			t.Errorf("opening %d is %x, from %x", number, moves, stem)
		}
	}
}

func TestASmallGameRunsOutRatherThanRepeat(t *testing.T) {
	tiny := *checkersGame()
	tiny.MoveCap = 2 // so an opening is one of the seven first moves
	result, err := Match{Game: &tiny, A: loaded(t, "first"), B: loaded(t, "first"), Games: 40, Workers: 3}.Play(t.Context())
	if err != nil || result.Games != 14 {
		t.Errorf("%d games, error %v", result.Games, err)
	}
}

func TestOpeningsOfExactPlies(t *testing.T) {
	for _, c := range []struct {
		bot          string
		plies, games int
	}{{"random", 0, 40}, {"first", 0, 2}, {"first", 1, 14}, {"random", 1, 40}, {"first", 3, 40}} {
		tour := saving(t, 40, c.bot, "first")
		tour.OpeningPlies = &c.plies
		if s := mustPlay(t, tour); s.Games() != c.games || strings.Count(savedText(t, tour), "{book}") != c.plies*c.games {
			t.Errorf("%+v: %d games, with %d plies of openings", c, s.Games(), strings.Count(savedText(t, tour), "{book}"))
		}
	}
}
