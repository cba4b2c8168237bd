package board

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/examples/connectfour"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/dev/reversi"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	bg "github.com/kingmaker/kingmaker/rules/backgammon"
)

func byCell(pieces []Piece) map[string]Piece {
	placed := map[string]Piece{}
	for _, p := range pieces {
		placed[p.Cell] = p
	}
	return placed
}

// animate does to the pieces what a page would, knowing no rules.
func animate(pieces []Piece, m Move) map[string]Piece {
	placed := byCell(pieces)
	if len(m.Steps) > 0 {
		for _, step := range m.Steps {
			take(placed, step)
		}
		return placed
	}
	for _, cell := range m.Captures {
		delete(placed, cell)
	}
	for _, path := range [][]string{m.Path, m.Also} {
		if len(path) > 0 && m.Drop == nil {
			p := placed[path[0]]
			delete(placed, p.Cell)
			if p.Cell = path[len(path)-1]; m.Promotion != "" {
				p.Kind = m.Promotion
			}
			placed[p.Cell] = p
		}
	}
	if m.Drop != nil {
		placed[m.Drop.Cell] = *m.Drop
	}
	maps.Copy(placed, byCell(m.Changes))
	return placed
}

func take(placed map[string]Piece, step Step) {
	carry := func(from, to string) {
		pile := placed[from]
		placed[to] = Piece{to, pile.Seat, pile.Kind, placed[to].Count + 1}
		if pile.Count--; pile.Count > 0 {
			placed[from] = pile
		} else {
			delete(placed, from)
		}
	}
	if step.Hit != "" {
		carry(step.To, step.Hit)
	}
	carry(step.From, step.To)
}

// Every way through the stages ends in a legal move with its very position, and every legal move can be entered.
func TestATurnIsEnteredStepByStep(t *testing.T) {
	d := gametest.Must(everyGame().Find("backgammon"))
	b, turns := For(d), 0
	for _, s := range gametest.RandomPositions(d.Rules, 300) {
		frame := b.Frame(rules.NewRecord(d.Rules, s), nil)
		if frame.Turn == nil {
			continue
		}
		turns++
		reached, entered := map[int]map[string]Piece{0: byCell(frame.Pieces)}, map[string]bool{}
		for i, stage := range frame.Turn {
			for _, step := range stage.Steps {
				placed := maps.Clone(reached[i])
				if take(placed, step); reached[step.Next] != nil && !maps.Equal(placed, reached[step.Next]) {
					t.Fatalf("%s: stage %d stands for two positions", frame.Position, step.Next)
				}
				reached[step.Next] = placed
			}
			if len(stage.Steps) == 0 {
				next := d.Rules.Start()
				next.Play(s, gametest.Move(t, d.Rules, s, stage.Move))
				if entered[stage.Move] = true; !maps.Equal(reached[i], byCell(b.pieces(next))) {
					t.Fatalf("%s: the steps do not make %s", frame.Position, stage.Move)
				}
			}
		}
		if len(entered) != len(frame.Legal) {
			t.Fatalf("%s: %d of %d moves can be entered", frame.Position, len(entered), len(frame.Legal))
		}
	}
	if turns < 50 {
		t.Errorf("only %d turns were checked", turns)
	}
}

func everyGame() games.Catalog {
	return slices.Concat(builtin.Catalog(), connectfour.Catalog(), games.Catalog{{Rules: reversi.Game{}, Layout: reversi.Layout()}})
}

func TestAMoveLeadsToTheNextFrame(t *testing.T) {
	for _, d := range everyGame() {
		b := For(d)
		for game := range uint64(3) {
			record, rng := rules.NewRecord(d.Rules, nil), seed.Rand(game)
			for record.Cap = 200; !record.Ended(); {
				m := record.Legal()[rng.IntN(len(record.Legal()))]
				move, before := b.Move(record.State(), m), b.pieces(record.State())
				if err := record.Play(m); err != nil {
					t.Fatal(err)
				}
				if !maps.Equal(animate(before, move), byCell(b.pieces(record.State()))) {
					t.Fatalf("%s: %+v does not explain the move from %v", d.Rules.Name(), move, before)
				}
				if len(move.Path) > 2 && move.Drop == nil && !hopsOverPieces(b, before, move) {
					t.Fatalf("%s: %+v hops over nothing from %v", d.Rules.Name(), move, before)
				}
			}
		}
	}
}

// hopsOverPieces reports whether each hop of a chain is over a piece, which is the one
// that it captures if the move captures.
func hopsOverPieces(b Board, pieces []Piece, move Move) bool {
	cells := map[string]Cell{}
	for _, cell := range b.Layout().Cells {
		cells[cell.Name] = cell
	}
	for hop := range len(move.Path) - 1 {
		from, to := cells[move.Path[hop]], cells[move.Path[hop+1]]
		if !slices.ContainsFunc(pieces, func(p Piece) bool {
			ax, ay, bx, by := from.X-cells[p.Cell].X, from.Y-cells[p.Cell].Y, to.X-cells[p.Cell].X, to.Y-cells[p.Cell].Y
			return math.Abs(ax*by-ay*bx) < 0.01 && ax*bx+ay*by < 0 && (move.Captures == nil || move.Captures[hop] == p.Cell)
		}) {
			return false
		}
	}
	return true
}

func TestSetupRebuildsPositions(t *testing.T) {
	for _, d := range slices.Concat(builtin.Catalog(), connectfour.Catalog()) {
		b := For(d)
		for _, s := range gametest.RandomPositions(d.Rules, 60) {
			if record := rules.NewRecord(d.Rules, s); record.Ended() || len(d.Layout.Cells) == 0 || b.layout.Status != nil && b.layout.Status(s).Facts["bonus"] != 0 {
				continue
			}
			got, err := b.Setup(b.pieces(s), s.Seat())
			if err != nil || got.Seat() != s.Seat() || !slices.Equal(b.pieces(got), b.pieces(s)) {
				t.Fatalf("%s is not rebuilt: %v", d.Rules.FormatPosition(s), err)
			}
		}
	}
}

func TestSetupSaysWhyNot(t *testing.T) {
	for _, c := range []struct {
		game   string
		pieces []Piece
		mover  int
		cause  string
	}{
		{"chess", []Piece{{"e1", 0, "king", 0}}, 0, "king"},
		{"chess", []Piece{{"e9", 0, "king", 0}}, 0, "no cell"},
		{"chess", []Piece{{"e1", 0, "man", 0}}, 0, "no piece"},
		{"chess", []Piece{{"e1", 2, "king", 0}}, 0, "no seat 2"},
		{"chess", nil, -1, "no seat -1"},
		{"chess", []Piece{{"e1", 0, "king", 0}, {"e1", 1, "king", 0}}, 0, "two pieces"},
		{"checkers", []Piece{{"1", 0, "man", 0}}, 0, "White, who has just moved, has no pieces"},
		{"chinese-checkers", []Piece{{"a1", 0, "marble", 0}}, 0, "Red has 1 men"},
		{"yali", []Piece{{"s1", 1, "marble", 0}}, 0, "only Silver may stand on s1"},
		{"connect-four", []Piece{{"a2", 0, "disc", 0}}, 1, "floats"},
		{"connect-four", nil, 1, "X's turn"},
		{"reversi", nil, 0, "no way to set up"},
	} {
		_, err := For(gametest.Must(everyGame().Find(c.game))).Setup(c.pieces, c.mover)
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s with %v: got %v, want %q", c.game, c.pieces, err, c.cause)
		}
	}
}

// A countingGame counts the moves that it is asked to write.
type countingGame struct {
	rules.Game
	written *int
}

func (g countingGame) FormatMove(s rules.State, m rules.Move) string {
	*g.written++
	return g.Game.FormatMove(s, m)
}

func TestAMoveOfManyRoutesIsWrittenOnce(t *testing.T) {
	b, s := parse(t, "draughts", "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46")
	record, written := rules.NewRecord(b.game, s), 0
	b.game = countingGame{b.game, &written}
	frame := b.Frame(record, nil)
	if len(frame.Legal) != 14 || len(frame.Routes) < 100 || written != 14 {
		t.Errorf("%d moves with %d further routes were written %d times", len(frame.Legal), len(frame.Routes), written)
	}
	for _, route := range frame.Routes {
		if !hopsOverPieces(b, frame.Pieces, route) {
			t.Fatalf("%+v does not hop over what it captures", route)
		}
	}
}

func TestAGameWithNoLayoutIsText(t *testing.T) {
	d := &games.Definition{Rules: reversi.Game{}, Board: func(rules.State, board.View) string { return "drawn\n" }}
	b := For(d)
	frame := b.Frame(d.NewRecord(nil), nil)
	if _, anyFirst := b.Opening(0); anyFirst || b.Layout().Kind != "text" || frame.Text != "drawn\n" || len(frame.Legal) != 4 {
		t.Errorf("got %+v", frame)
	}
}

func TestEverySeatCanBeginAtTheBottom(t *testing.T) {
	for _, d := range builtin.Catalog() {
		if d.Layout.Turns == nil || rules.Rolling(d.Rules.Start()) { // where the dice say who begins
			continue
		}
		b := For(d)
		layout, pieces := b.Layout(), byCell(b.Frame(d.NewRecord(nil), nil).Pieces)
		for seat := range d.Rules.Seats() {
			position, _ := b.Opening(seat)
			s, err := d.Rules.ParsePosition(position)
			if err != nil || s.Seat() != seat || !maps.Equal(byCell(b.Frame(d.NewRecord(s), nil).Pieces), pieces) {
				t.Errorf("seat %d begins from %s: %v", seat, position, err)
			}
			sin, cos := math.Sincos(float64(layout.Turns[seat]) * math.Pi / 180)
			for _, cell := range layout.Cells {
				below := (cell.X-layout.Width/2)*sin + (cell.Y-layout.Height/2)*cos
				p, filled := pieces[cell.Name]
				if own := filled && p.Seat == seat && cell.Lane == nil; own && below < layout.Height/8 || cell.Goal != nil && *cell.Goal == seat && below > -layout.Height/4 ||
					cell.Home != nil && (*cell.Home == seat) != own {
					t.Errorf("%s: seat %d sees %s at %.1f", d.Rules.Name(), seat, cell.Name, below)
				}
			}
		}
	}
}

func TestWorkedExamples(t *testing.T) {
	for _, c := range []struct{ game, position, move, want string }{
		{"checkers", "B:W19,27:B15", "15x31", `{"text":"15x24x31","seat":0,"path":["15","24","31"],"captures":["19","27"],"promotion":"king"}`},
		{"chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", `{"text":"exd6","seat":0,"path":["e5","d6"],"captures":["d5"]}`},
		{"chess", "k7/4P3/8/8/8/8/8/4K3 w - -", "e8=N", `{"text":"e8=N","seat":0,"path":["e7","e8"],"promotion":"knight"}`},
		{"chess", "4k3/8/8/8/8/8/8/4K2R w K -", "O-O", `{"text":"O-O","seat":0,"path":["e1","g1"],"also":["h1","f1"]}`},
		{"chess", "r3k3/8/8/8/8/8/8/4K3 b q -", "O-O-O", `{"text":"O-O-O","seat":1,"path":["e8","c8"],"also":["a8","d8"]}`},
		{"connect-four", "......./......./......./o....../x....../x.....o", "a", `{"text":"a","seat":0,"path":["a6","a5","a4"],"drop":{"cell":"a4","seat":0,"kind":"disc"}}`},
		{"reversi", "bw..............b", "c1", `{"text":"c1","seat":0,"path":["c1"],"drop":{"cell":"c1","seat":0,"kind":"piece"},"changes":[{"cell":"b1","seat":0,"kind":"piece"}]}`},
		{"reversi", "bw..............w", "pass", `{"text":"pass","seat":1,"path":[]}`},
		{"yali:rules=advanced", "gggg/1ggg/4/4/4/4/4/4/4/g3/ssss/ssss 9,10,11,12 1,2,3,4 s", "a2-a4", `{"text":"a2-a4","seat":0,"path":["a2","a4"],"bonus":true}`},
	} {
		b, s := parse(t, c.game, c.position)
		m := gametest.Move(t, b.game, s, c.move)
		if got, _ := json.Marshal(b.Move(s, m)); string(got) != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
	frame := func(game, position string) Frame {
		b, s := parse(t, game, position)
		return b.Frame(rules.NewRecord(b.game, s), nil)
	}
	if f := frame("chess", "4k3/8/8/7Q/8/8/8/4K2R b - -"); f.Check != "e8" || f.Attacks["f7"] != [2]int{1, 1} || f.Attacks["d1"] != [2]int{2, 0} {
		t.Errorf("check at %q, attacks %v", f.Check, f.Attacks)
	}
	if !frame("checkers", "B:W19:B15").Forced || frame("checkers", "B:W32:B15").Forced {
		t.Error("a capture is not told from a step")
	}
	if f := frame("yali", "gggg/gggg/4/4/4/4/4/4/4/s3/ssss/ss1s 9,10,11,12 1,2,3,4 g"); f.Tilt != 2 {
		t.Errorf("tilt %d", f.Tilt)
	}
	if f := frame("chinese-checkers:players=3", "G:R=n1-q1:G=i1-i9,j1:P=a1-d4:finished=R"); !slices.Equal(f.Places, []int{1, 0, 0}) || f.Remaining[0] != 0 {
		t.Errorf("places %v, remaining %v", f.Places, f.Remaining)
	}
}

func parse(t *testing.T, game, position string) (Board, rules.State) {
	d := gametest.Must(everyGame().Find(game))
	return For(d), gametest.Position(t, d.Rules, position)
}

// BenchmarkWidestTurn describes a roll of 1-1 with fifteen men apart, which has thousands of moves.
func BenchmarkWidestTurn(b *testing.B) {
	var men [2][bg.Bar + 1]int
	for _, point := range []int{24, 22, 20, 18, 16, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5} {
		men[bg.White][point] = 1
	}
	men[bg.Black][2] = 1
	d := gametest.Must(everyGame().Find("backgammon"))
	record := rules.NewRecord(d.Rules, gametest.Must(d.Rules.ParsePosition(d.Rules.FormatPosition(gametest.Must(bg.New(men, bg.White)))+" 1-1")))
	for b.Loop() {
		b.ReportMetric(float64(len(gametest.Must(json.Marshal(For(d).Frame(record, nil))))), "bytes")
	}
	b.ReportMetric(float64(len(record.Legal())), "moves")
}
