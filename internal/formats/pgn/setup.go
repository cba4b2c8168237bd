package pgn

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// countersTag holds the draw counters of a set-up position, which PDN's FEN has no place for.
const countersTag = "KingmakerCounters"

// setupNames are the tags that name a game and its first position.
var setupNames = []string{"GameType", "Variant", "SetUp", "FEN", countersTag}

// IsSetupTag reports whether a tag is one of those, which a [Tree] writes as it was made.
func IsSetupTag(name string) bool {
	return slices.ContainsFunc(setupNames, func(own string) bool { return strings.EqualFold(own, name) })
}

var fenTag = regexp.MustCompile(`(?i)\[\s*FEN\s*"([^"]*)"\s*\]`)

// Position is the position in what somebody has pasted: the value of a [FEN "…"] tag if
// there is one, and otherwise the text itself.
func Position(pasted string) string {
	if tag := fenTag.FindStringSubmatch(pasted); tag != nil {
		pasted = tag[1]
	}
	return strings.TrimSpace(pasted)
}

// A setup is where a game begins.
type setup struct {
	cursor *Cursor
	// swapped says that the file gives the first move, and so the 1 of 1-0, to the second seat.
	swapped bool
}

func isPDN(game rules.Game) bool { return Extension(game) == ".pdn" }

// setup reads the entry's first position.
func (e *Entry) setup(game rules.Game) (setup, error) {
	fen := e.Tags.Get("FEN")
	if fen == "" {
		if start := e.swappedStart(game); start != nil {
			return setup{e.numberFrom(game, start), true}, nil
		}
		return setup{cursor: newCursor(game, game.Start())}, nil
	}
	if counters := e.Tags.Get(countersTag); counters != "" && strings.Count(fen, ":") == 2 {
		fen = strings.TrimSuffix(fen, ".") + ":" + counters
	}
	start, err := game.ParsePosition(fen)
	if err != nil {
		return setup{}, err
	}
	colour, _ := e.gameType()
	stated := colour != "" || e.Tags.Get(siteSeatTags["White"]) != ""
	return setup{e.numberFrom(game, start), stated && e.namesSquares() && e.otherBeginner(game) != nil}, nil
}

// gameType is what a GameType such as "23,W,8,8,A0,0" says beyond the game: the colour that
// begins, and whether squares have names instead of numbers.
func (e *Entry) gameType() (colour string, named bool) {
	fields := strings.Split(strings.ReplaceAll(strings.ToUpper(e.Tags.Get("GameType")), " ", ""), ",")
	if len(fields) > 1 {
		colour = fields[1]
	}
	return colour, len(fields) > 4 && strings.HasPrefix(fields[4], "A")
}

// namesSquares reports whether a PDN game says or shows that its squares have names, as in c3-d4.
func (e *Entry) namesSquares() bool {
	_, named := e.gameType()
	i := slices.IndexFunc(e.tokens, func(t token) bool { return t.kind == wordToken && t.text != "" })
	return named || i >= 0 && isLetter(e.tokens[i].text[0])
}

// otherBeginner is the usual position with the second seat to move, if the tags may mean that:
// they name its colour, or else the game, whose named squares are seen from White's side.
func (e *Entry) otherBeginner(game rules.Game) rules.State {
	colour, _ := e.gameType()
	if !isPDN(game) {
		return nil
	}
	if tagged, _ := checkVariant(e.Tags, game); colour == "" && tagged && e.namesSquares() {
		colour = "W"
	}
	if colour == "" {
		return nil
	}
	start, err := game.ParsePosition(colour + ":" + pieces(game, game.Start()))
	if err != nil || start.Seat() == 0 {
		return nil
	}
	return start
}

// swappedStart is otherBeginner if the first move agrees. Some programs mean only that the
// first seat's pieces have that colour.
func (e *Entry) swappedStart(game rules.Game) rules.State {
	start := e.otherBeginner(game)
	if start == nil || len(playLine(newCursor(game, start), e.tokens, false).moves) == 0 {
		return nil
	}
	return start
}

// pieces is a position's PDN FEN without the side to move.
func pieces(game rules.Game, s rules.State) string {
	_, rest, _ := strings.Cut(game.FormatPosition(s), ":")
	return rest
}

// numberFrom numbers a set-up position's moves as the entry does, unless the position
// has a number of its own.
func (e *Entry) numberFrom(game rules.Game, start rules.State) *Cursor {
	c := newCursor(game, start)
	i := slices.IndexFunc(e.tokens, func(t token) bool { return t.kind == wordToken })
	if i < 0 || e.tokens[i].number == 0 || rules.NotationOf(game).MoveNumber != nil {
		return c
	}
	c.number = int(e.tokens[i].number)
	if opens := e.tokens[i].dots == 1; opens != c.opens && len(game.Seats()) == 2 {
		c.opens, c.opener = opens, 1
	}
	return c
}

// setupTags name a game and its first position. The usual one gets a FEN only if asked.
func setupTags(game rules.Game, start rules.State, withFEN bool) Tags {
	var tags Tags
	if notation := rules.NotationOf(game); notation.Tag != "" {
		tags.Set(notation.Tag, notation.Value)
	}
	if !withFEN && bytes.Equal(start.AppendPacked(nil), game.Start().AppendPacked(nil)) {
		return tags
	}
	fen := game.FormatPosition(start)
	if fields := strings.SplitN(fen, ":", 4); len(fields) == 4 && isPDN(game) {
		fen = strings.Join(fields[:3], ":")
		tags.Set(countersTag, fields[3])
	}
	tags.Set("SetUp", "1")
	tags.Set("FEN", fen)
	return tags
}
