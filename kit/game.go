package kit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// A Game is the rules of a game. It needs a Name, Moves, Play and End, and the rest may be left
// out. Its functions are called millions of times a second, on several threads. So they must not
// allocate, and must go by nothing but their arguments.
type Game struct {
	// Name is in lower case, such as "four-in-a-row". Aliases are other names that find the game.
	Name    string
	Aliases []string
	// Seats names two to six players, in the order of their turns. Those named after a colour
	// are drawn in it. They are Black and White unless given.
	Seats []string
	// HowToPlay tells the rules in a few sentences, with a line for each paragraph.
	HowToPlay string
	// Board is made by [Squares], [Hexagons] or [Cells]. A game of dice and counters needs none.
	Board *Board

	// Start sets up the empty board. Seat 0 moves first.
	Start func(p *Position)
	// Moves appends the mover's legal moves to an empty list. It is not asked once the game is over.
	Moves func(p *Position, moves []Move) []Move
	// Play makes a legal move. The turn then goes to the next seat, unless Play says otherwise.
	Play func(p *Position, m Move)
	// End says whether the game is over, and how. It is asked after every move, when the turn has
	// already passed on. If it says PlayOn and the mover has no move, it is asked again with
	// stuck true, and must then give a result.
	End func(p *Position, stuck bool) Result

	// Kinds lists the kinds of piece, if there are several. Each needs a letter of its own.
	Kinds []board.Kind
	// MaxPile is the most pieces that a cell can hold, up to 255, if that is more than one.
	MaxPile int
	// Counters are the numbers that each seat has. They start at 0.
	Counters []Counter
	// Names lists the moves that have a name and no cell, such as "swap". In a game without counters,
	// piles or dice, the policy network cannot tell them apart, though the search can.
	Names []string
	// Die is the number of faces of the die that [Position.Roll] rolls, which must be the game's
	// only source of chance. They are equally likely, unless Odds gives each a weight: the ways to
	// throw that sum, say, or the cards of that value that are left.
	Die  int
	Odds func(p *Position, face int) int
	// Repetition draws the game when a position stands for the third time within 100 plies.
	Repetition bool
	// MoveCap draws a game among bots after that many plies. A game that random play does not
	// finish within 2,000 needs one.
	MoveCap int
	// Check refuses a position that someone has typed, edited or stored, if play cannot lead to it.
	Check func(p *Position) error

	// Gravity says that no piece ever stands above an empty cell. A dropped one is then shown
	// falling from the top, and the move is written as its column.
	Gravity bool
	// Note is a short sentence beside the board, such as the score. It may allocate.
	Note func(p *Position) string
	// Borders gives for each seat the edges of the board that bear its colour.
	Borders [][]Set
	// Surface, Figures and Turns are those of [board.Layout].
	Surface board.Surface
	Figures board.Figures
	Turns   []int
}

// A Counter is a number that each seat has, such as its score or its pieces in hand.
type Counter struct {
	// Name is in lower case, such as "score".
	Name string
	// Max is the highest count that the networks need to tell from those below it.
	Max int
}

const (
	maxKinds    = 16
	maxPile     = 255
	maxNames    = fieldMask
	maxFace     = fieldMask
	maxVariants = 256
	// defaultMoveCap stops bots that shuffle for ever in a game which random play finishes.
	defaultMoveCap = 2000
)

// Catalog returns a definition for each variant of a game. It panics if the game's fields or
// its Start have a mistake, with a message that names it.
func Catalog(describe func(*Options) Game) (catalog games.Catalog) {
	for options, more := new(Options), true; more; more = options.advance() {
		described := describe(options)
		g := newGame(described, described.Name+options.spec())
		d := &games.Definition{Rules: g, Layout: g.layout(), MoveCap: cmp.Or(g.MoveCap, defaultMoveCap)}
		if len(catalog) == 0 {
			d.Aliases = g.Aliases
		}
		if catalog = append(catalog, d); len(catalog) > maxVariants {
			fail("the options of %s make more than %d variants", described.Name, maxVariants)
		}
	}
	return catalog
}

// game is one variant as a [rules.Game].
type game struct {
	Game
	name         string
	seats, kinds int
	seatWords    int // of the planes of one seat
	piles        bool
	firstPile    int // among a position's numbers
	planeOf      [1 << 8]uint8
	keys         []uint64 // by plane and cell
	letters      []rune   // by kind
	rows         [][]Cell // as they are drawn
	start        *Position
	scratch      sync.Pool
}

type scratch struct {
	position *Position
	moves    []rules.Move
}

func newGame(described Game, name string) *game {
	g := &game{Game: described, name: name}
	if g.Board == nil {
		g.Board = Cells()
	}
	if g.Game.Seats == nil {
		g.Game.Seats = []string{"Black", "White"}
	}
	for _, kind := range (&board.Layout{Kinds: g.Kinds}).AllKinds() {
		g.letters = append(g.letters, kind.Letter)
	}
	g.seats, g.kinds, g.piles = len(g.Game.Seats), len(g.letters), g.MaxPile > 1
	g.checkFields()
	g.seatWords, g.firstPile, g.rows = g.kinds*g.Board.words, len(g.Counters)*g.seats, drawnRows(g.Board.spots)
	for plane := range g.seats * g.kinds {
		g.planeOf[1+plane/g.kinds+plane%g.kinds<<seatBits] = uint8(plane)
		for range g.Board.spots {
			g.keys = append(g.keys, seed.Mix(pieceKeys+uint64(len(g.keys))))
		}
	}
	g.scratch.New = func() any {
		p := g.newPosition()
		p.writable = false
		return &scratch{position: p}
	}
	if g.start = g.setOut(); g.start.next != 0 {
		fail("Start gives the turn away: list the seat that moves first before the others")
	}
	if err := g.start.complete(); err != nil {
		fail("the start is refused: %v", err)
	}
	return g
}

func (g *game) setOut() *Position {
	p := g.newPosition()
	if g.Game.Start != nil {
		g.Game.Start(p)
	}
	return p
}

var (
	specWord    = regexp.MustCompile(`^[a-z0-9-]+$`)
	counterName = regexp.MustCompile(`^\p{Ll}[\p{Ll}\d ]*$`)
)

func (g *game) checkFields() {
	switch {
	case !specWord.MatchString(g.Game.Name):
		fail("the game's Name is %q: write it in lower case, with digits and hyphens, like \"four-in-a-row\"", g.Game.Name)
	case g.Moves == nil || g.Play == nil || g.End == nil:
		fail("%s needs Moves, Play and End", g.name)
	case g.seats < 2 || g.seats > rules.MaxSeats || repeats(g.Game.Seats) || slices.Contains(g.Game.Seats, ""):
		fail("the Seats are %q: a game has 2 to %d, each with a name of its own", g.Game.Seats, rules.MaxSeats)
	case g.kinds > maxKinds || repeats(g.letters) || slices.ContainsFunc(g.letters, func(r rune) bool { return !unicode.IsUpper(r) }):
		fail("the Kinds have the letters %q: a game has at most %d, each with a Letter of its own", g.letters, maxKinds)
	case len(g.Board.spots)+len(g.Counters) == 0:
		fail("%s needs a Board or Counters", g.name)
	case g.MaxPile < 0 || g.MaxPile > maxPile:
		fail("MaxPile is %d, and can be at most %d", g.MaxPile, maxPile)
	case g.Die < 0 || g.Die > maxFace || g.Die == 0 && g.Odds != nil:
		fail("the Die has %d faces, and can have 1 to %d", g.Die, maxFace)
	case g.MoveCap < 0:
		fail("MoveCap is negative")
	case len(g.Borders) > g.seats || g.Turns != nil && len(g.Turns) != g.seats:
		fail("Borders and Turns have one entry for each seat")
	case len(g.Names) > maxNames:
		fail("a game has at most %d Names", maxNames)
	}
	taken := []string{"pass"}
	for _, s := range g.Board.spots {
		taken = append(taken, strings.ToLower(s.Name))
	}
	for _, name := range g.Names {
		if !word.MatchString(name) || slices.Contains(taken, strings.ToLower(name)) {
			fail("a move is called %q: each needs one word that begins with a letter, and is neither \"pass\" nor a cell", name)
		}
		taken = append(taken, strings.ToLower(name))
	}
	taken = []string{pliesKey}
	for _, counter := range g.Counters {
		if !counterName.MatchString(counter.Name) || slices.Contains(taken, counter.Name) || counter.Max < 1 {
			fail("the counter %q needs a Name of its own in lower case, other than %q, and a Max of at least 1", counter.Name, pliesKey)
		}
		taken = append(taken, counter.Name)
	}
}

func repeats[T cmp.Ordered](values []T) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(values)))) < len(values)
}

// fail reports a mistake in a game's code.
func fail(format string, args ...any) { panic(fmt.Errorf(format, args...)) }

// newPosition returns an empty position, which can be changed until complete is called.
func (g *game) newPosition() *Position {
	cells, numbers := len(g.Board.spots), g.firstPile
	if g.piles {
		numbers += cells
	}
	p := &Position{
		Board: g.Board, game: g,
		planes: make([]uint64, g.seats*g.seatWords), pieces: make([]byte, cells), numbers: make([]uint16, numbers),
	}
	p.clear()
	return p
}

func (g *game) stateOf(p *Position) rules.State {
	if g.Die > 0 {
		return &diceState{state(*p)}
	}
	return (*state)(p)
}

func (g *game) Name() string    { return g.name }
func (g *game) Seats() []string { return slices.Clone(g.Game.Seats) }

func (g *game) Start() rules.State {
	p := g.newPosition()
	p.copyFrom(g.start)
	p.writable = false
	return g.stateOf(p)
}
