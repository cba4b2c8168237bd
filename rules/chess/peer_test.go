package chess_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	peer "github.com/corentings/chess/v2"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
)

func TestAgreesWithPeer(t *testing.T) { comparePeerGames(t, 6) }

// comparePeerGames plays random games here and in corentings/chess, comparing the
// position, every legal move's SAN and coordinates, and the ending.
func comparePeerGames(t *testing.T, games int) {
	rng, endings := rand.New(rand.NewPCG(5, 6)), map[string]int{}
	for i := range games {
		fen := []string{start, kiwipete}[i%2]
		ours, theirs, seen := gametest.Play(t, game, fen, ""), peerGame(t, fen).Position(), map[string]int{}
		for {
			compareMoves(t, ours, theirs)
			fields := strings.Fields(game.FormatPosition(ours.State()))
			key := strings.Join(fields[:4], " ")
			seen[key]++
			outcome, ended := ours.Outcome()
			if want := peerEnding(t, theirs, seen[key]); outcome.Reason != want {
				t.Fatalf("%s: the ending is %q, and the peer's %q", theirs, outcome.Reason, want)
			}
			if ended {
				endings[outcome.Reason]++
				break
			}
			m := ours.Legal()[rng.IntN(len(ours.Legal()))]
			same, err := peer.UCINotation{}.Decode(theirs, game.FormatCoordinates(ours.State(), m))
			if err := errors.Join(err, ours.Play(m)); err != nil {
				t.Fatal(err)
			}
			theirs = theirs.Update(same)
		}
	}
	t.Log(endings)
}

func peerGame(t *testing.T, fen string) *peer.Game {
	setUp, err := peer.FEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return peer.NewGame(setUp)
}

func compareMoves(t *testing.T, ours *rules.Record, theirs *peer.Position) {
	s, fen := ours.State(), game.FormatPosition(ours.State())
	// The peer names an en passant square even where no capture is legal.
	if want := game.FormatPosition(position(t, theirs.String())); fen != want {
		t.Fatalf("the position is %s, and the peer's %s", fen, theirs)
	}
	got, want := map[string]string{}, map[string]string{}
	for _, m := range ours.Legal() {
		got[game.FormatCoordinates(s, m)] = game.FormatMove(s, m)
	}
	for _, m := range theirs.ValidMoves() {
		want[peer.UCINotation{}.Encode(theirs, &m)] = peer.AlgebraicNotation{}.Encode(theirs, &m)
	}
	// Where one promotion checks, the peer may mark the others on that square too.
	for coordinates, san := range want {
		if strings.Contains(san, "=") && got[coordinates] == strings.TrimRight(san, "+#") {
			want[coordinates] = got[coordinates]
		}
	}
	if !maps.Equal(got, want) {
		t.Fatalf("%s: the moves are\n%v, and the peer's\n%v", fen, got, want)
	}
}

// peerEnding is handed the count of occurrences, since the peer's own takes
// milliseconds a move in a long game.
func peerEnding(t *testing.T, p *peer.Position, occurrences int) string {
	switch method := peerGame(t, p.String()).Method(); {
	case method == peer.Checkmate:
		return "checkmate"
	case method == peer.Stalemate:
		return "stalemate"
	case method == peer.InsufficientMaterial:
		return "insufficient material"
	case p.HalfMoveClock() >= 100:
		return "fifty-move rule"
	case occurrences >= 3:
		return "repetition"
	}
	return ""
}
