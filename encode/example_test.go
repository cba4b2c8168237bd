package encode_test

import (
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// Black's 11-15 is seen as 22-18, up and to the right: output 2·32 + 21.
func Example() {
	game, enc := checkers.Game{}, encode.Checkers()
	s := game.Start()
	set := make([]uint64, enc.Shape().Words())
	enc.Features(set, s)
	fmt.Printf("own men %08x, the opponent's %08x\n", uint32(set[0]), set[0]>>32)

	m, err := game.ParseMove(s, "11-15")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("outputs", enc.AppendOutputs(nil, s, m))
	// Output:
	// own men fff00000, the opponent's 00000fff
	// outputs [85]
}
