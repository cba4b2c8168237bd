package backgammon

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kingmaker/kingmaker/rules"
)

// A leg is all that one man does in a turn.
type leg struct {
	from, to int
	via      string // the points on the way where it hits
	hits     bool   // at its end
}

// FormatMove writes a roll, as in 3-1, or a play, as in 24/18*/14 and bar/22,13/10(3).
func (Game) FormatMove(state rules.State, m rules.Move) string {
	if first, second := Faces(m); first != 0 {
		return fmt.Sprintf("%d-%d", first, second)
	}
	return state.(*State).formatPlay(m, true)
}

// FormatForPGN writes 11 and 13/11,13/11, since in PGN 1-1 is a result and (2) a variation.
func (Game) FormatForPGN(state rules.State, m rules.Move) string {
	if first, second := Faces(m); first != 0 {
		return fmt.Sprint(10*first + second)
	}
	return state.(*State).formatPlay(m, false)
}

func (s *State) formatPlay(m rules.Move, grouped bool) string {
	if m == Pass {
		return "pass"
	}
	var words []string
	for legs := s.legsOf(m); len(legs) > 0; {
		l, men := legs[0], 1
		for grouped && men < len(legs) && legs[men] == (leg{from: l.from, to: l.to, via: l.via}) {
			men++
		}
		word := placeName(l.from) + l.via + "/" + placeName(l.to)
		if l.hits {
			word += "*"
		}
		if men > 1 {
			word += fmt.Sprintf("(%d)", men)
		}
		words, legs = append(words, word), legs[men:]
	}
	return strings.Join(words, ",")
}

// legsOf joins the steps of a play into as few legs as it can, the rearmost first.
func (s *State) legsOf(m rules.Move) (legs []leg) {
	steps, blots := s.AppendSteps(nil, m), Facing(s.sides[s.seat^1].blots())
	slices.SortStableFunc(steps, backToFront)
	for _, step := range steps {
		i := len(legs) - 1
		for i >= 0 && legs[i].to != step.From {
			i--
		}
		if i < 0 {
			i, legs = len(legs), append(legs, leg{from: step.From})
		} else if legs[i].hits {
			legs[i].via += "/" + placeName(step.From) + "*"
		}
		legs[i].to, legs[i].hits = step.To, blots>>step.To&1 != 0
		blots &^= 1 << step.To
	}
	slices.SortStableFunc(legs, func(a, b leg) int { return cmp.Or(b.from-a.from, b.to-a.to) })
	return legs
}

func placeName(place int) string {
	switch place {
	case Bar:
		return "bar"
	case Off:
		return "off"
	}
	return strconv.Itoa(place)
}

var (
	rollPattern  = regexp.MustCompile(`^([1-6])[-–]?([1-6])$`)
	legPattern   = regexp.MustCompile(`^(?:bar|\d\d?)(?:[-–/](?:off|\d\d?)\*?){1,4}(?:\(([1-4])\))?\*?$`)
	placePattern = regexp.MustCompile(`bar|off|\(.*|\d+`)
)

func parseRoll(text string) (first, second int, ok bool) {
	dice := rollPattern.FindStringSubmatch(text)
	if dice == nil {
		return 0, 0, false
	}
	return int(dice[1][0] - '0'), int(dice[2][0] - '0'), true
}

// ParseMove reads a roll, or a play with its parts in any order. The stars may be left out, and 25
// and 0 stand for the bar and off. A man hits on its way only where the text says so, or where it must.
func (g Game) ParseMove(state rules.State, text string) (rules.Move, error) {
	s, word := state.(*State), strings.ToLower(strings.TrimSpace(text))
	legal := s.AppendMoves(nil)
	switch {
	case s.Over():
		return 0, fmt.Errorf("move %.40q is illegal: the game is over", text)
	case s.high == 0:
		first, second, _ := parseRoll(word)
		if !s.opening {
			first, second = max(first, second), min(first, second)
		}
		if slices.Contains(legal, rollOf(first, second)) {
			return rollOf(first, second), nil
		}
		if first != 0 {
			return 0, fmt.Errorf("roll %.40q is illegal: the opening roll is never a double", text)
		}
		return 0, fmt.Errorf("%.40q is no roll, and the dice come first: write them like 3-1", text)
	}
	men, hits, err := s.parsePlay(word)
	if err != nil {
		return 0, fmt.Errorf("move %.40q: %w", text, err)
	}
	var after State
	fits, other := &rules.AmbiguousError{Text: text}, s.seat^1
	for _, m := range legal {
		after.Play(s, m)
		switch hit := Facing(s.sides[other].blots() &^ after.sides[other].blots()); {
		case after.sides[s.seat] != men || hits&^hit != 0:
		case hit == hits:
			return m, nil
		default:
			fits.Moves, fits.Readings = append(fits.Moves, m), append(fits.Readings, g.FormatMove(s, m))
		}
	}
	switch len(fits.Moves) {
	case 0:
		return 0, fmt.Errorf("move %.40q is illegal: %s", text, s.refusal(men, legal))
	case 1:
		return fits.Moves[0], nil
	}
	return 0, fits
}

// parsePlay returns the mover's men after a play, and the blots on the points that it names.
func (s *State) parsePlay(text string) (men side, hits uint32, err error) {
	if text == "pass" {
		return s.own(), 0, nil
	}
	malformed := errors.New("write each man's points, like 8/5 6/5, bar/22*, 6/off or 13/11(2), or pass")
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(words) == 0 || len(words) > 4 {
		return men, 0, malformed
	}
	var change [Bar + 1]int
	var named uint32
	for _, word := range words {
		parts := legPattern.FindStringSubmatch(word)
		if parts == nil {
			return men, 0, malformed
		}
		count, _ := strconv.Atoi(cmp.Or(parts[1], "1"))
		from := -1
		for _, name := range placePattern.FindAllString(word, -1) {
			place, _ := strconv.Atoi(name) // which makes "off" 0
			switch {
			case name == "bar":
				place = Bar
			case name[0] == '(':
				continue
			case place > Bar:
				return men, 0, fmt.Errorf("there is no point %d", place)
			case from >= 0 && place >= from:
				return men, 0, errors.New("men move from the mover's higher points to the lower")
			}
			if from >= 0 {
				change[from], change[place], named = change[from]-count, change[place]+count, named|1<<place
			}
			from = place
		}
	}
	if blocked := named & points &^ s.open(); blocked != 0 {
		return men, 0, fmt.Errorf("%s holds point %d", seatNames[s.seat^1], highest(blocked))
	}
	for place := Bar; place >= Off; place-- {
		count := s.own().count(place) + change[place]
		if count < 0 {
			return men, 0, fmt.Errorf("%s has too few men on %s", seatNames[s.seat], placeName(place))
		}
		for range count {
			men = men.add(1 << place)
		}
	}
	return men, named & Facing(s.sides[s.seat^1].blots()), nil
}

// refusal says why no legal move leaves the mover's men so.
func (s *State) refusal(men side, legal []rules.Move) string {
	mover := seatNames[s.seat]
	switch {
	case legal[0] == Pass:
		return mover + " cannot move, and must pass"
	case men == s.own():
		return mover + " has a move, and may not pass"
	case len(legal) == 1:
		return fmt.Sprintf("the only way to play %d-%d is %s", s.high, s.low, Game{}.FormatMove(s, legal[0]))
	case men.occupied() >= onBar:
		return mover + " must first enter from the bar"
	case men.count(Off) > s.own().count(Off) && men.occupied() > home:
		return mover + " may not bear off before all men are home"
	}
	return fmt.Sprintf("it is no way to play all that can be played of %d-%d", s.high, s.low)
}
