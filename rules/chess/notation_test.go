package chess_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	start      = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	promoting  = "1n5k/P7/8/8/8/8/8/K7 w - -"
	pawnOrB    = "7k/8/8/8/8/2n5/1P1B4/K7 w - -" // both can take on c3
	onlyPawn   = "7k/8/8/8/8/2n5/1P6/K7 w - -"
	onlyBishop = "7k/8/8/8/8/2n5/P2B4/K7 w - -"
	queens     = "8/7k/8/8/Q2Q4/8/Q7/6K1 w - -"
)

func TestParseMove(t *testing.T) {
	for _, c := range []struct{ fen, san, spellings string }{
		{start, "e4", "e2e4|e2-e4|E2E4|E4|Pe4| e4 |e4!?|e4+|xe4"},
		{start, "Nf3", "nf3|NF3|Ng1f3|Ng1-f3|Ngf3|N1f3|Nxf3|Nf3#|g1f3|♘f3|♞f3"},
		{start, "b4", "B4|b2b4|B2B4"},
		{kiwipete, "O-O", "0-0|o-o|OO|00|O-O+|O–O|e1g1|Ke1g1"},
		{kiwipete, "O-O-O", "0-0-0|ooo|e1c1"},
		{kiwipete, "Bxa6", "Ba6|ba6|bxa6|B:a6|Be2xa6|e2a6|BXA6"},
		{kiwipete, "dxe6", "de6|xe6|d5xe6|d5e6"},
		{"4k3/8/8/2pP4/8/8/8/4K3 w - c6", "dxc6", "dxc6e.p.|dxc6 e.p.|dxc6ep|dxc6 e.p.+|dxc6+ e.p.|d5c6"},
		{promoting, "a8=Q", "a8Q|a8q|a8(Q)|a8/Q|a7a8q|a7-a8=Q"},
		{promoting, "axb8=B", "ab8b|a7b8b|axb8B"},
		{promoting, "axb8=R+", "axb8=R|a7b8r"},
		{pawnOrB, "bxc3", "bc3|b2c3"},
		{pawnOrB, "Bxc3+", "Bc3|BXC3|bdc3|d2c3"},
		{onlyBishop, "Bxc3+", "bxc3"},
		{queens, "Qad1", "Qa4d1"},
		{queens, "Q4b3", "Qa4b3"},
		{queens, "Qa4c4", "a4c4"},
		{"4k3/8/8/8/4r3/8/4N3/1N2K3 w - -", "Nc3", "Nbc3"}, // the other knight is pinned
	} {
		s := position(t, c.fen)
		for _, text := range append(strings.Split(c.spellings, "|"), c.san) {
			if m, err := game.ParseMove(s, text); err != nil {
				t.Errorf("%s: %v", c.fen, err)
			} else if got := game.FormatMove(s, m); got != c.san {
				t.Errorf("%s: %q reads as %s, want %s", c.fen, text, got, c.san)
			}
		}
	}
}

func TestParseMoveRefuses(t *testing.T) {
	for _, c := range []struct{ fen, text, want string }{
		{start, "Z0", "null move"},
		{start, "--", "null move"},
		{start, "0000", "null move"},
		{start, "e5", "not legal for White"},
		{start, "f3=Q", "not legal"},
		{start, "O-O", "not legal"},
		{start, "Bf3", "not legal"},
		{start, "e9", "not a move"},
		{start, "+", "not a move"},
		{start, "N@f3", "not a move"},
		{start, strings.Repeat("x", 1<<20) + "e4", "not a move"},
		{kiwipete, "Kg1", "not legal"},
		{kiwipete, "e6", "not legal"},
		{onlyPawn, "Bxc3", "not legal"},
		{onlyBishop, "b2c3", "not legal"},
		{promoting, "a8=K", "not legal"},
		{"4k3/8/8/8/4r3/8/P7/4K3 w - -", "a3", "White is in check"},
	} {
		if _, err := game.ParseMove(position(t, c.fen), c.text); err == nil || !strings.Contains(err.Error(), c.want) || len(err.Error()) > 200 {
			t.Errorf("%.20q in %s: got %.200v, want %q", c.text, c.fen, err, c.want)
		}
	}
}

func TestAmbiguousMoves(t *testing.T) {
	for _, c := range []struct{ fen, text, want string }{
		{queens, "Qd1", "Qad1 Qdd1"},
		{queens, "Qac4", "Q2c4 Qa4c4"},
		{promoting, "a8", "a8=B a8=N a8=Q a8=R"},
	} {
		_, err := game.ParseMove(position(t, c.fen), c.text)
		ambiguous, ok := errors.AsType[*rules.AmbiguousError](err)
		if !ok || strings.Join(slices.Sorted(slices.Values(ambiguous.Readings)), " ") != c.want {
			t.Errorf("%s: got %v, want the readings %s", c.text, err, c.want)
		}
	}
}

func TestParsePosition(t *testing.T) {
	for text, want := range map[string]string{
		start:                                          start,
		" 4k3/8/8/8/8/8/8/R3K3  B  Q  - ":              "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1",
		"4k3/8/8/8/8/8/8/R3K3 w - - 12 0":              "4k3/8/8/8/8/8/8/R3K3 w - - 12 1",
		"r3k3/8/8/8/8/8/8/4K2R w qK - 3":               "r3k3/8/8/8/8/8/8/4K2R w Kq - 3 1",
		"4k3/8/8/2pP4/8/8/8/4K3 w - c6":                "4k3/8/8/2pP4/8/8/8/4K3 w - c6 0 1",
		"4k3/8/8/2p5/8/8/8/4K3 w - c6":                 "4k3/8/8/2p5/8/8/8/4K3 w - - 0 1",
		"4k3/8/8/K1pP3r/8/8/8/8 w - c6":                "4k3/8/8/K1pP3r/8/8/8/8 w - - 0 1",
		`k7/8/1K6/8/8/8/8/7R w - - bm Rh8#; id "one";`: "k7/8/1K6/8/8/8/8/7R w - - 0 1",
	} {
		if got := game.FormatPosition(position(t, text)); got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
}

func TestParsePositionRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"4k3/8/8/8/8/8/8/4K3":                                  "FEN needs",
		"4k3/8/8/8/8/8/4K3 w - -":                              "7 ranks",
		"4k3/8/8/8/8/8/8/4K4 w - -":                            "rank 1 has 9 squares",
		"4k3/8/8/8/8/8/7X/4K3 w - -":                           "'X' on rank 2 is no piece",
		"4k3/8/8/8/8/8/8/4K3 x - -":                            "not w or b",
		"4k3/8/8/8/8/8/8/4K2R w H -":                           "castling rights",
		"4k3/8/8/8/8/8/8/4K3 w - e":                            "not - or a square",
		"4k3/8/8/8/8/8/8/4K3 w - - -1 1":                       "halfmove clock",
		"4k3/8/8/8/8/8/8/4K3 w - - 0 70000":                    "move number",
		"4k3/8/8/8/8/8/8/4K3 w - - 0 1 e4":                     "follows the move number",
		"8/8/8/8/8/8/8/4K3 w - -":                              "Black has no king",
		"4k3/8/8/8/8/8/8/K3K3 w - -":                           "White has 2 kings",
		"4k2P/8/8/8/8/8/8/4K3 w - -":                           "pawn on h8",
		"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -":                    "White has 9 pawns",
		"4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w - -":                   "8 pawns and 1 promoted",
		"4k3/8/8/8/8/8/4R3/4K3 w - -":                          "Black is in check, but it is White's move",
		"8/8/8/8/8/8/4k3/4K3 b - -":                            "White is in check",
		"4k3/8/3N1N2/8/8/8/4R3/4K3 b - -":                      "check from 3 pieces",
		"rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w KQkq -": "Chess960",
		"4k3/8/8/3P4/8/8/8/4K3 w - c6":                         "no pawn has just passed",
		"4k3/2p5/8/2pP4/8/8/8/4K3 w - c6":                      "no pawn has just passed",
		"4k3/8/8/2pP4/8/8/8/4K3 b - c6":                        "no pawn has just passed",
		"4k3/8/8/8/8/8/8/4K3 w - a1":                           "no pawn has just passed",
		strings.Repeat("8/", 1<<20) + " w - -":                 "longer than",
	} {
		if _, err := game.ParsePosition(text); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 300 {
			t.Errorf("%.60q: got %.300v, want %q", text, err, want)
		}
	}
}

func TestNotationReadsBack(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		s := position(t, rapid.SampledFrom([]string{start, kiwipete, promoting, queens}).Draw(r, "start"))
		for _, choice := range rapid.SliceOfN(rapid.IntRange(0, 255), 0, 80).Draw(r, "choices") {
			if moves := s.AppendMoves(nil); len(moves) > 0 {
				s.Play(s, moves[choice%len(moves)])
			}
		}
		gametest.Sound(r, game, s)
		for _, m := range s.AppendMoves(nil) {
			if text := game.FormatCoordinates(s, m); gametest.Move(r, game, s, text) != m {
				r.Fatalf("in %s, %s reads back as another move", game.FormatPosition(s), text)
			}
		}
	})
}

func FuzzGame(f *testing.F) {
	gametest.Fuzz(f, []rules.Game{game},
		gametest.Seed{Position: start, Move: "♘g1-f3!?"},
		gametest.Seed{Position: kiwipete, Move: "0-0"},
		gametest.Seed{Position: promoting, Move: "a7b8q"},
		gametest.Seed{Position: queens, Move: "Qd1"},
		gametest.Seed{Position: "4k3/8/8/2pP4/8/8/8/4K3 w - c6", Move: "dxc6 e.p."},
		gametest.Seed{Position: "4k3/8/8/K1pP3r/8/8/8/8 w - c6 bm Kb5;", Move: "--"},
	)
}
