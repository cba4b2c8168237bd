// Package gnubg has the files that backgammon programs exchange. It writes a game as a Jellyfish
// match (.mat), which GNU Backgammon and others import. It reads those, and GNU Backgammon's own
// SGF, by turning them into the text that package pgn reads.
//
// The first player of a file is White. Only matches to one point are read, and no cube.
package gnubg

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// HeadBytes is as much of a file as [Recognises] needs.
const HeadBytes = 4096

var (
	matHead = regexp.MustCompile(`(?i)\A(\s*[;#].*\n)*\s*\d+ point match`)
	sgfHead = regexp.MustCompile(`\A\s*\(\s*;(\s*[A-Z]+\[[^\]]*\])*?\s*GM\[6\]`)
)

// Recognises reports whether a text that begins so is for [ToPGN].
func Recognises(head []byte) bool {
	head = head[:min(len(head), HeadBytes)]
	return matHead.Match(head) || sgfHead.Match(head)
}

// ToPGN respells a text whose lines end in LF, and plays none of its moves. A match file keeps
// its line numbers.
func ToPGN(text string) (string, error) {
	if strings.HasPrefix(strings.TrimSpace(text), "(") {
		return fromSGF(text)
	}
	return fromMat(text)
}

var errCube = errors.New("the doubling cube is used, and Kingmaker's backgammon has none")

func checkLength(points string) error {
	switch strings.TrimLeft(points, "0") {
	case "1":
		return nil
	case "":
		return errors.New("it is a money session, in which gammons and the cube count: Kingmaker plays only matches to one point")
	}
	return fmt.Errorf("it is a match to %.10s points: Kingmaker plays only matches to one point", points)
}

func checkVariant(name string) error {
	if lower := strings.ToLower(name); strings.Contains(lower, "nackgammon") || strings.Contains(lower, "hypergammon") {
		return fmt.Errorf("its game is %.40q, and Kingmaker has only standard backgammon", name)
	}
	return nil
}

var (
	seatTags   = [2]string{"White", "Black"}
	results    = [2]string{"1-0", "0-1"}
	escapeTags = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ")
)

func tag(name, value string) string { return "[" + name + ` "` + escapeTags.Replace(value) + `"]` }

// A moveText gathers PGN text.
type moveText struct {
	strings.Builder
	turns int
	// unplayed says that the last roll has no move. It is a pass only if the game goes on.
	unplayed bool
}

// turn adds a roll, given as two digits, and the steps that it was played by.
func (t *moveText) turn(seat int, dice string, steps []string) {
	if t.unplayed {
		t.WriteString(" pass")
	}
	high, low := max(dice[0], dice[1]), min(dice[0], dice[1])
	if t.turns == 0 && seat == 1 { // the opening roll has White's die first
		high, low = low, high
	}
	t.WriteString(" " + string([]byte{high, low}) + " " + strings.Join(steps, ","))
	t.turns, t.unplayed = t.turns+1, len(steps) == 0
}

func (t *moveText) end(result string) {
	t.WriteString(" " + result)
	t.turns, t.unplayed = 0, false
}
