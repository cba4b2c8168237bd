package arena

import (
	"bytes"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/rules"
)

// The files in testdata/v1 were saved by play match in format version 1. Every later
// version must go on from them, so they are never to be regenerated.

// resumeV1 reads a saved match whole, and then plays another round in each pairing.
func resumeV1(t *testing.T, name string, tour Tournament) Standings {
	saved := load(t, filepath.Join("testdata", "v1", name))
	tour.File = filepath.Join(t.TempDir(), name)
	store(t, tour.File, saved)
	for i := range tour.Players {
		tour.Players[i].Factory = bots.Random()
	}
	read := mustPlay(t, tour)
	if !bytes.Equal(load(t, tour.File), saved) {
		t.Error("reading changed the file")
	}
	tour.Games++
	if more := mustPlay(t, tour); more.Games() <= read.Games() || !bytes.HasPrefix(load(t, tour.File), saved) {
		t.Errorf("the file was not extended, and has %d games", more.Games())
	}
	return read
}

func TestV1RoundRobin(t *testing.T) {
	game := checkersGame()
	setUp, err := game.Rules.ParsePosition("W:W21-28:B5-12")
	if err != nil {
		t.Fatal(err)
	}
	s := resumeV1(t, "league.pdn", Tournament{
		Game: game, Games: 4, Seed: 7, Openings: []*rules.Record{line(t, "11-15 24-20"), game.NewRecord(setUp)},
		Players: []players.Player{
			{Spec: players.Spec{Name: "search:nodes=20", Text: "search:nodes=20"}, Checksum: "558e07888fa755af046929e152e42269dcc64904baed70b6ab2bb8fcdf22e08d", Tables: "4 pieces, checksum 11ecbf83"},
			players.Named("greedy", nil),
			players.Named("uci:cmd=./engine,depth=1", nil),
		},
	})
	for i, want := range [][]int{{0, 0, 0, 0, 2}, {0, 0, 0, 0, 2}, {1, 0, 1, 0, 0}} {
		if got := s.Pairings[i].Rounds; !reflect.DeepEqual([]int(got), want) {
			t.Errorf("pairing %d has the pairs %v, want %v", i, got, want)
		}
	}
	if f := s.Forfeits; len(f) != 1 || f[0].Game != 3 || f[0].Player != 2 || !strings.HasSuffix(f[0].Reason, `saying "out of memory"`) {
		t.Errorf("the forfeits are %+v", f)
	}
	if e := s.Efforts[0]; e.Moves != 106 || e.Nodes != 2237 {
		t.Errorf("the search's effort is %+v", e)
	}
}

func TestV1ThreeSeats(t *testing.T) {
	game, err := builtin.Catalog().Find("chinese-checkers:players=3")
	if err != nil {
		t.Fatal(err)
	}
	s := resumeV1(t, "star.pgn", Tournament{Game: game, Games: 3, Seed: 1, SPRT: &stats.SPRT{Elo0: 0, Elo1: 10}, Players: []players.Player{players.Named("greedy", nil), players.Named("random", nil)}})
	if r := s.Pairings[0].Result; r.Games != 3 || r.Wins != 3 {
		t.Errorf("the result is %+v", r)
	}
}
