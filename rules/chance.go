package rules

// Stochastic is a [State] of a game with dice, cards or other lots. Chance is a kind of turn:
// AppendMoves then lists the outcomes, called rolls, and Seat is the player who is about to
// roll. A roll is an ordinary move in records and files, but only the referee picks one.
//
// A state holds no random generator and no shuffled deck, since every bot can read all of it.
// A game without chance must not have these methods: they select a slower search.
type Stochastic interface {
	// Rolling reports whether the next move is drawn by lot. It is false once the game is over.
	Rolling() bool
	// Probability is that of the legal roll m. It is positive, and those of a position add up to 1.
	Probability(m Move) float64
}

// HasChance reports whether any of a game's moves are drawn by lot.
func HasChance(game Game) bool {
	_, ok := game.Start().(Stochastic)
	return ok
}

// Rolling reports whether the next move of s is drawn by lot.
func Rolling(s State) bool {
	stochastic, ok := s.(Stochastic)
	return ok && stochastic.Rolling()
}

// Roll picks one of rolls, which are all the moves of a position that is [Rolling]. If u is
// uniform in [0, 1), each is picked with its probability.
func Roll(s State, rolls []Move, u float64) Move {
	stochastic := s.(Stochastic)
	last := len(rolls) - 1
	for _, m := range rolls[:last] {
		if u -= stochastic.Probability(m); u < 0 {
			return m
		}
	}
	return rolls[last]
}
