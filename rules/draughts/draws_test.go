package draughts_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules/draughts"
)

func TestEachDrawComesOnItsPly(t *testing.T) {
	for _, c := range []struct {
		game     draughts.Game
		position string // ends with the letter of a counter
		plies    int
		reason   string
	}{
		{draughts.International, "W:WK47,K48:BK4,K3:H", 50, "25-move rule"},
		{draughts.International, "W:WK47,K48,K49:B3:H", 50, "25-move rule"},
		{draughts.International, "W:WK47,K48,K49,K50:BK4:H", 50, "25-move rule"},
		{draughts.International, "W:WK47,48,49:BK4:E", 32, "16-move rule"},
		{draughts.International, "W:WK47,K48,K49:BK4:H", 32, "16-move rule"},
		{draughts.International, "W:WK47:BK4,3:E", 10, "5-move rule"},
		{draughts.International, "W:WK47:BK4:E", 10, "5-move rule"},
		{draughts.Russian, "W:WK30,K31:BK2,K3:H", 30, "15-move rule"},
		{draughts.Russian, "W:WK30,K31,K32,28:BK2:E", 30, "15-move rule"},
		{draughts.Russian, "W:WK30,31,32:BK4:D", 10, "long diagonal rule"},
		{draughts.Russian, "W:WK30,31:BK2:E", 10, "5-move rule"},
		{draughts.Russian, "W:WK30,31,32:BK2:E", 60, "30-move rule"},
		{draughts.Brazilian, "W:WK30,31,32:BK2,3:E", 60, "30-move rule"},
		{draughts.Brazilian, "W:WK30,31,32,28:BK2,3,4:E", 120, "60-move rule"},
		{draughts.Pool, "W:WK30,K31:BK2:H", 60, "30-move rule"},
		{draughts.Pool, "W:WK30,K31,K32:BK2:H", 26, "13-move rule"},
		{draughts.Italian, "W:WK30:BK2:H", 80, "40-move rule"},
		{draughts.OptionalCaptures, "W:WK30:BK2:H", 80, "40-move rule"},
		{draughts.Giveaway, "W:WK30:BK2:H", 80, "40-move rule"},
	} {
		s := gametest.Position(t, c.game, fmt.Sprint(c.position, c.plies-1))
		if s.Over() {
			t.Errorf("%s %s: it is over a ply early", c.game.Rules(), c.position)
		}
		s.Play(s, s.AppendMoves(nil)[0])
		if outcome := s.Outcome(); !s.Over() || outcome.Reason != c.reason || outcome.Scores[0] != 0.5 {
			t.Errorf("%s %s: after %d plies it is %v, %v", c.game.Rules(), c.position, c.plies, s.Over(), outcome)
		}
	}
}

func TestWhatClearsTheCounters(t *testing.T) {
	for _, c := range []struct {
		game                 draughts.Game
		position, move, want string
	}{
		{draughts.International, "W:WK47,6,49:BK4:H3:E7", "47-41", "H4:E8"},
		{draughts.International, "W:WK47,6,49:BK4:H3:E7", "49-44", "E8"},
		{draughts.International, "W:WK47,6,49:BK4:H3:E7", "6-1", "E8"},
		{draughts.International, "B:WK47,9,49:BK4:H3:E7", "4x13", ""},
		{draughts.International, "W:W6,49:BK4:H3:E7", "6-1", ""}, // the ending begins here
		{draughts.Russian, "W:WK30,5,32:BK4:H3:E7:D2", "32-28", "E8:D3"},
		{draughts.Russian, "W:WK30,5,32:BK4:H3:E7:D2", "5-1", "D3"},
		{draughts.Russian, "B:WK30,5,32:BK11:H3:E7:D2", "11-4", "H4:E8:D3"},
		{draughts.Russian, "B:WK30,5,32:BK11:H3:E7:D2", "11-2", "H4:E8"},
		{draughts.Russian, "B:WK30,5,32:BK2:H3:E7", "2-11", "H4:E8"},
		{draughts.Russian, "W:WK30,5,32:BK4:H3:E7:D9", "30-25", "H4:E8"}, // onto the diagonal
		{draughts.Brazilian, "W:WK30,29,32:BK4:E7:D9", "32-28", "E8"},    // a man stands on it
		{draughts.Russian, "W:W30,5,32:BK4:D9", "32-28", ""},             // three men
		{draughts.Russian, "W:W30,5,32:BK4:D9", "5-1", ""},               // the count begins here
	} {
		after := c.game.FormatPosition(gametest.Play(t, c.game, c.position, c.move).State())
		if got := strings.Join(strings.Split(after, ":")[3:], ":"); got != c.want {
			t.Errorf("%s %s %s gives %s, want the counters %q", c.game.Rules(), c.position, c.move, after, c.want)
		}
	}
}

func TestEndsOfGames(t *testing.T) {
	const shuffle = "47-41 4-9 41-47 9-4 "
	for _, c := range []struct {
		game                    draughts.Game
		position, moves, reason string
		white                   float32
	}{
		{draughts.International, "W:WK47,50:BK4,1", shuffle + shuffle, "repetition", 0.5},
		{draughts.International, "W:W28:B23", "28x19", "no pieces left", 1},
		{draughts.International, "W:WK44:B45:H49", "44-50", "no move left", 1},
		{draughts.Pool, "W:W18:B15", "18x11", "no pieces left", 1},
		{draughts.Giveaway, "W:W18:B15", "18x11", "no pieces left", 0},
		{draughts.Giveaway, "W:WK27:B28", "27-32", "no move left", 0},
	} {
		outcome, ended := gametest.Play(t, c.game, c.position, c.moves).Outcome()
		white := 0
		if c.game.Seats()[1] == "White" {
			white = 1
		}
		if !ended || outcome.Reason != c.reason || outcome.Scores[white] != c.white {
			t.Errorf("%s %s: %v, %v", c.game.Rules(), c.position, ended, outcome)
		}
	}
}

func TestStoredCountOfASharedDiagonalIsDropped(t *testing.T) {
	const position = "W:W29,K30,32:BK4"
	s := gametest.Position(t, draughts.Russian, position)
	packed := s.AppendPacked(nil)
	packed[len(packed)-1] = 7
	if err := s.Unpack(packed); err != nil || draughts.Russian.FormatPosition(s) != position {
		t.Errorf("got %s, %v", draughts.Russian.FormatPosition(s), err)
	}
}
