package draughts_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules/draughts"
)

// plain plays on a map of cells, and shares nothing with the package but its constants.
type plain struct {
	game  draughts.Game
	size  int
	board map[cell]piece
	white bool // to move
}

type cell struct{ column, row int }

func (c cell) plus(d cell) cell { return cell{c.column + d.column, c.row + d.row} }

type piece struct{ white, king bool }

var diagonals = []cell{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}

type plainMove struct {
	path, victims []cell
	king          bool // once it has ended
}

func newPlain(game draughts.Game) *plain {
	p := &plain{game: game, size: 8, board: map[cell]piece{}}
	if game == draughts.International {
		p.size = 10
	}
	return p
}

func (p *plain) number(c cell) int { return c.row*p.size/2 + c.column/2 + 1 }

func (p *plain) cell(number int) cell {
	row := (number - 1) / (p.size / 2)
	column := 2 * ((number - 1) % (p.size / 2))
	if (row%2 == 0) != (p.game == draughts.Italian) {
		column++
	}
	return cell{column, row}
}

// long is true of the games in which kings fly and men capture backward.
func (p *plain) long() bool {
	return slices.Contains([]draughts.Game{draughts.International, draughts.Brazilian, draughts.Russian, draughts.Pool}, p.game)
}

func (p *plain) farRow(c cell, white bool) bool {
	return white && c.row == 0 || !white && c.row == p.size-1
}

func (p *plain) free(c, start cell) bool {
	_, taken := p.board[c]
	return min(c.column, c.row) >= 0 && max(c.column, c.row) < p.size && (!taken || c == start)
}

// goOn lists the ways to finish a capture that make at least one more jump.
func (p *plain) goOn(m plainMove) (found []plainMove) {
	start, flies := m.path[0], m.king && p.long()
	for _, d := range diagonals {
		over := m.path[len(m.path)-1].plus(d)
		for flies && p.free(over, start) {
			over = over.plus(d)
		}
		victim, there := p.board[over]
		if !there || victim.white == p.white || slices.Contains(m.victims, over) ||
			!m.king && !p.long() && (d.row < 0) != p.white || !m.king && victim.king && p.game == draughts.Italian {
			continue
		}
		var longer, stops []plainMove
		for to := over.plus(d); p.free(to, start); to = to.plus(d) {
			next := plainMove{append(slices.Clone(m.path), to), append(slices.Clone(m.victims), over), m.king}
			next.king = next.king || p.game == draughts.Russian && p.farRow(to, p.white)
			if longer, stops = append(longer, p.goOn(next)...), append(stops, next); !flies {
				break
			}
		}
		if len(longer) == 0 {
			longer = stops
		}
		found = append(found, longer...)
	}
	return found
}

func (p *plain) claim(m plainMove) []int {
	count := func(b bool) int { return map[bool]int{true: 1}[b] }
	switch p.game {
	case draughts.International, draughts.Brazilian:
		return []int{len(m.victims)}
	case draughts.Italian:
		claim := []int{len(m.victims), count(m.king), 0}
		for _, c := range m.victims {
			claim[2] += count(p.board[c].king)
			claim = append(claim, count(p.board[c].king))
		}
		return claim
	}
	return nil
}

func (p *plain) moves() (legal, refused []plainMove) {
	var captures, steps []plainMove
	for from, own := range p.board {
		if own.white != p.white {
			continue
		}
		captures = append(captures, p.goOn(plainMove{path: []cell{from}, king: own.king})...)
		for _, d := range diagonals {
			for to := from.plus(d); p.free(to, from) && (own.king || (d.row < 0) == p.white); to = to.plus(d) {
				if steps = append(steps, plainMove{path: []cell{from, to}, king: own.king}); !own.king || !p.long() {
					break
				}
			}
		}
	}
	var best []int
	for _, m := range captures {
		if slices.Compare(p.claim(m), best) > 0 {
			best = p.claim(m)
		}
	}
	for _, m := range captures {
		if slices.Equal(p.claim(m), best) {
			legal = append(legal, m)
		} else {
			refused = append(refused, m)
		}
	}
	if len(captures) == 0 || p.game == draughts.OptionalCaptures {
		legal = append(legal, steps...)
	}
	return legal, refused
}

func (p *plain) after(m plainMove) *plain {
	next, end := &plain{p.game, p.size, maps.Clone(p.board), !p.white}, m.path[len(m.path)-1]
	for _, c := range append(m.victims, m.path[0]) {
		delete(next.board, c)
	}
	next.board[end] = piece{p.white, m.king || p.farRow(end, p.white)}
	return next
}

func (p *plain) fen() string {
	sides := map[bool][]string{}
	for number := 1; number <= p.size*p.size/2; number++ {
		if there, ok := p.board[p.cell(number)]; ok {
			sides[there.white] = append(sides[there.white], fmt.Sprint(map[bool]string{true: "K"}[there.king], number))
		}
	}
	return map[bool]string{true: "W", false: "B"}[p.white] + ":W" + strings.Join(sides[true], ",") + ":B" + strings.Join(sides[false], ",")
}

func (p *plain) numbers(cells []cell) (numbers []int) {
	for _, c := range cells {
		numbers = append(numbers, p.number(c))
	}
	return numbers
}

// drawPlain makes a position in which the mover has few pieces, so that captures are long.
func drawPlain(t *rapid.T) *plain {
	p := newPlain(rapid.SampledFrom(draughts.Games()).Draw(t, "game"))
	p.white = rapid.Bool().Draw(t, "white")
	var squares []int
	for number := range p.size * p.size / 2 {
		squares = append(squares, number+1)
	}
	own, enemy := rapid.IntRange(0, 6).Draw(t, "own"), rapid.IntRange(1, len(squares)/2-p.size/2).Draw(t, "enemy")
	for i, number := range rapid.Permutation(squares).Draw(t, "squares")[:own+enemy] {
		c, white := p.cell(number), (i < own) == p.white
		p.board[c] = piece{white, rapid.Bool().Draw(t, "king") || p.farRow(c, white)}
	}
	return p
}

func checkAgainstPlain(t gametest.T, p *plain) {
	game := p.game
	s := gametest.Position(t, game, p.fen()).(*draughts.State)
	legal, refused := p.moves()
	var got, want []string
	outcomes := map[string]bool{}
	for _, m := range legal {
		want = append(want, fmt.Sprint(p.numbers(m.path), p.numbers(m.victims), p.after(m).fen()))
		outcomes[fmt.Sprint(m.path[0], m.path[len(m.path)-1], slices.Sorted(slices.Values(p.numbers(m.victims))))] = true
	}
	for _, m := range refused {
		want = append(want, fmt.Sprint(p.numbers(m.path), p.numbers(m.victims), "refused"))
	}
	moves, child := s.AppendMoves(nil), game.Start()
	for _, r := range s.Routes() {
		result := "refused"
		if r.Refusal == "" {
			if !slices.Contains(moves, r.Move) {
				t.Fatalf("%s %s: the route %v is of no legal move", game.Rules(), p.fen(), r.Path)
			}
			child.Play(s, r.Move)
			result = strings.Join(strings.Split(game.FormatPosition(child), ":")[:3], ":")
		}
		got = append(got, fmt.Sprint(r.Path, r.Victims, result))
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) || len(moves) != len(outcomes) {
		t.Fatalf("%s %s: %d moves by the routes %v, want %d by %v", game.Rules(), p.fen(), len(moves), got, len(outcomes), want)
	}
	forced := len(legal) == 0 || len(legal[0].victims) > 0 && game != draughts.OptionalCaptures
	if s.Forced() != forced {
		t.Fatalf("%s %s: Forced is not %v", game.Rules(), p.fen(), forced)
	}
	gametest.Sound(t, game, s)
}

func TestAgainstAPlainVersion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			checkAgainstPlain(t, drawPlain(t))
		}
	})
}

func TestSquaresLieWhereThePlainVersionHasThem(t *testing.T) {
	for _, game := range draughts.Games() {
		p := newPlain(game)
		for square := 1; square <= p.size*p.size/2; square++ {
			if column, row := game.Place(square); (cell{column, row}) != p.cell(square) {
				t.Errorf("%s: square %d is at %d, %d", game.Rules(), square, column, row)
			}
		}
	}
}
