package play

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/internal/analysis"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
)

// The most that one analysis takes on, since it holds its games in memory.
const (
	maxPickedGames = 10000
	maxPickedBytes = 64 << 20
)

// A gamePick chooses among the games of a file.
type gamePick struct {
	numbers numberRanges
	player  string
}

// read returns the chosen games. A broken one is named, and is unplayable if it has no move
// before its fault.
func (p gamePick) read(cmd *cobra.Command, path string, reader *pgn.Reader, game rules.Game) (picked, unplayable []analysis.Game, err error) {
	seen, fitting, size := 0, 0, 0
	for last := p.numbers.last(); seen < last && cmd.Context().Err() == nil; seen++ {
		entry, err := reader.Scan()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, nil, err
		}
		if !p.fits(entry, game) {
			continue
		}
		fitting, size = fitting+1, size+entry.Size
		if fitting > maxPickedGames || size > maxPickedBytes {
			return nil, nil, fmt.Errorf("%s: the limit is %d games and %d MiB at a time: pick some with --number or --player", path, maxPickedGames, maxPickedBytes>>20)
		}
		tree, fault := entry.Tree(game)
		if fault != nil {
			console.Notef(cmd, "%s", display.Printable(fault.Error()))
		}
		if g := (analysis.Game{Tree: tree, Number: entry.Number, Fault: fault}); fault == nil || len(tree.MainLine()) > 0 {
			picked = append(picked, g)
		} else {
			unplayable = append(unplayable, g)
		}
	}
	switch {
	case seen == 0:
		return nil, nil, fmt.Errorf("%s holds no game in PDN or PGN", path)
	case fitting == 0:
		return nil, nil, fmt.Errorf("%s: none of the %d games read fits --number and --player", path, seen)
	case len(picked) == 0:
		return nil, nil, fmt.Errorf("%s: there is no move to analyse", path)
	}
	return picked, unplayable, cmd.Context().Err()
}

func (p gamePick) fits(entry *pgn.Entry, game rules.Game) bool {
	within := func(span [2]int) bool { return span[0] <= entry.Number && entry.Number <= span[1] }
	if len(p.numbers) > 0 && !slices.ContainsFunc(p.numbers, within) {
		return false
	}
	return p.player == "" || entry.Tags.HasPlayer(game, p.player)
}

// numberRanges is a flag such as "3,5-7". An empty one leaves nothing out.
type numberRanges [][2]int

func (n *numberRanges) String() string { return "" }
func (n *numberRanges) Type() string   { return "list" }

func (n *numberRanges) Set(text string) error {
	for item := range strings.SplitSeq(text, ",") {
		firstText, lastText, isRange := strings.Cut(item, "-")
		if !isRange {
			lastText = firstText
		}
		first, firstErr := strconv.Atoi(strings.TrimSpace(firstText))
		last, lastErr := strconv.Atoi(strings.TrimSpace(lastText))
		if firstErr != nil || lastErr != nil || first < 1 || last < first {
			return errors.New("it must list numbers from 1 and rising ranges, as in 3,5-7")
		}
		*n = append(*n, [2]int{first, last})
	}
	return nil
}

func (n *numberRanges) last() int {
	if len(*n) == 0 {
		return math.MaxInt
	}
	return slices.MaxFunc(*n, func(a, b [2]int) int { return a[1] - b[1] })[1]
}
