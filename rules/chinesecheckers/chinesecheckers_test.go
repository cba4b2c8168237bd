package chinesecheckers_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

const (
	start = "R:R=a1-d4:B=n1-q1"
	// Red, then Purple, is one step from home; Green has not left.
	lastSteps = "R:R=m5,n2-q1:G=j1,k1,k2,l1-l3,m1-m4:P=e1-e3,e5,f1-f3,g1,g2,h1"
	// Red's ten men are shut in by two rows of others.
	walledIn = "R:R=a1-d4:G=e5-e9,i1-i5:P=f4-f9,j1-j4"
	oneHop   = "R:R=a1-d3,m5:B=i1,n2-q1"
	middle   = "R:R=c2,d2,e6,f6,g5,g6,h5,i5,i6,j6:B=h6,i4,j5,k5,k6,l6,l7,m7,n2,o2"
)

func table(players int) cc.Game { return gametest.Must(cc.New(players)) }

func TestConformance(t *testing.T) {
	positions := map[int][]string{
		2: {middle, oneHop + ":rules=old"},
		3: {lastSteps, walledIn, "G:R=n1-q1:G=i1-j1:P=a1-d4:finished=R"},
	}
	for players := 2; players <= 6; players++ {
		if err := rulestest.Check(table(players), positions[players]...); err != nil {
			t.Errorf("%d players: %v", players, err)
		}
	}
}

func TestPerft(t *testing.T) {
	for players, counts := range map[int][]uint64{
		2: {14, 196, 4760, 115600, 3188520},
		3: {14, 196, 2744, 66640, 1618400},
		4: {14, 199, 2786, 39601, 958384},
		6: {14, 199, 2828, 40189, 571130},
	} {
		game := table(players)
		for i, want := range counts {
			if got, err := rules.Perft(t.Context(), game, game.Start(), i+1); got != want || err != nil {
				t.Errorf("%d players, depth %d: %d (%v), want %d", players, i+1, got, err, want)
			}
		}
	}
}

func TestSeating(t *testing.T) {
	for players, want := range map[int]string{
		2: "Red Blue", 3: "Red Green Purple", 4: "Red Yellow Blue Purple",
		5: "Red Yellow Green Blue Purple", 6: "Red Yellow Green Blue Purple Orange",
	} {
		if got := strings.Join(table(players).Seats(), " "); got != want {
			t.Errorf("%d players are %s, want %s", players, got, want)
		}
	}
	for _, players := range []int{-1, 1, 7, 258} {
		if _, err := cc.New(players); err == nil {
			t.Errorf("%d players are accepted", players)
		}
	}
	if game := (cc.Game{}); game.Name() != "chinese-checkers:players=2" || game.FormatPosition(game.Start()) != start {
		t.Errorf("the zero game is %s, from %s", game.Name(), game.FormatPosition(game.Start()))
	}
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		name, from, moves string
		players           int
		scores            []float32
		ended             bool
	}{
		{"all ten home", "R:R=m5,n2-q1:B=i1-j1", "m5-n1", 2, []float32{1, 0}, true},
		{"staying at home spoils nothing", "R:R=m5,n2-p2,j1:B=q1,h1-h9", "m5-n1", 2, []float32{1, 0}, true},
		{"the other side fills the goal", "B:R=n2,j1-j9:B=m5,n3-q1,h1", "m5-n1", 2, []float32{1, 0}, true},
		{"one hop into a full corner", oneHop, "m5-n1", 2, []float32{1, 0}, false},
		{"the same under the old rules", oneHop + ":rules=old", "m5-n1", 2, []float32{1, 0}, true},
		{"a man on the middle row", "R:R=m5,n2-p2,i9:B=q1,h1-h9", "m5-n1", 2, []float32{1, 0}, false},
		{"the last man crosses it", "R:R=n1-p2,i9:B=q1,h1-h9", "i9-j10", 2, []float32{1, 0}, true},
		{"a goal full of others", "B:R=i1-j1:B=m5,n2-q1", "m5-n1", 2, []float32{1, 0}, false},
		{"the rest play on", lastSteps, "m5-n1 j1-i1", 3, []float32{1, 0, 0.5}, false},
		{"until one is left", lastSteps, "m5-n1 j1-i1 e5-e4", 3, []float32{1, 0, 0.5}, true},
		{"order of finishing", lastSteps, "m5-m6 j1-i1 e5-e4 m6-n1", 3, []float32{0.5, 0, 1}, true},
		{"ties share places", lastSteps, "", 3, []float32{0.75, 0, 0.75}, false},
		{"repetition is no draw", start, strings.Repeat("d1-e5 n1-m5 e5-d1 m5-n1 ", 3), 2, []float32{0.5, 0.5}, false},
	} {
		record := gametest.Play(t, table(c.players), c.from, c.moves)
		_, ended := record.Outcome()
		if scores := record.State().Outcome().Scores; ended != c.ended || !slices.Equal(scores[:c.players], c.scores) {
			t.Errorf("%s: ended %v with %v, want %v with %v", c.name, ended, scores, c.ended, c.scores)
		}
	}
}

func TestAFinishedSeatIsSkippedAndKeepsItsPlace(t *testing.T) {
	game := table(3)
	s := gametest.Play(t, game, "R:R=m5,n2,n3,o1-q1,j9:G=n4,i1-i8,h1:P=a1-d4", "m5-n1 n4-m9 d1-e5").State().(*cc.State)
	if text := game.FormatPosition(s); !strings.HasPrefix(text, "G:") || !strings.HasSuffix(text, ":finished=R") {
		t.Errorf("the position is %s", text)
	}
	for seat, want := range [][2]float32{{1, 1}, {0, 0.5}, {0, 0.5}} {
		if lowest, highest := s.ScoreRange(seat); [2]float32{lowest, highest} != want {
			t.Errorf("seat %d can score %v to %v, want %v", seat, lowest, highest, want)
		}
	}
}

func TestOneMoveFinishesTwoTheMoverFirst(t *testing.T) {
	// Red's last man crosses it into the one free hole of Yellow's goal.
	const position = "R:R=n1-p2,i9:Y=k10,k11,l10-l12,m10-m13,l9:B=q1,h1-h9:P=f1-f10"
	game := table(4)
	s := gametest.Play(t, game, position, "i9-j10").State()
	if text := game.FormatPosition(s); !strings.HasSuffix(text, ":finished=R,Y") {
		t.Errorf("the position is %s", text)
	}
	// With two seats left, the mover's place ends the game.
	s = gametest.Play(t, game, "R:R=n1-p2,i9:Y=k10,k11,l10-l12,m10-m13,l9:B=a1-d3,q1:P=e1,f1-f9:finished=B,P", "i9-j10").State()
	if text := game.FormatPosition(s); !strings.HasSuffix(text, ":finished=B,P,R") || gametest.Position(t, game, text).Hash() != s.Hash() {
		t.Errorf("the position is %s", text)
	}
}

func TestPass(t *testing.T) {
	record := gametest.Play(t, table(3), walledIn, "")
	if !slices.Equal(record.Legal(), []rules.Move{cc.Pass}) || record.State().(rules.Gainer).Gain(cc.Pass) != 0 {
		t.Errorf("the moves are %v", record.Legal())
	}
	if seat := gametest.Play(t, table(3), walledIn, "pass").State().Seat(); seat != 1 {
		t.Errorf("seat %d moves after the pass", seat)
	}
}

func TestGainIsTheFallInRemainingDistance(t *testing.T) {
	game := table(2)
	for text, want := range map[string]int{"n1-m5": 1, "o1-m5": 2, "n4-m9": 1} {
		before := gametest.Play(t, game, start, "d1-e5").State().(*cc.State)
		after := gametest.Play(t, game, start, "d1-e5 "+text)
		if gain, left := before.Gain(after.Moves()[1]), after.State().(*cc.State).Remaining(1); gain != want || left != 120-want {
			t.Errorf("%s gains %d and leaves %d, want a gain of %d", text, gain, left, want)
		}
	}
	s := gametest.Play(t, game, start, "d1-e5 n1-m5").State()
	for text, want := range map[string]int{"e5-d1": -1, "e5-e6": 0} {
		if m, err := game.ParseMove(s, text); err != nil || s.(rules.Gainer).Gain(m) != want {
			t.Errorf("%s gains %d (%v), want %d", text, s.(rules.Gainer).Gain(m), err, want)
		}
	}
}

func TestParseMove(t *testing.T) {
	game := table(2)
	s := gametest.Play(t, game, start, "d1-e6 n1-m5").State()
	for text, want := range map[string]string{
		"b1-d1-f6": "b1-d1-f6", "b1-f6": "b1-d1-f6", " B1 F6 ": "b1-d1-f6", "b1f6": "b1-d1-f6",
		"b1-d1-b1-d1": "b1-d1",
		"b1-e5-f6":    "b1-e5 is no hop",
		"b1-i5":       "no step or chain of hops leads from b1 to i5",
		"b1-b1":       "no step or chain",
		"b1-c1":       "c1 is occupied",
		"m5-l5":       "Red has no man on m5",
		"d5-e5":       "row d has holes 1–4",
		"hello":       `"hello" is no hole`,
		"11-15":       `"11" is no hole`,
		"b1":          "like d1-e5",
		"pass":        "may not pass",
	} {
		if m, err := game.ParseMove(s, text); err == nil && game.FormatMove(s, m) != want {
			t.Errorf("%q reads as %s, want %s", text, game.FormatMove(s, m), want)
		} else if err != nil && (!strings.Contains(err.Error(), want) || !strings.Contains(want, " ")) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestImpossiblePositionsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"R:R=a1-d4,e5:B=n1-q1":            "Red has 11 men",
		"R:R=a1-d4":                       "Blue has 0 men",
		"R:R=a1-d4:B=d4,n2-q1":            "hole d4 has two men",
		"R:R=a1-d5:B=n1-q1":               "d5 is off the board",
		"R:R=d4-a1:B=n1-q1":               "runs backward",
		"G:R=a1-d4:B=n1-q1":               `"g" is none of the players`,
		start + ":G=i1-j1":                "chinese-checkers:players=2",
		start + ":B":                      "no = sign",
		"B:W21-32:B1-12":                  "such as " + start,
		"B:R=n1-q1:B=i1-j1":               "Red has filled the goal",
		"R:R=n1-q1:B=i1-j1:finished=R":    "Red is to move, but has finished",
		"B:R=n1-q1:B=i1-j1:finished=R,R":  "Red finishes twice",
		"B:R=n1-q1:B=a1-d4:finished=R,B":  "every player has finished",
		"B:R=a1-d4:B=n1-q1:finished=R":    "no man in the goal",
		"B:R=m5,n2-q1:B=i1-j1:finished=R": "the goal is not full",
	} {
		if _, err := table(2).ParsePosition(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", text, err, want)
		}
	}
}

func TestPacking(t *testing.T) {
	army := []byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0}
	s, want := table(2).Start(), slices.Concat(army, army, []byte{0})
	if packed := s.AppendPacked(nil); !slices.Equal(packed, want) {
		t.Errorf("the start packs as %v", packed)
	}
	// A man on another of its own, on the opponent's tip and off the board; a place
	// without a goal; a third seat.
	for _, damage := range [][2]byte{{0, 1}, {9, 120}, {9, 121}, {9, 200}, {21, 1}, {22, 2}} {
		packed := slices.Clone(want)
		if packed[damage[0]] = damage[1]; s.Unpack(packed) == nil {
			t.Errorf("%v is accepted", packed)
		}
	}
}

func FuzzGame(f *testing.F) {
	gametest.Fuzz(f, []rules.Game{table(2), table(3), table(4), table(5), table(6)},
		gametest.Seed{Position: middle, Move: "c2-e6"},
		gametest.Seed{Variant: 1, Position: walledIn, Move: "pass"},
		gametest.Seed{Variant: 1, Position: lastSteps, Move: "m5 n1"},
		gametest.Seed{Variant: 1, Position: "green: red=n1-q1 : g=i1-j1:P=a1-d4:finished=R", Move: "i1h1"},
		gametest.Seed{Variant: 4, Position: table(6).FormatPosition(table(6).Start()), Move: "c1-e5"},
	)
}

func BenchmarkAppendMoves(b *testing.B) {
	s := gametest.Play(b, table(2), middle, "").State()
	var moves []rules.Move
	for b.Loop() {
		moves = s.AppendMoves(moves[:0])
	}
	b.ReportMetric(float64(len(moves)), "moves")
}

func BenchmarkPlay(b *testing.B) {
	record, child := gametest.Play(b, table(2), middle, ""), table(2).Start()
	for i := 0; b.Loop(); i++ {
		child.Play(record.State(), record.Legal()[i%32])
	}
}
