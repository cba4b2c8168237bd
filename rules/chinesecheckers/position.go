package chinesecheckers

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/impossible"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	finishedField = "finished"
	oldRulesField = "rules=old"
)

// FormatPosition writes the mover's initial, each seat's holes, and the seats that
// have finished in their order, as in G:R=n1-q1:G=…:P=…:finished=R.
func (g Game) FormatPosition(state rules.State) string {
	s := state.(*State)
	fields := []string{g.initial(s.Seat())}
	finished := make([]string, s.finished)
	for seat := range g.players() {
		var holes []Hole
		for h := range s.men[seat].All() {
			holes = append(holes, h.Turn(g.Corner(seat)))
		}
		slices.Sort(holes)
		fields = append(fields, g.initial(seat)+"="+formatHoles(holes))
		if place := s.Place(seat); place != 0 {
			finished[place-1] = g.initial(seat)
		}
	}
	if len(finished) > 0 {
		fields = append(fields, finishedField+"="+strings.Join(finished, ","))
	}
	if s.oldRules {
		fields = append(fields, oldRulesField)
	}
	return strings.Join(fields, ":")
}

func (g Game) initial(seat int) string { return colours[g.Corner(seat)][:1] }

// formatHoles writes three or more consecutive holes as a range.
func formatHoles(holes []Hole) string {
	var items []string
	for len(holes) > 0 {
		run := 1
		for run < len(holes) && holes[run] == holes[run-1]+1 {
			run++
		}
		if run < 3 {
			items, holes = append(items, holes[0].String()), holes[1:]
		} else {
			items, holes = append(items, holes[0].String()+"-"+holes[run-1].String()), holes[run:]
		}
	}
	return strings.Join(items, ",")
}

// ParsePosition reads what FormatPosition writes, in either case, with the fields
// after the first in any order and colours by initial or in full.
func (g Game) ParsePosition(text string) (rules.State, error) {
	s := &State{game: g}
	if err := s.parse(strings.ToLower(strings.Trim(strings.Join(strings.Fields(text), ""), `"`))); err != nil {
		return nil, fmt.Errorf("position %.100q: %w", text, err)
	}
	return s, nil
}

func (s *State) parse(text string) error {
	mover, fields, _ := strings.Cut(text, ":")
	if !strings.Contains(fields, "=") {
		return errors.New("expected the mover and each player's holes, such as " + s.game.FormatPosition(s.game.Start()))
	}
	seat, err := s.game.parseSeat(mover)
	if err != nil {
		return err
	}
	s.seat = uint8(seat)
	for field := range strings.SplitSeq(fields, ":") {
		if err := s.parseField(field); err != nil {
			return err
		}
	}
	return s.check()
}

// Setup makes the position that has a man of the given seat on each hole. Those who are home,
// but for the mover, have finished in the order of their seats.
func (g Game) Setup(men map[Hole]int, mover int) (rules.State, error) {
	s := &State{game: g, seat: uint8(mover)}
	for h, seat := range men {
		s.put(seat, h)
	}
	for seat := range g.players() {
		if seat != mover && s.GoalFilled(seat) {
			s.finish(seat)
		}
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *State) check() error {
	for seat, name := range s.game.Seats() {
		if count := bits.OnesCount64(s.men[seat][0]) + bits.OnesCount64(s.men[seat][1]); count != Men {
			return impossible.Because("men", "{seat} has {count} men, and every player has {limit}", name, count, Men)
		}
	}
	return s.checkPlaces()
}

func (s *State) parseField(field string) error {
	if field == oldRulesField {
		s.oldRules = true
		return nil
	}
	name, list, found := strings.Cut(field, "=")
	if !found {
		return fmt.Errorf("field %.20q has no = sign", field)
	}
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		var err error
		if name == finishedField {
			err = s.parseFinisher(item)
		} else {
			err = s.parseMen(name, item)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *State) parseFinisher(colour string) error {
	seat, err := s.game.parseSeat(colour)
	if err != nil {
		return err
	}
	if s.places[seat] != 0 {
		return fmt.Errorf("%s finishes twice", s.game.Seats()[seat])
	}
	s.finish(seat)
	return nil
}

// parseMen puts men on one hole or a range, such as "e5" or "a1-d4".
func (s *State) parseMen(colour, holes string) error {
	seat, err := s.game.parseSeat(colour)
	if err != nil {
		return err
	}
	firstName, lastName, isRange := strings.Cut(holes, "-")
	if !isRange {
		lastName = firstName
	}
	first, err := parseHole(firstName)
	if err != nil {
		return err
	}
	last, err := parseHole(lastName)
	if err != nil {
		return err
	}
	if first > last {
		return fmt.Errorf("range %s-%s runs backward", first, last)
	}
	for h := first; h <= last; h++ {
		if s.occupied.bit(star.cells[h]) != 0 {
			return fmt.Errorf("hole %s has two men", h)
		}
		s.put(seat, h)
	}
	return nil
}

func (g Game) parseSeat(word string) (int, error) {
	for seat, name := range g.Seats() {
		if strings.EqualFold(word, name) || strings.EqualFold(word, name[:1]) {
			return seat, nil
		}
	}
	return 0, fmt.Errorf("%.20q is none of the players of %s, who are %s", word, g.Name(), strings.Join(g.Seats(), ", "))
}
