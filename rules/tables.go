package rules

// Tables know how the endgames of a two-seat game end with best play. Every move of
// a position that they hold leads to another, and only an irreversible move leads
// into them. They are safe for concurrent use.
type Tables interface {
	// Probe looks a position up, and heeds its draw counter but not its history.
	// The result is 1 if the mover wins, -1 if it loses and 0 for a draw. Unless it is
	// 0, plies counts the moves up to and including the next that is irreversible or
	// ends the game, with the winner hurrying and the loser holding back. An irreversible
	// move that leaves a draw counter running does not end the count.
	Probe(s State) (result, plies int, found bool)
	// Name tells these tables from all others, as in "4 pieces, checksum 0123abcd".
	Name() string
	// Counts gives a count for each number of pieces, from the fewest up.
	Counts() []TablesCount
}

// A TablesCount sums up the positions of one number of pieces, with one side to move and
// the draw counter at 0.
type TablesCount struct {
	Pieces    int `json:"pieces"`
	Positions int `json:"positions"`
	Wins      int `json:"wins"`
	Losses    int `json:"losses"`
	Draws     int `json:"draws"`
	// Longest is the most plies that Probe gives for a win.
	Longest int `json:"longest"`
}
