package backgammon

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// A Position ID is 80 bits in base 64, the lowest bit of each byte first. For the mover's opponent
// and then the mover, each place from the 1-point to the bar has a 1 for every man, and then a 0.
const idBytes = 10

// FormatPosition writes the Position ID, the mover and any roll.
func (Game) FormatPosition(state rules.State) string {
	s := state.(*State)
	var key [idBytes]byte
	bit := 0
	for _, seat := range [...]int{s.Seat() ^ 1, s.Seat()} {
		for place := 1; place <= Bar; place++ {
			for range s.Men(seat, place) {
				key[bit/8] |= 1 << (bit % 8)
				bit++
			}
			bit++
		}
	}
	text := base64.RawStdEncoding.EncodeToString(key[:])
	if !s.opening {
		text += " " + strings.ToLower(seatNames[s.seat])
	}
	if s.high != 0 {
		text += fmt.Sprintf(" %d-%d", s.high, s.low)
	}
	return text
}

// ParsePosition reads what [Game.FormatPosition] writes. Without a mover White is to move, or at
// the start the opening roll is to come.
func (Game) ParsePosition(text string) (rules.State, error) {
	s, err := parsePosition(strings.Fields(text))
	if err != nil {
		return nil, fmt.Errorf("position %.60q: %w", text, err)
	}
	return s, nil
}

func parsePosition(words []string) (*State, error) {
	malformed := errors.New("write a Position ID, the mover and any roll, like 4HPwATDgc/ABMA white 3-1")
	if len(words) == 0 {
		return nil, malformed
	}
	key, err := base64.RawStdEncoding.DecodeString(words[0])
	if err != nil || len(key) != idBytes {
		return nil, malformed
	}
	mover, rest := White, words[1:]
	if len(rest) > 0 {
		if seat := slices.IndexFunc(seatNames[:], func(name string) bool { return strings.EqualFold(name, rest[0]) }); seat >= 0 {
			mover, rest = seat, rest[1:]
		}
	}
	var men [2][Bar + 1]int
	zeros := 0
	for bit := range 8 * idBytes {
		switch {
		case key[bit/8]>>(bit%8)&1 == 0:
			zeros++
		case zeros >= 2*Bar:
			return nil, errors.New("the Position ID has men beyond the last place")
		default:
			men[mover^1^zeros/Bar][zeros%Bar+1]++
		}
	}
	s, err := New(men, mover)
	if err != nil {
		return nil, err
	}
	s.opening = len(words) == 1 && s.sides == start().sides
	if len(rest) > 0 {
		first, second, ok := parseRoll(rest[0])
		if !ok || len(rest) > 1 {
			return nil, malformed
		}
		s.high, s.low = uint8(max(first, second)), uint8(min(first, second))
	}
	return s, s.complete()
}
