package encode

// A Spatial is an [Encoder] whose features lie on a board. Its networks can have tables of
// local patterns beside their hidden layer, and they learn under the game's symmetries.
type Spatial interface {
	// Places is the board as the mover sees it. It is always the same, and is not changed.
	Places() []Place
	// Symmetries are the other ways to lay the places onto themselves that change nothing in the game.
	Symmetries() []Symmetry
	// SeatSymmetry names the symmetry by which every seat is shown the game as seat 0 has it. It is
	// empty if there is none, or if the board need not be turned for that.
	SeatSymmetry() string
}

// A Place is a cell of the board, as the networks see it. Its lists are as long as those of
// every other place, and in the same order.
type Place struct {
	// X and Y give its centre.
	X, Y float64
	// Contents are the features that say what stands there. At most one holds, and none
	// if the place is empty.
	Contents []int
	// Features are the place's other features, such as the height of a pile.
	Features []int
	// Outputs are the policy outputs of the moves that begin or end there.
	Outputs []int
}

// A Symmetry is a rotation or a reflection of the board.
type Symmetry struct {
	// Name is a phrase such as "a turn by 180°".
	Name string
	// Places gives for each place the one that it goes to.
	Places []int
}
