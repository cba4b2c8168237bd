package arena

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// An opening is balanced while a search this short sees less than half a man.
	judgeDepth, judgeNodes, balanced = 4, 300, 50
	// After lenientAfter misses any new position will do, and after giveUpAfter
	// the game is taken to have no more.
	lenientAfter, giveUpAfter = 100, 2000
)

// An opening is where the bots take over.
type opening struct {
	start rules.State
	moves []rules.Move
}

// An openingList is an endless list of openings, no two of which reach the same position:
// those given, and then random continuations of them or of the game's start. It
// makes them in order as they are asked for, and is safe for concurrent use.
type openingList struct {
	game  *games.Definition
	stems []opening
	given int // how many of the openings were given
	plies int // the fewest random plies added to a stem
	judge bots.Analyzer
	// exact says that each opening has just so many random plies, balanced or not. Those are few, so
	// the list then comes round again.
	exact bool

	mu        sync.Mutex
	rng       *rand.Rand
	openings  []opening
	seen      map[uint64]bool
	exhausted bool
}

func newOpeningList(game *games.Definition, given []*rules.Record, plies *int, listSeed uint64) *openingList {
	l := &openingList{game: game, plies: 2, judge: newJudge(game), rng: seed.Rand(listSeed), seen: map[uint64]bool{}}
	for _, record := range given {
		record = l.replay(opening{record.Start(), record.Moves()})
		if l.isNew(record) {
			l.add(record)
		}
	}
	l.stems, l.given = l.openings, len(l.openings)
	if l.given == 0 {
		l.stems, l.plies = []opening{{start: game.Rules.Start()}}, len(game.Rules.Seats())+4
	}
	if plies != nil {
		l.plies, l.exact = *plies, true
	} else if rules.HasChance(game.Rules) { // whose dice vary the games
		l.plies, l.exact = 0, true
	}
	return l
}

// newJudge prefers the game's hand-written search. Without one it can still see a
// quick forced win. No model has a say, so that every model meets the same openings.
// With more than two seats there is no judge.
func newJudge(game *games.Definition) bots.Analyzer {
	if len(game.Rules.Seats()) != 2 {
		return nil
	}
	if classic, err := players.Load(game, players.Classic+":nodes=1"); err == nil {
		if bot, err := classic.Factory(0); err == nil {
			if judge, ok := bot.(bots.Analyzer); ok {
				return judge
			}
			_ = bot.Close()
		}
	}
	level := func(rules.State) int { return 0 }
	bot, _ := bots.Lookahead(game.Rules, level, bots.SearchOptions{Limits: bots.Limits{Nodes: 1}})(0) // it cannot fail
	return bot.(bots.Analyzer)
}

func (l *openingList) close() {
	if l.judge != nil {
		_ = l.judge.Close()
	}
}

// open begins a game with the opening of that number. It returns nil if the game
// is too small to have so many.
func (l *openingList) open(number int) *rules.Record {
	l.mu.Lock()
	defer l.mu.Unlock()
	for number >= len(l.openings) {
		l.exhausted = l.exhausted || !l.extend()
		if l.exhausted && l.exact && len(l.openings) > 0 {
			number %= len(l.openings)
		} else if l.exhausted {
			return nil
		}
	}
	return l.replay(l.openings[number])
}

func (l *openingList) replay(o opening) *rules.Record {
	record := l.game.NewRecord(o.start)
	for _, m := range o.moves {
		_ = record.Play(m) // it came from a record
	}
	return record
}

// extend adds one opening. The more it misses, the further it strays from the stem
// and the less it asks of the balance.
func (l *openingList) extend() bool {
	stem := l.stems[len(l.openings)%len(l.stems)]
	record := l.replay(stem)
	for misses := range giveUpAfter {
		plies := l.plies
		if !l.exact {
			plies += l.rng.IntN(2 + misses/4)
		}
		if misses >= lenientAfter && !l.exact {
			stem = l.stems[l.rng.IntN(len(l.stems))]
			record, plies = l.replay(stem), 1+l.rng.IntN(1+l.rng.IntN(misses/4))
		}
		record.Rewind(len(stem.moves))
		referee.PlayRandom(record, plies, l.rng)
		if l.isNew(record) && (l.exact || misses >= lenientAfter || l.isFair(record, balanced+max(0, misses-20)*10)) {
			l.add(record)
			return true
		}
	}
	return false
}

func (l *openingList) isNew(record *rules.Record) bool {
	return !record.Ended() && !l.seen[record.State().Hash()]
}

// isFair wants a quiet position, in which neither side leads by more than limit.
func (l *openingList) isFair(record *rules.Record, limit int) bool {
	if forcer, ok := record.State().(rules.Forcer); ok && forcer.Forced() {
		return false
	}
	if l.judge == nil {
		return true
	}
	view := l.judge.Analyze(context.Background(), record, bots.Limits{Depth: judgeDepth, Nodes: judgeNodes}, nil)
	return view.Mate == 0 && max(view.Eval, -view.Eval) <= limit
}

func (l *openingList) add(record *rules.Record) {
	start := l.game.Rules.Start()
	start.CopyFrom(record.Start())
	l.seen[record.State().Hash()] = true
	l.openings = append(l.openings, opening{start, slices.Clone(record.Moves())})
}
