package board_test

import (
	"math/bits"
	"regexp"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/builtin/checkers"
	"github.com/kingmaker/kingmaker/internal/builtin/chess"
	"github.com/kingmaker/kingmaker/internal/builtin/chinesecheckers"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/dev/reversi"
	"github.com/kingmaker/kingmaker/rules"
	checkersrules "github.com/kingmaker/kingmaker/rules/checkers"
	chessrules "github.com/kingmaker/kingmaker/rules/chess"
	starrules "github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

func TestDrawMarksWhatAMoveChanged(t *testing.T) {
	game := reversi.Game{}
	s := gametest.Play(t, game, "", "d2").State()
	const want = `4  .  .  .  .
3  .  W  B  .
2  .  B [B][B]
1  .  .  .  .
   a  b  c  d
Black 4, White 1
`
	if got := reversi.Layout().Draw(game, s, board.View{Before: game.Start()}); got != want {
		t.Errorf("got\n%s", got)
	}
	coloured := reversi.Layout().Draw(game, s, board.View{Before: game.Start(), Colour: true})
	if plain := regexp.MustCompile("\x1b.*?m").ReplaceAllString(coloured, ""); plain != want || plain == coloured {
		t.Errorf("in colour, got\n%s", coloured)
	}
}

func TestDrawNamesCellsThatAreNoGrid(t *testing.T) {
	game := checkersrules.Game{}
	got := checkers.Layout().Draw(game, gametest.Position(t, game, "B:WK4:B1,5"), board.View{Seat: checkersrules.White})
	const want = "        1 M         2 .         3 .         4 k\n  5 M         6 .         7 .         8 .\n"
	if got[:len(want)] != want {
		t.Errorf("got\n%s", got)
	}
}

func featuresOf(enc encode.Encoder, s rules.State) (features []int) {
	set := slices.Repeat([]uint64{^uint64(0)}, enc.Shape().Words())
	enc.Features(set, s)
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			features = append(features, 64*i+bits.TrailingZeros64(word))
		}
	}
	return features
}

func TestEncoderTakesTheMoversSide(t *testing.T) {
	game := checkersrules.Game{}
	enc := checkers.Layout().Encoder(game)
	// Each position is the other with the board turned and the colours swapped.
	for _, c := range []struct {
		position, move string
		turn           int
	}{{"B:WK30:B9", "9-14", 128}, {"W:W24:BK3", "24-19", 129}} {
		s := gametest.Position(t, game, c.position)
		if got := featuresOf(enc, s); !slices.Equal(got, []int{8, 3*32 + 29, c.turn}) {
			t.Errorf("%s has the features %v", c.position, got)
		}
		if got := enc.AppendOutputs(nil, s, gametest.Move(t, game, s, c.move)); !slices.Equal(got, []int32{13, 32 + 8}) {
			t.Errorf("%s has the outputs %v", c.move, got)
		}
	}
}

func TestEncoderOfDropsAndPasses(t *testing.T) {
	game := reversi.Game{}
	enc := reversi.Layout().Encoder(game)
	for _, c := range []struct {
		position, move string
		output         int32
	}{{"bw..............b", "c1", 2}, {"bw..............w", "pass", 32}} {
		s := gametest.Position(t, game, c.position)
		if got := enc.AppendOutputs(nil, s, gametest.Move(t, game, s, c.move)); !slices.Equal(got, []int32{c.output}) {
			t.Errorf("%s has the outputs %v", c.move, got)
		}
	}
}

// Stored models carry this name, so it never changes for one layout.
func TestEncoderIsNamedAfterItsLayout(t *testing.T) {
	game, l := reversi.Game{}, reversi.Layout()
	name := l.Encoder(game).Shape().Name
	if name != "board-1-287acfe9" {
		t.Errorf("the name is %s", name)
	}
	if l.Surface = board.Holes; l.Encoder(game).Shape().Name != name {
		t.Error("the art changes the name")
	}
	if l.Turns = []int{0, 180}; l.Encoder(game).Shape().Name == name {
		t.Error("turning the board does not change the name")
	}
}

func TestEncoderKeepsToItsShape(t *testing.T) {
	star := gametest.Must(starrules.New(3))
	for game, l := range map[rules.Game]*board.Layout{
		reversi.Game{}: reversi.Layout(), chessrules.Game{}: chess.Layout(), star: chinesecheckers.Layout(star),
	} {
		enc := l.Encoder(game)
		for _, s := range gametest.RandomPositions(game, 100) {
			features := featuresOf(enc, s)
			if len(features) != len(l.Pieces(s))+1 || len(features) > enc.Shape().Active || slices.Max(features) >= enc.Shape().Features {
				t.Fatalf("%s has the features %v", game.FormatPosition(s), features)
			}
			for _, m := range s.AppendMoves(nil) {
				if outputs := enc.AppendOutputs(nil, s, m); int(slices.Max(outputs)) >= enc.Shape().Outputs {
					t.Fatalf("%s has the outputs %v", game.FormatMove(s, m), outputs)
				}
			}
		}
	}
}

func encodeChess() func() {
	game := chessrules.Game{}
	enc, s := chess.Layout().Encoder(game), game.Start()
	set, outputs, m := make([]uint64, enc.Shape().Words()), make([]int32, 0, 2), s.AppendMoves(nil)[0]
	return func() {
		enc.Features(set, s)
		enc.AppendOutputs(outputs, s, m)
	}
}

func TestEncoderDoesNotAllocate(t *testing.T) {
	if count := testing.AllocsPerRun(1000, encodeChess()); count != 0 {
		t.Errorf("%v allocations", count)
	}
}

func BenchmarkEncoder(b *testing.B) {
	for run := encodeChess(); b.Loop(); {
		run()
	}
}
