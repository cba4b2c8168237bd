package kit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kingmaker/kingmaker/rules"
)

// The text of a position, which the package comment describes.
const (
	seatLetters = "xoabcd"
	pliesKey    = "plies"
	rollsKey    = "rolls"
)

// pieceText matches a cell: a dot, or the size of its pile, its seat and its kind.
var pieceText = regexp.MustCompile(`^(?:\.|(\d{1,3})?([a-z])(\p{Lu})?)`)

func (g *game) FormatPosition(s rules.State) string {
	p := PositionOf(s)
	var words, rows []string
	for _, row := range g.rows {
		text := ""
		for _, cell := range row {
			text += p.formatCell(cell)
		}
		rows = append(rows, text)
	}
	if len(rows) > 0 {
		words = append(words, strings.Join(rows, "/"))
	}
	words = append(words, seatLetters[p.mover:p.mover+1])
	if p.rolling {
		words = append(words, rollsKey)
	}
	for _, counter := range g.Counters {
		var counts []string
		for seat := range g.seats {
			counts = append(counts, strconv.Itoa(p.Counter(counter.Name, seat)))
		}
		words = append(words, counterKey(counter.Name)+"="+strings.Join(counts, ","))
	}
	if p.reversible > 0 {
		words = append(words, pliesKey+"="+strconv.Itoa(int(p.reversible)))
	}
	return strings.Join(words, " ")
}

func counterKey(name string) string { return strings.ReplaceAll(name, " ", "-") }

func (p *Position) formatCell(cell Cell) string {
	seat := p.Owner(cell)
	if seat == Nobody {
		return "."
	}
	text := seatLetters[seat : seat+1]
	if count := p.Pile(cell); count > 1 {
		text = strconv.Itoa(count) + text
	}
	if kind := p.Kind(cell); kind > 0 {
		text += string(p.game.letters[kind])
	}
	return text
}

func (g *game) ParsePosition(text string) (rules.State, error) {
	p := g.newPosition()
	if err := p.parse(strings.Fields(text)); err != nil {
		return nil, fmt.Errorf("position %.60q: %w", text, err)
	}
	return g.stateOf(p), nil
}

func (p *Position) parse(words []string) error {
	g := p.game
	p.startCounters()
	if len(g.rows) > 0 && len(words) > 0 {
		if err := p.parseBoard(words[0]); err != nil {
			return err
		}
		if words = words[1:]; len(words) == 0 && g.Gravity { // as Connect Four is usually written
			p.mover = uint8((len(p.spots) - p.Empty().Count()) % g.seats)
			return p.admit()
		}
	}
	mover := -1
	for seat, name := range g.Game.Seats {
		if len(words) > 0 && (words[0] == seatLetters[seat:seat+1] || mover < 0 && strings.EqualFold(words[0], name)) {
			mover = seat
		}
	}
	if mover < 0 {
		return fmt.Errorf("it does not say who moves: write it like %q", g.FormatPosition(g.Start()))
	}
	p.mover = uint8(mover)
	given := map[string]bool{}
	for _, word := range words[1:] {
		if word == rollsKey && !p.rolling { // a counter may have that name too
			p.rolling = true
			continue
		}
		key, counts, _ := strings.Cut(word, "=")
		if given[key] || word == rollsKey {
			return fmt.Errorf("it gives %q twice", key)
		}
		given[key] = true
		if err := p.parseNumbers(key, strings.Split(counts, ",")); err != nil {
			return err
		}
	}
	return p.admit()
}

// startCounters gives the counters the values that they have at the start.
func (p *Position) startCounters() {
	for i, count := range p.game.start.numbers[:p.game.firstPile] {
		p.setNumber(i, int(count))
	}
}

func (p *Position) parseBoard(text string) error {
	g, rows := p.game, strings.Split(text, "/")
	if len(rows) != len(g.rows) {
		return fmt.Errorf("expected %d rows, with slashes between them, as in %q", len(g.rows), g.FormatPosition(g.Start()))
	}
	for i, row := range rows {
		for _, cell := range g.rows[i] {
			if row == "" {
				return fmt.Errorf("row %d from the top has fewer than %d cells", i+1, len(g.rows[i]))
			}
			parts := pieceText.FindStringSubmatch(row)
			if parts == nil {
				return fmt.Errorf("%s is neither a dot nor a piece, such as x or o", p.spots[cell].Name)
			}
			if err := p.parseCell(cell, parts[1], parts[2], parts[3]); err != nil {
				return fmt.Errorf("%s has %q: %w", p.spots[cell].Name, parts[0], err)
			}
			row = row[len(parts[0]):]
		}
		if row != "" {
			return fmt.Errorf("row %d from the top has more than %d cells", i+1, len(g.rows[i]))
		}
	}
	return nil
}

func (p *Position) parseCell(cell Cell, pile, seatLetter, kindLetter string) error {
	if seatLetter == "" {
		return nil
	}
	seat, kind, count := strings.Index(seatLetters[:p.game.seats], seatLetter), 0, 1
	if kindLetter != "" {
		letter, _ := utf8.DecodeRuneInString(kindLetter)
		kind = slices.Index(p.game.letters, letter)
	}
	if pile != "" {
		count, _ = strconv.Atoi(pile) // it is up to three digits
	}
	switch {
	case seat < 0:
		return fmt.Errorf("the seats are %s", strings.Join(strings.Split(seatLetters[:p.game.seats], ""), ", "))
	case kind < 0:
		return errors.New("there is no such kind of piece")
	}
	return p.setUp(cell, seat, kind, count)
}

// setUp fills an empty cell.
func (p *Position) setUp(cell Cell, seat, kind, count int) error {
	if most := max(1, p.game.MaxPile); count < 1 || count > most {
		return fmt.Errorf("a cell cannot hold %d pieces, and the most is %d", count, most)
	}
	p.PutKind(cell, seat, kind)
	p.Add(cell, seat, count-1)
	return nil
}

func (p *Position) parseNumbers(key string, counts []string) error {
	g := p.game
	if key == pliesKey && g.Repetition {
		plies, err := strconv.ParseUint(strings.Join(counts, ","), 10, 8)
		if p.reversible = uint8(plies); err != nil {
			return fmt.Errorf("%s must be from 0 to %d", key, repetitionWindow)
		}
		return nil
	}
	index := slices.IndexFunc(g.Counters, func(c Counter) bool { return counterKey(c.Name) == key })
	if index < 0 {
		return fmt.Errorf("the game has no counter %.20q", key)
	}
	for seat, text := range counts {
		count, err := strconv.ParseUint(text, 10, 16)
		if err != nil || len(counts) != g.seats {
			return fmt.Errorf("%s needs %d numbers from 0 to 65535, with commas between them", key, g.seats)
		}
		p.setNumber(index*g.seats+seat, int(count))
	}
	return nil
}
