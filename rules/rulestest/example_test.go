package rulestest_test

import (
	"fmt"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

// silent is checkers with a fault: it writes every move alike.
type silent struct{ checkers.Game }

func (silent) FormatMove(rules.State, rules.Move) string { return "?" }

func ExampleCheck() {
	fmt.Println(rulestest.Check(checkers.Game{}, "W:WK1,K2:BK31,K32"))
	fmt.Println(rulestest.Check(silent{}))
	// Output:
	// <nil>
	// at the start, in "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12": move "?" is not one word that reads back as itself
	// move "?": "?" is no square
}
