package arena

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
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

// A book is an endless list of openings, no two of which reach the same position:
// those given, and then random continuations of them or of the game's start. It
// makes them in order as they are asked for, and is safe for concurrent use.
type book struct {
	game  *games.Definition
	stems []opening
	plies int // the fewest random plies added to a stem
	judge bots.Analyzer

	mu       sync.Mutex
	rng      *rand.Rand
	openings []opening
	seen     map[uint64]bool
	spent    bool
}

func newBook(game *games.Definition, given []*rules.Record, bookSeed uint64) *book {
	b := &book{game: game, plies: 2, judge: newJudge(game), rng: seed.Rand(bookSeed), seen: map[uint64]bool{}}
	for _, record := range given {
		if record = b.replay(opening{record.Start(), record.Moves()}); b.isNew(record) {
			b.add(record)
		}
	}
	if b.stems = b.openings; len(b.stems) == 0 {
		b.stems, b.plies = []opening{{start: game.Rules.Start()}}, len(game.Rules.Seats())+4
	}
	return b
}

// newJudge prefers the game's hand-written search. Without one it can still see a
// quick forced win. No model has a say, so that every model meets the same openings.
// With more than two seats there is no judge.
func newJudge(game *games.Definition) bots.Analyzer {
	if len(game.Rules.Seats()) != 2 {
		return nil
	}
	if classic, err := game.Player("classic:nodes=1"); err == nil {
		if bot, err := classic.New(0); err == nil {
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

func (b *book) close() {
	if b.judge != nil {
		_ = b.judge.Close()
	}
}

// open begins a game with the opening of that number. It returns nil if the game
// is too small to have so many.
func (b *book) open(number int) *rules.Record {
	b.mu.Lock()
	defer b.mu.Unlock()
	for number >= len(b.openings) {
		if b.spent = b.spent || !b.extend(); b.spent {
			return nil
		}
	}
	return b.replay(b.openings[number])
}

func (b *book) replay(o opening) *rules.Record {
	record := b.game.NewRecord(o.start)
	for _, m := range o.moves {
		_ = record.Play(m) // it came from a record
	}
	return record
}

// extend adds one opening. The more it misses, the further it strays from the stem
// and the less it asks of the balance.
func (b *book) extend() bool {
	stem := b.stems[len(b.openings)%len(b.stems)]
	record := b.replay(stem)
	for misses := range giveUpAfter {
		plies := b.plies + b.rng.IntN(2+misses/4)
		if misses >= lenientAfter {
			stem = b.stems[b.rng.IntN(len(b.stems))]
			record, plies = b.replay(stem), 1+b.rng.IntN(1+b.rng.IntN(misses/4))
		}
		record.Rewind(len(stem.moves))
		for ; plies > 0 && !record.Ended(); plies-- {
			_ = record.Play(record.Legal()[b.rng.IntN(len(record.Legal()))])
		}
		if b.isNew(record) && (misses >= lenientAfter || b.isFair(record, balanced+max(0, misses-20)*10)) {
			b.add(record)
			return true
		}
	}
	return false
}

func (b *book) isNew(record *rules.Record) bool {
	return !record.Ended() && !b.seen[record.State().Hash()]
}

// isFair wants a quiet position, in which neither side leads by more than limit.
func (b *book) isFair(record *rules.Record, limit int) bool {
	if forcer, ok := record.State().(rules.Forcer); ok && forcer.Forced() {
		return false
	}
	if b.judge == nil {
		return true
	}
	view := b.judge.Analyze(context.Background(), record, bots.Limits{Depth: judgeDepth, Nodes: judgeNodes}, nil)
	return view.Mate == 0 && max(view.Eval, -view.Eval) <= limit
}

func (b *book) add(record *rules.Record) {
	start := b.game.Rules.Start()
	start.CopyFrom(record.Start())
	b.seen[record.State().Hash()] = true
	b.openings = append(b.openings, opening{start, slices.Clone(record.Moves())})
}
