package arena

import (
	"fmt"

	"github.com/kingmaker/kingmaker/internal/stats"
)

// forfeitLimit is the forfeits in a row that mark a bot as broken.
const forfeitLimit = 3

// Standings are the results of a tournament. Players are numbered as it lists them.
type Standings struct {
	Pairings []Pairing
	// Efforts has an entry for each player.
	Efforts  []Effort
	Forfeits []Forfeit
	// Overview is of all the games.
	Overview Overview
	// Repeats counts the rounds left out for being move for move an earlier one.
	Repeats int
	// Extended counts the games that began after the openings given had run out, from one of them and
	// some random moves.
	Extended int
}

// A Pairing is one match of a tournament, with A's result.
type Pairing struct {
	// A and B are places in the list of players, and A is the lower.
	A, B int
	Result
}

// player says who has a seat in the game of a round in which A has seatA.
func (p *Pairing) player(seatA, seat int) int {
	if seat == seatA {
		return p.A
	}
	return p.B
}

// A Forfeit is a game that a bot lost by failing to make a legal move, or to make it in time.
type Forfeit struct {
	// Game counts from 1, through the whole tournament.
	Game int
	// Player is a place in the list of players.
	Player int
	Reason string
}

// Games is the number of games in all the pairings.
func (s Standings) Games() int {
	total := 0
	for _, pairing := range s.Pairings {
		total += pairing.Games
	}
	return total
}

// A tally builds standings a round at a time.
type tally struct {
	Standings
	names     []string
	given     int    // different openings, or 0 for the built-in ones
	streaks   []int  // each player's forfeits in a row
	next      []int  // each pairing's next opening
	exhausted []bool // whether a pairing has had every opening that there is, or only repeats its games
	seen      map[uint64]bool
}

func newTally(t Tournament) *tally {
	y := &tally{streaks: make([]int, len(t.Players)), seen: map[uint64]bool{}}
	y.Efforts = make([]Effort, len(t.Players))
	for a, player := range t.Players {
		y.names = append(y.names, player.Name)
		for b := a + 1; b < len(t.Players) && (a == 0 || !t.Gauntlet); b++ {
			y.Pairings = append(y.Pairings, Pairing{a, b, Result{Rounds: stats.NewRounds(len(t.Game.Rules.Seats()))}})
		}
	}
	y.next, y.exhausted = make([]int, len(y.Pairings)), make([]bool, len(y.Pairings))
	return y
}

// add counts a round, unless it repeats an earlier one or shows a bot to be broken.
func (y *tally) add(r round) (counted bool, err error) {
	if err := y.checkStreaks(r); err != nil {
		return false, err
	}
	y.Repeats += r.opening - y.next[r.pairing] // a saved match has gaps where they were
	y.next[r.pairing] = r.opening + 1
	mark := fingerprint(r.pairing, r.games)
	if y.seen[mark] {
		y.Repeats++
		return false, nil
	}
	y.seen[mark] = true
	pairing := &y.Pairings[r.pairing]
	for seatA, g := range r.games {
		for seat := range r.games {
			y.Efforts[pairing.player(seatA, seat)].add(g.efforts[seat])
		}
		y.Overview.Add(r.opening, g.record, g.outcome)
		if g.forfeit != "" {
			y.Forfeits = append(y.Forfeits, Forfeit{y.Games() + seatA + 1, pairing.player(seatA, g.record.State().Seat()), g.forfeit})
		}
	}
	pairing.add(r.games)
	if y.given > 0 && r.opening >= y.given {
		y.Extended += len(r.games)
	}
	return true, nil
}

// checkStreaks clears a player's forfeits only by a game that was played out or ended
// on time: its opponent's failure does not show that it works.
func (y *tally) checkStreaks(r round) error {
	pairing := &y.Pairings[r.pairing]
	for seatA, g := range r.games {
		if !g.failed() {
			y.streaks[pairing.A], y.streaks[pairing.B] = 0, 0
			continue
		}
		player := pairing.player(seatA, g.record.State().Seat())
		y.streaks[player]++
		if y.streaks[player] >= forfeitLimit {
			return fmt.Errorf("%s forfeited %d games in a row, so the match has no result; the last: %s", y.names[player], forfeitLimit, g.forfeit)
		}
	}
	return nil
}
