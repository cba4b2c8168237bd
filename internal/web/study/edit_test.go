package study_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/study"
)

const annotated = `[Event "Club night"]
[White "Ann"]
[Black "Bo"]
[Result "1-0"]

1. e4 {Best by test. [%clk 0:05:00]} 1... e5 (1... c5 2. Nf3 (2. c3) 2... d6) 2. Nf3 $1 1-0
`

func TestEditsAndTheirUndoing(t *testing.T) {
	const first = "1. e4 {Best by test. [%clk 0:05:00]} "
	for _, c := range []struct {
		name, at string
		request  study.Request
		want     string
		ends     string // the move that the user is then at
	}{
		{"a variation", "e4", study.Request{Type: "play", Moves: []string{"e6", "d4"}},
			first + "1... e5 (1... c5 2. Nf3 (2. c3) 2... d6) (1... e6 2. d4) 2. Nf3 $1 1-0", "d4"},
		{"after the end", "e4 e5 Nf3", study.Request{Type: "play", Moves: []string{"Nc6"}},
			first + "1... e5 (1... c5 2. Nf3 (2. c3) 2... d6) 2. Nf3 $1 (2. Nf3 Nc6) 1-0", "Nc6"},
		{"promote", "e4 c5 c3", study.Request{Type: "promote"},
			first + "1... e5 (1... c5 2. c3 (2. Nf3 d6)) 2. Nf3 $1 1-0", "c3"},
		{"main line", "e4 c5 c3", study.Request{Type: "main-line"},
			first + "1... c5 (1... e5 2. Nf3 $1) 2. c3 (2. Nf3 d6) 1-0", "c3"},
		{"remove", "e4 c5", study.Request{Type: "remove"}, first + "1... e5 2. Nf3 $1 1-0", "e4"},
		{"a note keeps the clock", "e4", study.Request{Type: "note", Note: &study.Note{Comment: "Not {so} <b>", Glyphs: []int{6, 14}}},
			"1. e4 $6 $14 {Not (so) <b> [%clk 0:05:00]} 1... e5 (1... c5 2. Nf3 (2. c3) 2... d6) 2. Nf3 $1 1-0", "e4"},
		{"a note on the game", "", study.Request{Type: "note", Note: &study.Note{Comment: "Round one."}},
			"{Round one.} " + first + "1... e5 (1... c5 2. Nf3 (2. c3) 2... d6) 2. Nf3 $1 1-0", ""},
		{"the result", "", study.Request{Type: "tags", Tags: []study.Tag{{"Result", "0-1"}}},
			first + "1... e5 (1... c5 2. Nf3 (2. c3) 2... d6) 2. Nf3 $1 0-1", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := open(t, "club.pgn", annotated)
			d.goTo(c.at)
			at := d.view.Node
			d.do(c.request)
			equal(t, d.moves(), c.want)
			equal(t, d.view.Nodes[d.view.Node].Text, c.ends)
			d.do(study.Request{Type: "undo"})
			equal(t, d.save(), annotated)
			equal(t, d.view.Node, at)
			equal(t, codeOf(d.try(study.Request{Type: "undo"})), fault.NothingToDo)
			d.do(study.Request{Type: "redo"})
			equal(t, d.view.Nodes[d.view.Node].Text, c.ends)
			d.restart()
			equal(t, d.moves(), c.want)
		})
	}
}

func TestAGameCanBeEnteredAfterItsResult(t *testing.T) {
	d := open(t, "scoresheet.pgn", "[Variant \"chess\"]\n[Result \"1-0\"]\n\n1-0")
	for _, move := range []string{"e4", "e5", "Nf3"} {
		d.play(move)
	}
	equal(t, d.moves(), "1. e4 e5 2. Nf3 1-0")
}

func TestARefusedRequestChangesNothing(t *testing.T) {
	d := open(t, "club.pgn", annotated)
	rev := d.view.Rev
	for want, requests := range map[fault.Code][]study.Request{
		fault.IllegalMove: {{Type: "play", Moves: []string{"d4", "d4"}}},
		fault.GameOver:    {{Type: "play", Moves: strings.Fields("f3 e5 g4 Qh4# a3")}},
		fault.Stale:       {{Type: "remove", Number: 1, Rev: rev + 1, Node: 1}},
		fault.NothingToDo: {{Type: "remove"}, {Type: "redo"}, {Type: "annotate"}},
		fault.BadPosition: {{Type: "start", Setup: study.Setup{Position: "8/8"}}},
		fault.NotAllowed:  {{Type: "practise"}, {Type: "tags", Tags: []study.Tag{{pgn.FormatTag, "9"}}}},
		fault.UnknownBot:  {{Type: "review", Bot: "nobody"}},
		fault.NoModel:     {{Type: "review", Bot: "random"}},
		fault.TooLarge:    {{Type: "tags", Tags: []study.Tag{{"Event", strings.Repeat("x", pgn.MaxValue+1)}}}},
		fault.BadRequest: {
			{Type: "nonsense"}, {Type: "view", Number: 2}, {Type: "frame", Number: 1, Rev: rev, Node: 99}, {Type: "note"},
			{Type: "note", Number: 1, Rev: rev, Node: 1, Note: &study.Note{Glyphs: []int{256}}}, {Type: "analyze", Lines: study.MaxLines + 1},
			{Type: "tags", Tags: []study.Tag{{"fen", "8/8"}}}, {Type: "tags", Tags: []study.Tag{{"My tag", "x"}}}, {Type: "tags", Tags: []study.Tag{{"A", "x"}, {"a", "y"}}},
		},
	} {
		for _, r := range requests {
			if got := codeOf(d.try(r)); got != want {
				t.Errorf("%+.80v: got %q, want %q", r, got, want)
			}
		}
	}
	d.storage.broken = true
	equal(t, codeOf(d.try(study.Request{Type: "play", Moves: []string{"d4"}})), fault.StorageFailed)
	equal(t, len(d.warnings), 1)
	equal(t, d.save(), annotated)
}

// Whatever is done to a game of any kind, the node that is shown has the moves that led
// to it, and undoing it all gives the file back.
func TestRandomEdits(t *testing.T) {
	for i, def := range newDesk(t).Catalog {
		text := string(pgn.NewTree(def.Rules, nil).Append(nil))
		d, rng := open(t, "blank"+pgn.Extension(def.Rules), text), seed.Rand(uint64(i))
		equal(t, d.view.Game, def.Rules.Name())
		for range 40 {
			d.do(study.Request{Type: "view", Number: 1, Node: rng.IntN(len(d.view.Nodes))})
			before := d.view.Frame
			switch kind := rng.IntN(8); {
			case kind < 3 && d.view.Node > 0:
				d.do(study.Request{Type: []string{"promote", "main-line", "note"}[kind], Note: &study.Note{Comment: "1. e4 ] ; (", Before: "*", Glyphs: []int{3}}})
				equal(t, d.view.Frame.Position, before.Position)
			case kind == 3 && d.view.Node > 0:
				d.do(study.Request{Type: "remove"})
				equal(t, d.view.Frame.Ply, before.Ply-1)
			case len(before.Legal) > 0:
				move := before.Legal[rng.IntN(len(before.Legal))].Text
				d.play(move)
				equal(t, fmt.Sprint(d.view.Frame.Ply, d.view.Frame.Last.Text), fmt.Sprint(before.Ply+1, move))
			}
		}
		for d.view.Undo {
			d.do(study.Request{Type: "undo"})
		}
		equal(t, d.save(), text)
	}
}

func TestPlayGoesOnPastAnUnclaimedDraw(t *testing.T) {
	for ending, text := range map[string]string{
		"repetition":      "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 *",
		"fifty-move-rule": `[FEN "4k3/8/8/8/8/8/4P3/4K2R b - - 99 80"] 80... Kd8 *`,
	} {
		d := open(t, "draw.pgn", text)
		d.do(study.Request{Type: "view", Number: 1, Node: len(d.view.Nodes) - 1})
		equal(t, d.view.Frame.Ending, ending)
		equal(t, slices.ContainsFunc(d.view.Frame.Legal, func(m board.Move) bool { return m.Text == "e4" }), true)
		equal(t, len(ask[study.Lines](d, study.Request{Type: "analyze", Lines: 2}).Lines), 2)
		d.play("e4")
		equal(t, d.view.Frame.Ending, "")
	}
}

func TestAFaultyGameIsShownAndKept(t *testing.T) {
	d := open(t, "slip.pgn", "[Event \"A\"]\n\n1. e4 e5 2. Ke3 Nc6 *\n\n[FEN \"8/8\"]\n\n1. e4 *\n")
	equal(t, strings.Contains(d.view.Trouble.Detail, "Ke3"), true)
	d.do(study.Request{Type: "view", Number: 1, Node: 4})
	equal(t, d.view.Nodes[d.view.Node].Text, "e5")
	d.play("Ke2")
	equal(t, d.moves(), "1. e4 e5 2. Ke3 (2. Ke2) Nc6 *")

	d.do(study.Request{Type: "view", Number: 2})
	equal(t, d.view.Trouble != nil && d.view.Nodes[1].Unplayed && len(d.view.Frame.Legal) == 0, true)
	equal(t, codeOf(d.try(study.Request{Type: "play", Moves: []string{"e4"}})), fault.BadFile)
}

func TestAGamePastTheLimitsIsNotRewritten(t *testing.T) {
	text := "1. e4 e5 " + strings.Repeat("(1... e6 ", pgn.MaxNesting+1) + strings.Repeat(")", pgn.MaxNesting+1) + " 2. Nf3 *"
	d := open(t, "deep.pgn", text)
	equal(t, codeOf(d.try(study.Request{Type: "play", Moves: []string{"d4"}})), fault.TooLarge)
	equal(t, d.save(), text)
}

func TestWhiteStartsAndKeepsItsNumbers(t *testing.T) {
	d := open(t, "white.pdn", "[FEN \"W:W21,22:B1,2\"]\n\n7. 21-17 1-5 8. 22-18 *")
	d.play("22-17")
	var got []string
	for _, n := range d.view.Nodes[1:] {
		got = append(got, n.Number+n.Text)
	}
	equal(t, strings.Join(got, " "), "7.21-17 7...1-5 8.22-18 7.22-17")
}

func TestSettingUpAPosition(t *testing.T) {
	d := open(t, "blank.pgn", `[White "Ann"] [Variant "chess"] *`)
	kings := []board.Piece{{Cell: "e1", Kind: "king"}, {Cell: "e8", Seat: 1, Kind: "king"}, {Cell: "a2", Kind: "pawn"}}
	_, err := d.try(study.Request{Type: "position", Setup: study.Setup{Pieces: kings[1:]}})
	equal(t, strings.Contains(err.Error(), "king"), true)

	d.do(study.Request{Type: "start", Setup: study.Setup{Pieces: kings, Mover: 1}})
	equal(t, fmt.Sprint(d.view.Count, d.view.Players[0], d.view.Frame.Position), fmt.Sprint(1, "Ann", "4k3/8/8/8/8/8/P7/4K3 b - - 0 1"))
	d.do(study.Request{Type: "start", Setup: study.Setup{Position: ` [FEN "4k3/8/8/8/8/8/8/R3K3 w Q - 0 9"] `}})
	d.play("O-O-O")
	d.restart()
	d.do(study.Request{Type: "view", Number: 2})
	equal(t, d.moves(), "9. O-O-O *")
	equal(t, strings.Count(d.save(), "[FEN "), 2)
}
