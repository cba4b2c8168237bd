package encode

import (
	"math"
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/backgammon"
)

// Backgammon counts men, rolls and pips, and holds no opinion of what they are worth. In each of
// the first eight words the lower half is the mover's and the upper half the opponent's, each by
// their own numbers. A thermometer is a run of features of which the first n hold for a count of n.
//
//	0    the places with one man
//	1–5  the places with at least two, three, four, five and six
//	6    the place of the rearmost man; then the points made at home, if any
//	7    thermometer: men off; then the rolls that the rearmost man can play whole, in threes
//	8    thermometers: the mover's lead in the race, and the opponent's; then for each side the
//	     fewest rolls that a man could play whole from its places 16–24, in threes
//	9    thermometers: the mover's rolls that hit, and the pips that they win; then the dice
//
// The value network has separate weights for a pure race. A step of a move is two outputs: its die
// with the place that it leaves, and the place that it reaches, each with the men there after the move.
func Backgammon() Encoder { return backgammonEncoder{} }

type backgammonEncoder struct{}

const (
	backgammonPoints   = 1<<backgammon.Bar - 2
	backgammonLandings = backgammon.Bar * 6 * 3 // the first output for a place that is reached
	backgammonPass     = backgammonLandings + backgammon.Bar*4*2
)

func (backgammonEncoder) Shape() Shape {
	const men, perSide, lead, hits, dice = 2 * backgammon.Men, 2 * 4, 16, 2 * 12, 1
	return Shape{Name: "backgammon-1", Features: 9*64 + 24 + 36, Active: men + perSide + lead + hits + dice, Outputs: backgammonPass + 1}
}

func (backgammonEncoder) Phases() int { return 2 }

func (backgammonEncoder) Phase(s rules.State) int {
	if s.(*backgammon.State).Contact() {
		return 0
	}
	return 1
}

func (backgammonEncoder) Features(set []uint64, state rules.State) {
	s, set := state.(*backgammon.State), set[:10]
	mover := s.Seat()
	a1, a2, a4, a8 := s.Counts(mover)
	b1, b2, b4, b8 := s.Counts(mover ^ 1)
	const inPlay = (1<<32 + 1) * (backgammonPoints | 1<<backgammon.Bar)
	ones, twos := halves(a1, b1)&inPlay, halves(a2, b2)&inPlay
	fours, eights := halves(a4, b4)&inPlay, halves(a8, b8)&inPlay
	several := twos | fours | eights
	occupied := ones | several
	set[0], set[1], set[2], set[3] = ones&^several, several, ones&twos|fours|eights, fours|eights
	set[4], set[5] = fours&(ones|twos)|eights, fours&twos|eights

	ownRear, otherRear := bits.Len32(uint32(occupied)>>1), bits.Len32(uint32(occupied>>33))
	set[6] = halves(1<<ownRear, 1<<otherRear)
	set[7] = halves(1<<s.Men(mover, backgammon.Off)-1, 1<<s.Men(mover^1, backgammon.Off)-1)

	// The luck that is left in a race grows as the root of its length, and the roll is worth four pips.
	own, other := s.Pips(mover), s.Pips(mover^1)
	lead := int(float32(4*(other-own+4)) / float32(math.Sqrt(float64(own+other+1))))
	set[8], set[9] = thermometer(lead, 16)|thermometer(-lead, 16)<<16, 0
	if high, low := s.Roll(); high != 0 {
		set[9] = 1 << (24 + 6*(high-1) + low - 1)
	}
	if ownRear+otherRear <= backgammon.Bar {
		return
	}

	ownMade, otherMade := uint32(several)&backgammonPoints, uint32(several>>32)&backgammonPoints
	ownBlocks, otherBlocks := backgammon.Facing(otherMade), backgammon.Facing(ownMade)
	const home = 1<<7 - 2
	set[6] |= halves(1<<bits.OnesCount32(ownMade&home)>>1, 1<<bits.OnesCount32(otherMade&home)>>1) << 26
	set[7] |= halves(1<<escapes(ownBlocks, ownRear), 1<<escapes(otherBlocks, otherRear)) << 16
	set[8] |= 1<<(32+fewestEscapes(ownBlocks)) | 1<<(48+fewestEscapes(otherBlocks))
	if blots := backgammon.Facing(uint32(set[0]>>32)) & backgammonPoints; blots != 0 {
		rolls, pips := shots(uint32(occupied), s.Men(mover, backgammon.Bar), backgammonPoints&^ownBlocks, blots)
		set[9] |= thermometer(int(shotSteps[rolls]), 12) | thermometer((pips+24)/48, 12)<<12
	}
}

func halves(low, high uint32) uint64 { return uint64(low) | uint64(high)<<32 }

// shotSteps tells few shots apart more finely than many.
var shotSteps = [37]uint8{0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 7, 8, 8, 8, 9, 9, 9, 10, 10, 10, 11, 11, 11, 11, 12, 12, 12, 12, 12, 12, 12, 12, 12}

// shots counts the rolls, of 36, with which some men can hit a blot, and adds up the pips that the
// best hit of each would cost the opponent.
func shots(men uint32, onBar int, open, blots uint32) (rolls, pips int) {
	const bar = 1 << backgammon.Bar
	count := func(reached uint32, ways int) {
		hit := reached & blots
		rolls, pips = rolls+ways*int(min(hit, 1)), pips+ways*bits.Len32(hit>>1)
	}
	var first, then [8]uint32 // by the first die: the points that it reaches, and the men that may then move
	for die := uint(1); die <= 6; die++ {
		reached, steps := men>>die&open, 3
		then[die] = men | reached
		if onBar > 0 {
			reached = bar >> die & open
			if then[die], steps = men&^bar|reached, 4-onBar; reached == 0 {
				then[die], steps = 0, 0
			}
		}
		first[die] = reached
		for movers := then[die]; steps > 0; steps-- {
			reached |= movers >> die & open
			movers |= reached
		}
		count(reached, 1)
		if onBar > 1 {
			then[die] = 0
		}
		for low := uint(1); low < die; low++ {
			count(first[die]|first[low]|(then[die]>>low|then[low]>>die)&open, 2)
		}
	}
	return rolls, pips
}

// escapeTable gives a third of the rolls, of 36, whose two numbers one man can play, by which of the
// twelve points before it are blocked. The nearest is the highest bit.
var escapeTable = func() (table [1 << 12]uint8) {
	for blocked := range table {
		free := func(pips int) bool { return blocked>>(12-pips)&1 == 0 }
		for roll := range 36 {
			if a, b := roll/6+1, roll%6+1; free(a+b) && (free(a) || free(b)) {
				table[blocked]++
			}
		}
		table[blocked] /= 3
	}
	return table
}()

func escapes(blocked uint32, place int) uint8 {
	return escapeTable[uint64(blocked)<<12>>(place&31)&0xfff] & 15
}

func fewestEscapes(blocked uint32) uint8 {
	fewest := uint8(12)
	for place := 16; place <= 24; place++ {
		fewest = min(fewest, escapes(blocked, place))
	}
	return fewest
}

func (backgammonEncoder) AppendOutputs(buf []int32, state rules.State, m rules.Move) []int32 {
	s := state.(*backgammon.State)
	var room [4]backgammon.Step
	steps := s.AppendSteps(room[:0], m)
	if len(steps) == 0 {
		return append(buf, backgammonPass)
	}
	mover := s.Seat()
	var change [backgammon.Bar + 1]int
	for _, step := range steps {
		change[step.From]--
		change[step.To]++
	}
	after := func(place, most int) int { return min(s.Men(mover, place)+change[place], most) }
	for _, step := range steps {
		hits := 0
		if step.To != backgammon.Off {
			hits = s.Men(mover^1, backgammon.Bar-step.To)
		}
		buf = append(buf, int32(((step.From-1)*6+step.Die-1)*3+after(step.From, 2)), int32(backgammonLandings+(step.To*4+after(step.To, 3))*2+hits))
	}
	return buf
}
