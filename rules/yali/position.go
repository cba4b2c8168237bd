package yali

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

const seatLetters = "sg"

// FormatPosition writes the ranks from 12 down to 1 as FEN does, the ranks of
// Silver's edge marbles and of Gold's, and the mover. The words bonus, sideways=N
// and passes=N follow where they apply. The start is
//
//	gggg/gggg/4/4/4/4/4/4/4/4/ssss/ssss 9,10,11,12 1,2,3,4 s
func (Game) FormatPosition(state rules.State) string {
	s := state.(*State)
	var ranks []string
	for rank := Rows; rank >= 1; rank-- {
		ranks = append(ranks, s.formatRank(rank))
	}
	fields := []string{strings.Join(ranks, "/"), s.formatLane(SilverLane), s.formatLane(GoldLane), string(seatLetters[s.seat])}
	if s.bonus {
		fields = append(fields, "bonus")
	}
	if s.sideways > 0 {
		fields = append(fields, fmt.Sprint("sideways=", s.sideways))
	}
	if s.passes > 0 {
		fields = append(fields, fmt.Sprint("passes=", s.passes))
	}
	return strings.Join(fields, " ")
}

func (s *State) formatRank(rank int) string {
	var text []byte
	for file := 1; file <= Columns; file++ {
		if seat, filled := s.At(Hole{file, rank}); filled {
			text = append(text, seatLetters[seat])
		} else if last := len(text) - 1; last >= 0 && isDigit(text[last]) {
			text[last]++
		} else {
			text = append(text, '1')
		}
	}
	return string(text)
}

func (s *State) formatLane(file int) string {
	var ranks []string
	for rank := 1; rank <= Rows; rank++ {
		if _, filled := s.At(Hole{file, rank}); filled {
			ranks = append(ranks, strconv.Itoa(rank))
		}
	}
	return strings.Join(ranks, ",")
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// ParsePosition reads what [Game.FormatPosition] writes, in either case. A dot may
// stand for one empty hole.
func (g Game) ParsePosition(text string) (rules.State, error) {
	s := &State{advanced: g.Advanced}
	if err := s.parse(strings.Fields(strings.ToLower(strings.Trim(text, " \t\r\n\"")))); err != nil {
		return nil, fmt.Errorf("position %.120q: %w", text, err)
	}
	return s, nil
}

func (s *State) parse(fields []string) error {
	if len(fields) < 4 {
		return fmt.Errorf("expected the board, two lanes and the mover, such as %q", Game{}.FormatPosition(Game{}.Start()))
	}
	if err := s.parseBoard(fields[0]); err != nil {
		return err
	}
	for seat, file := range []int{SilverLane, GoldLane} {
		if err := s.parseLane(seat, file, fields[1+seat]); err != nil {
			return fmt.Errorf("%s's lane: %w", seatNames[seat], err)
		}
	}
	switch fields[3] {
	case "s":
	case "g":
		s.seat = Gold
	default:
		return fmt.Errorf("the mover is %.20q, not s or g", fields[3])
	}
	if err := s.parseCounters(fields[4:]); err != nil {
		return err
	}
	return s.complete()
}

func (s *State) parseBoard(text string) error {
	ranks := strings.Split(text, "/")
	if len(ranks) != Rows {
		return fmt.Errorf("the board has %d ranks, not %d", len(ranks), Rows)
	}
	for i, holes := range ranks {
		h := Hole{0, Rows - i}
		for _, c := range holes {
			switch seat := strings.IndexRune(seatLetters, c); {
			case seat >= 0:
				h.File++
				if h.File <= Columns {
					s.sides[seat] |= h.bit(seat)
				}
			case c == '.':
				h.File++
			case '1' <= c && c <= '9':
				h.File += int(c - '0')
			default:
				return fmt.Errorf("rank %d has %q, which is not s, g or a count of empty holes", h.Rank, c)
			}
		}
		if h.File != Columns {
			return fmt.Errorf("rank %d has %d holes, not %d", h.Rank, h.File, Columns)
		}
	}
	return nil
}

func (s *State) parseLane(seat, file int, text string) error {
	for item := range strings.SplitSeq(text, ",") {
		rank, err := strconv.Atoi(item)
		if err != nil || rank < 1 || rank > Rows {
			return fmt.Errorf("%.20q is no rank from 1 to %d", item, Rows)
		}
		h := Hole{file, rank}
		if s.sides[seat]&h.bit(seat) != 0 {
			return fmt.Errorf("%v holds two marbles", h)
		}
		s.sides[seat] |= h.bit(seat)
	}
	return nil
}

func (s *State) parseCounters(words []string) error {
	seen := map[string]bool{}
	for _, word := range words {
		key, value, _ := strings.Cut(word, "=")
		switch count, err := strconv.ParseUint(value, 10, 8); {
		case seen[key]:
			return errors.New(key + " comes twice")
		case word == "bonus":
			s.bonus = true
		case key == "sideways" && err == nil:
			s.sideways = uint8(count)
		case key == "passes" && err == nil:
			s.passes = uint8(count)
		default:
			return fmt.Errorf("%.20q is not bonus, sideways=0–3 or passes=0–2", word)
		}
		seen[key] = true
	}
	return nil
}
