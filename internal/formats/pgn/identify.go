package pgn

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/rules"
)

// A file's first games decide which game it holds. More are read while several fit.
const (
	firstSample    = 20
	maxSample      = 1000
	maxSampleBytes = 1 << 20
)

// An UndecidedError says that the moves of a file fit several games, and no tag names one.
type UndecidedError struct {
	File  string
	Games []string
}

func (e *UndecidedError) Error() string {
	return fmt.Sprintf("%s does not say which game it holds, and its moves fit %s", e.File, strings.Join(e.Games, " and "))
}

// evidence is what a sample of games says for one candidate, the weightiest first.
type evidence struct {
	tagged    int // games whose tags name it
	whole     int // games whose position and moves are all legal
	plies     int // legal positions, counting those before a fault
	extension int
}

func (a evidence) compare(b evidence) int {
	return cmp.Or(a.tagged-b.tagged, a.whole-b.whole, a.plies-b.plies, a.extension-b.extension)
}

// Identify tells which of the candidates the text holds: by its tags, then by whose rules its moves
// follow, then by the file's extension. The first candidate is taken if most of the games fit it too. Where others
// fit equally, the error is an [*UndecidedError]. A text whose tags rule out all of several is an error too.
//
// It must come before the first Scan.
func (r *Reader) Identify(candidates []rules.Game) (index int, err error) {
	var fitting []int
	var foreign bool
	for _, size := range []int{firstSample, maxSample} {
		r.extendSample(size)
		fitting = bestFits(r.sample, r.scanner.file, candidates)
		if foreign = len(candidates) > 1 && allForeign(r.sample, candidates); len(fitting) == 1 && !foreign {
			break
		}
	}
	if foreign {
		first := r.sample[0]
		name := "Variant"
		if slices.Contains(neutralVariants, strings.ToLower(first.Tags.Get(name))) {
			name = "GameType"
		}
		return 0, fmt.Errorf("%s holds no game that this program plays: its first has the %s %.40q", r.scanner.file, name, first.Tags.Get(name))
	}
	if len(fitting) > 1 {
		undecided := &UndecidedError{File: r.scanner.file}
		for _, i := range fitting {
			undecided.Games = append(undecided.Games, candidates[i].Name())
		}
		return 0, remedy.NameGame.For(undecided)
	}
	return fitting[0], nil
}

// allForeign reports whether there are games, and the tags of each rule out all the candidates.
func allForeign(entries []*Entry, candidates []rules.Game) bool {
	for _, e := range entries {
		for _, game := range candidates {
			if _, err := checkVariant(e.Tags, game); err == nil {
				return false
			}
		}
	}
	return len(entries) > 0
}

func (r *Reader) extendSample(size int) {
	for len(r.sample) < size && r.scanner.offset < maxSampleBytes && r.err == nil {
		var e *Entry
		e, r.err = r.scanner.next()
		if r.err == nil {
			r.sample = append(r.sample, e)
		}
	}
}

// bestFits lists the candidates that entries fit best.
func bestFits(entries []*Entry, path string, candidates []rules.Game) []int {
	all, standard := make([]evidence, len(candidates)), false
	for i, game := range candidates {
		all[i] = weigh(entries, path, game)
		standard = standard || isNotated(game) && all[i].plies > 0
	}
	for i := 1; standard && i < len(all); i++ {
		if !isNotated(candidates[i]) && all[i].tagged == 0 { // chess with a slip could pass for Hex
			all[i] = evidence{}
		}
	}
	best, first := slices.MaxFunc(all, evidence.compare), all[0]
	// A slip on a scoresheet can be legal in a related game, and must not decide for it.
	rival := rules.NotationOf(candidates[slices.Index(all, best)])
	related, rare := rival.Extension == Extension(candidates[0]), rival.Tag == "Variant" // it has no type in the standard
	if related && first.tagged == best.tagged &&
		(2*first.whole > best.whole || rare && first.whole > 0 || best.whole == 0 && 2*first.plies > best.plies) {
		return []int{0}
	}
	var fitting []int
	for i, own := range all {
		if own == best {
			fitting = append(fitting, i)
		}
	}
	if !isNotated(candidates[fitting[0]]) { // of whose options the first are the usual ones
		fitting = slices.CompactFunc(fitting, func(a, b int) bool { return spec.Name(candidates[a].Name()) == spec.Name(candidates[b].Name()) })
	}
	if fitting[0] == 0 || best.tagged > 0 || best.plies == 0 {
		return fitting[:1]
	}
	return fitting
}

func isNotated(game rules.Game) bool {
	_, own := game.(rules.Notated)
	return own
}

func weigh(entries []*Entry, path string, game rules.Game) (found evidence) {
	for _, e := range entries {
		named, err := checkVariant(e.Tags, game)
		if err != nil {
			continue
		}
		if named {
			found.tagged++
		}
		start, err := e.setup(game)
		if err != nil {
			continue
		}
		main := e.play(start)
		positions := len(main.moves)
		if e.Tags.Get("FEN") != "" {
			positions++
		}
		found.plies += positions
		if positions > 0 && main.fault == nil {
			found.whole++
		}
	}
	if Extension(game) == filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")) {
		found.extension++
		if isNotated(game) { // the others borrow it, and need their tag
			found.extension++
		}
	}
	return found
}
