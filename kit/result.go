package kit

import "github.com/kingmaker/kingmaker/rules"

// A Result is how a game has ended. Its reason is a short phrase in lower case, such as "four
// in a row". The zero value says that the game goes on.
type Result struct {
	// ranks has four bits for each seat, and a seat with a higher number finishes ahead. The
	// bits above them hold the flags.
	ranks  uint32
	reason string
}

const (
	rankBits   = 4
	everyRank  = 0x111111
	endedFlag  = 1 << (rankBits * rules.MaxSeats)
	rankedFlag = endedFlag << 1
	// Above these is the seat that was named, or for Rank the number of seats, to be checked.
	namedShift = rankBits*rules.MaxSeats + 2
)

// PlayOn says that the game goes on.
func PlayOn() Result { return Result{} }

// Win puts one seat first. Any others tie behind it.
func Win(seat int, reason string) Result { return singleOut(seat, 0, reason) }

// Lose puts one seat last. Any others tie ahead of it.
func Lose(seat int, reason string) Result { return singleOut(seat, everyRank, reason) }

func singleOut(seat int, others uint32, reason string) Result {
	named := uint32(min(uint(seat), rules.MaxSeats))
	return Result{others ^ 1<<(rankBits*named) | endedFlag | named<<namedShift, reason}
}

// Draw ties all the seats.
func Draw(reason string) Result { return Result{endedFlag, reason} }

// Rank places the seats by their points, one number for each. The most win, and equal points tie.
func Rank(reason string, points ...int) Result {
	r := Result{endedFlag | rankedFlag | uint32(min(len(points), rules.MaxSeats+1))<<namedShift, reason}
	for seat, own := range points[:min(len(points), rules.MaxSeats)] {
		for _, other := range points {
			if own > other {
				r.ranks += 1 << (rankBits * seat)
			}
		}
	}
	return r
}

func (r Result) ended() bool { return r.ranks != 0 }

func (r Result) rank(seat int) uint32 { return r.ranks >> (rankBits * seat) % (1 << rankBits) }

// outcome gives each seat a point for every seat behind it, and half of one for every tie.
func (r Result) outcome(seats int) rules.Outcome {
	switch named := int(r.ranks >> namedShift); {
	case r.ranks&rankedFlag != 0 && named != seats:
		fail("End gives Rank %d numbers, and the game has %d seats", named, seats)
	case r.ranks&rankedFlag == 0 && named >= seats:
		fail("End names a winner or a loser that is none of the seats, which count from 0 to %d", seats-1)
	}
	o := rules.Outcome{Reason: r.reason}
	for seat := range seats {
		halves := -1 // since a seat ties with itself
		for other := range seats {
			if r.rank(seat) > r.rank(other) {
				halves += 2
			} else if r.rank(seat) == r.rank(other) {
				halves++
			}
		}
		o.Scores[seat] = float32(halves) / float32(2*(seats-1))
	}
	return o
}
