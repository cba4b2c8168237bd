package train

import (
	"strings"

	"github.com/kingmaker/kingmaker/encode"
)

// describeSymmetries says what was found of a board's symmetries, or nothing if none were looked for.
func describeSymmetries(enc encode.Encoder) (lines []string) {
	spatial, ok := enc.(encode.Spatial)
	if !ok || len(spatial.Places()) < 2 {
		return nil
	}
	var names []string
	for _, symmetry := range spatial.Symmetries() {
		names = append(names, symmetry.Name)
	}
	if len(names) > 0 {
		lines = append(lines, "The game plays alike under "+strings.Join(names, ", ")+". Each position is learned in all those forms.")
	} else {
		lines = append(lines, "No turn or mirror of the board was found to leave the game as it is.")
	}
	if exchange := spatial.SeatSymmetry(); exchange != "" {
		lines = append(lines, "The seats have the same game under "+exchange+", so what is learned for one is known for all.")
	}
	return lines
}
