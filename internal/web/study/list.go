package study

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
)

// pageSize is how many games one list has.
const pageSize = 50

// A Heading is what a game's tags say of it. What they leave unknown is empty.
type Heading struct {
	Number  int      `json:"number"`
	Players []string `json:"players"`
	Event   string   `json:"event"`
	Date    string   `json:"date"`
	Result  string   `json:"result"`
	// SetUp says that it begins at a position of its own, as a problem does.
	SetUp bool `json:"set_up,omitempty"`
}

func (s *study) index(number int, scanned *pgn.Entry) {
	tags, game := scanned.Tags, s.def.Rules
	h := Heading{
		Number: number, Event: strings.TrimLeft(tags.Get("Event"), "?"), Date: strings.TrimRight(tags.Get("Date"), "?."),
		Result: scanned.Result(game), SetUp: s.isSetUp(tags),
	}
	for seat := range game.Seats() {
		h.Players = append(h.Players, tags.Player(game, seat))
	}
	e := &s.games[number-1]
	e.heading, e.words = h, fold(strings.Join(append([]string{h.Event, h.Date, tags.Get("Site")}, h.Players...), " "))
}

// fold drops case and accents, which people do not type when they search.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}

// A Filter picks games from a file.
type Filter struct {
	// Query has words, of which each must be in a player's name, the event, the site or the date.
	Query  string `json:"query"`
	Result string `json:"result"`
	// Skip is how many of the games that fit are passed over.
	Skip int `json:"skip"`
}

// A List is one page of the games that fit a filter.
type List struct {
	Games []Heading `json:"games"`
	Total int       `json:"total"`
	// Results are those that the file has, to filter by.
	Results []string `json:"results"`
}

func (s *study) list(f Filter) List {
	const maxQuery = 200 // bytes
	list, words := List{Games: []Heading{}}, strings.Fields(fold(f.Query[:min(len(f.Query), maxQuery)]))
	for i := range s.games {
		e := &s.games[i]
		if len(list.Results) < pageSize && !slices.Contains(list.Results, e.heading.Result) {
			list.Results = append(list.Results, e.heading.Result)
		}
		missing := func(word string) bool { return !strings.Contains(e.words, word) }
		if f.Result != "" && f.Result != e.heading.Result || slices.ContainsFunc(words, missing) {
			continue
		}
		if list.Total >= f.Skip && len(list.Games) < pageSize {
			list.Games = append(list.Games, e.heading)
		}
		list.Total++
	}
	slices.Sort(list.Results)
	slices.Reverse(list.Results)
	return list
}
