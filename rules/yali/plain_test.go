package yali_test

import (
	"fmt"
	"maps"
	"strconv"
	"strings"
)

// plain is YALi written straight from its rules, hole by hole, as the oracle for
// the bitboards. It shares nothing with them but the notation.
type plain struct {
	advanced         bool
	marbles          map[spot]int // to their seats
	seat             int
	bonus            bool
	sideways, passes int
}

// A spot has x 0–3 on the board, −1 in Silver's lane and 4 in Gold's, and y 0–11
// from Silver's end.
type spot struct{ x, y int }

func (at spot) String() string { return fmt.Sprintf("%c%d", "sabcdg"[at.x+1], at.y+1) }

func (at spot) inLane() bool { return at.x == -1 || at.x == 4 }

func (at spot) row(seat int) int {
	if seat == 1 {
		return 11 - at.y
	}
	return at.y
}

type plainMove struct {
	from, to     spot
	overOpponent bool
}

func plainStart(advanced bool) *plain {
	p := &plain{advanced: advanced, marbles: map[spot]int{}}
	for i := range 4 {
		maps.Copy(p.marbles, map[spot]int{{i, 0}: 0, {i, 1}: 0, {-1, 8 + i}: 0, {i, 10}: 1, {i, 11}: 1, {4, i}: 1})
	}
	return p
}

func (p *plain) directions(at spot) []spot {
	ahead := 1 - 2*p.seat
	if at.inLane() {
		return []spot{{0, -ahead}}
	}
	directions := []spot{{-1, ahead}, {0, ahead}, {1, ahead}}
	if at.y <= 1 || at.y >= 10 {
		directions = append(directions, spot{-1, 0}, spot{1, 0})
	}
	return directions
}

func (p *plain) open(from, to spot) bool {
	_, filled := p.marbles[to]
	return !filled && to.y >= 0 && to.y <= 11 && (from.inLane() || to.x >= 0 && to.x <= 3)
}

// walk visits the end of every chain of jumps that goes on from at.
func (p *plain) walk(at spot, over bool, seen map[spot]bool, visit func(spot, bool)) {
	seen[at] = true
	for _, d := range p.directions(at) {
		owner, filled := p.marbles[spot{at.x + d.x, at.y + d.y}]
		if to := (spot{at.x + 2*d.x, at.y + 2*d.y}); filled && p.open(at, to) && !seen[to] {
			visit(to, over || owner != p.seat)
			p.walk(to, over || owner != p.seat, seen, visit)
		}
	}
	delete(seen, at)
}

// moves maps the text of each legal move to the move.
func (p *plain) moves() map[string]plainMove {
	moves := map[string]plainMove{}
	if p.winner() >= 0 || p.passes == 2 {
		return moves
	}
	for from, owner := range p.marbles {
		if owner != p.seat || from.inLane() != p.bonus {
			continue
		}
		add := func(to spot, over bool) {
			if text := from.String() + "-" + to.String(); to.y != from.y || p.sideways < 3 {
				moves[text] = plainMove{from, to, moves[text].overOpponent || over && to.y != from.y}
			}
		}
		for _, d := range p.directions(from) {
			if to := (spot{from.x + d.x, from.y + d.y}); p.open(from, to) {
				add(to, false)
			}
		}
		p.walk(from, false, map[spot]bool{}, add)
	}
	if len(moves) == 0 && !p.bonus {
		moves["pass"] = plainMove{}
	}
	return moves
}

func (p *plain) play(m plainMove) {
	if m == (plainMove{}) {
		p.seat, p.sideways, p.passes = 1-p.seat, 0, p.passes+1
		return
	}
	delete(p.marbles, m.from)
	p.marbles[m.to] = p.seat
	if m.from.y == m.to.y {
		p.sideways++
		return
	}
	p.sideways, p.passes = 0, 0
	p.bonus = !m.from.inLane() && (p.advanced && m.overOpponent || !p.advanced && m.to.row(p.seat) == 11)
	if p.bonus && len(p.moves()) > 0 {
		return
	}
	p.bonus = false
	if p.sum(p.seat) > p.sum(1-p.seat) {
		p.seat = 1 - p.seat
	}
}

func (p *plain) sum(seat int) (sum int) {
	for at, owner := range p.marbles {
		if owner == seat {
			sum += at.row(seat)
		}
	}
	return sum
}

// winner is a seat, or −1.
func (p *plain) winner() int {
	var across [2]int
	for at, owner := range p.marbles {
		if !at.inLane() && at.row(owner) >= 10 {
			if across[owner]++; across[owner] == 8 {
				return owner
			}
		}
	}
	return -1
}

var countDots = strings.NewReplacer("....", "4", "...", "3", "..", "2", ".", "1")

func (p *plain) String() string {
	var board []byte
	var lanes [2][]string
	for y := range 12 {
		for x := range 4 {
			letter := byte('.')
			if owner, filled := p.marbles[spot{x, 11 - y}]; filled {
				letter = "sg"[owner]
			}
			board = append(board, letter)
		}
		board = append(board, '/')
		for seat, x := range []int{-1, 4} {
			if _, filled := p.marbles[spot{x, y}]; filled {
				lanes[seat] = append(lanes[seat], strconv.Itoa(y+1))
			}
		}
	}
	text := fmt.Sprintf("%s %s %s %c", countDots.Replace(string(board[:len(board)-1])),
		strings.Join(lanes[0], ","), strings.Join(lanes[1], ","), "sg"[p.seat])
	if p.bonus {
		text += " bonus"
	}
	if p.sideways > 0 {
		text += fmt.Sprintf(" sideways=%d", p.sideways)
	}
	if p.passes > 0 {
		text += fmt.Sprintf(" passes=%d", p.passes)
	}
	return text
}
