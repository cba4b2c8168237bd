package table

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// maxEarlier is how many of its earlier games a table tells its members of.
const maxEarlier = 20

// keep copies the game as it stands to a new table, which the same tokens open.
func (t *Table) keep() {
	if len(t.Moves) == 0 || t.Temporary {
		return
	}
	kept := &Table{Stored: t.Stored}
	kept.ID = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, t.ID, " ", t.Rev)))
	kept.Offer, kept.Earlier, kept.Paused = nil, nil, t.Paused || t.BotToMove() != ""
	if t.Room != nil {
		kept.Room = new(*t.Room)
		kept.Room.Listed = false
	}
	t.effects.Kept = &Copy{kept.ID, kept.Encode()}
	t.Earlier = append(t.Earlier[max(0, len(t.Earlier)+1-maxEarlier):], kept.ID)
}

// restart begins a new game with the first plies of this one, which is kept. Those who
// are here get back the seats that were theirs, but for one that a lone player has given to a bot.
func (t *Table) restart(ply int, rotate bool, env Env) {
	t.keep()
	t.Retaken, t.Finishers = ply > 0 && (t.Retaken || ply < t.afterLastRoll()), nil
	t.Moves, t.line, t.played = t.Moves[:ply], t.line[:ply], t.played[:ply]
	if ply == 0 {
		t.leaveOldRules()
	}
	for i, s := range t.Seats {
		if (t.Room != nil || s.Resigned) && s.Former != 0 && env.Online(s.Former) {
			t.Seats[i] = Seat{Member: s.Former}
		}
	}
	if last := len(t.Seats) - 1; rotate {
		t.Seats = slices.Concat(t.Seats[last:], t.Seats[:last])
	}
	t.resetClock()
	t.Created = env.Now.Unix()
	t.goTo(ply)
}
