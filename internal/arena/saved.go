package arena

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/rules"
)

// The tags of a saved game, and their forms. Numbers count from 1.
const (
	event = "Kingmaker match"

	roundForm   = "%d.%d" // the opening, and the game of its round
	pairingTag  = "MatchPairing"
	pairingForm = "%d v %d"
	effortTag   = "MatchEffort"
	effortForm  = "%d/%d/%d" // moves, nodes and microseconds, for each seat
	forfeitTag  = "MatchForfeit"
)

// maxRepeats is more repeated rounds than ever come in a row. It bounds the openings
// that a damaged file can ask for.
const maxRepeats = 10000

var (
	errForeign    = errors.New("it was not written by a match")
	errOutOfOrder = errors.New("it is out of order")
)

// appendRound appends the games of a round as PDN or PGN, with settings on the first.
func (y *tally) appendRound(buf []byte, r round, settings []setting) []byte {
	pairing := &y.Pairings[r.pairing]
	for seatA, g := range r.games {
		var names, efforts []string
		for seat, effort := range g.efforts[:len(r.games)] {
			names = append(names, y.names[pairing.player(seatA, seat)])
			efforts = append(efforts, fmt.Sprintf(effortForm, effort.Moves, effort.Nodes, effort.Time.Microseconds()))
		}
		saved := pgn.NewGame(g.record, names...)
		saved.Outcome = &g.outcome
		saved.Tags.Set("Event", event)
		saved.Tags.Set("Date", time.Now().Format("2006.01.02"))
		saved.Tags.Set("Round", fmt.Sprintf(roundForm, r.opening+1, seatA+1))
		saved.Tags.Set(pgn.FormatTag, pgn.FormatVersion)
		saved.Tags.Set(pairingTag, fmt.Sprintf(pairingForm, pairing.A+1, pairing.B+1))
		saved.Tags.Set(effortTag, strings.Join(efforts, " "))
		if g.forfeit != "" {
			saved.Tags.Set(forfeitTag, g.forfeit)
		}
		for _, s := range settings {
			if seatA == 0 && s.value != "" {
				saved.Tags.Set(s.tag, s.value)
			}
		}
		for name, value := range clock.Tags(g.record.Game().Seats(), g.controls) {
			saved.Tags.Set(name, value)
		}
		saved.Notes = g.notes()
		buf = pgn.Append(buf, saved)
	}
	return buf
}

// notes are the comments that engine testers know: "book", or the mover's score, depth and time.
func (g *game) notes() map[int]pgn.Note {
	notes := map[int]pgn.Note{}
	for ply := range g.opening {
		notes[ply+1] = pgn.Note{Comment: "book"}
	}
	for i, played := range g.played {
		notes[g.opening+i+1] = pgn.Note{Comment: comment(played)}
	}
	return notes
}

// comment is such as "+0.31/12 0.05s". A mate is counted in plies, as in "-M4/9 0.001s".
func comment(p referee.Turn) string {
	spent := clock.Seconds(p.Spent) + "s"
	switch {
	case p.Rolled:
		return ""
	case p.Depth == 0:
		return spent
	case p.Mate > 0:
		return fmt.Sprintf("+M%d/%d %s", p.Mate, p.Depth, spent)
	case p.Mate < 0:
		return fmt.Sprintf("-M%d/%d %s", -p.Mate, p.Depth, spent)
	}
	return fmt.Sprintf("%+.2f/%d %s", float64(p.Eval)/100, p.Depth, spent)
}

// readGame adds a saved game to the round that it must belong to, or begin.
func (y *tally) readGame(r *round, entry *pgn.Entry, rulebook rules.Game) error {
	var opening, number, a, b int
	_, roundErr := fmt.Sscanf(entry.Tags.Get("Round"), roundForm, &opening, &number)
	_, pairingErr := fmt.Sscanf(entry.Tags.Get(pairingTag), pairingForm, &a, &b)
	pairing := slices.IndexFunc(y.Pairings, func(p Pairing) bool { return p.A == a-1 && p.B == b-1 })
	if roundErr != nil || pairingErr != nil || pairing < 0 {
		return errForeign
	}
	if len(r.games) == 0 {
		r.pairing, r.opening = pairing, opening-1
	}
	if number != len(r.games)+1 || pairing != r.pairing || opening-1 != r.opening ||
		r.opening < y.next[pairing] || r.opening-y.next[pairing] > maxRepeats {
		return errOutOfOrder
	}
	saved, err := entry.Replay(rulebook)
	if err != nil {
		return errors.Unwrap(err) // the caller knows the place better
	}
	if saved.Outcome == nil || !entry.Closed() {
		return errors.New("it has no result")
	}
	g := game{record: saved.Record, outcome: *saved.Outcome, forfeit: saved.Tags.Get(forfeitTag)}
	efforts := strings.NewReader(saved.Tags.Get(effortTag))
	for seat := range rulebook.Seats() {
		e := &g.efforts[seat]
		if _, err := fmt.Fscanf(efforts, effortForm, &e.Moves, &e.Nodes, &e.Time); err != nil {
			return fmt.Errorf("its %s tag is damaged", effortTag)
		}
		e.Time *= time.Microsecond
	}
	r.games = append(r.games, g)
	return nil
}
