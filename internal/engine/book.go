package engine

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// bookStream keeps the book's lots apart from those of the bot and of its noise.
const bookStream = 2

// A Book lists the moves that some lines play in each position, by its hash, so that it finds
// them after any order of moves. A move is listed once for each game that has it.
type Book struct {
	moves map[uint64][]rules.Move
	sum   uint32
}

// Add lists a move of a position once more.
func (b *Book) Add(s rules.State, m rules.Move) {
	if b.moves == nil {
		b.moves = map[uint64][]rules.Move{}
	}
	b.moves[s.Hash()] = append(b.moves[s.Hash()], m)
	// The sum leaves hashes out, since a later version may make them otherwise.
	b.sum = crc32.Update(b.sum, crc32.IEEETable, fmt.Append(s.AppendPacked(nil), m))
}

// Positions counts those in which the book has a move.
func (b *Book) Positions() int { return len(b.moves) }

// Name tells this book from all others.
func (b *Book) Name() string { return fmt.Sprintf("%d positions, checksum %08x", b.Positions(), b.sum) }

// Before makes bots that play from the book wherever it has a move, and otherwise as those of
// factory do. The book must not change after this.
func (b *Book) Before(factory bots.Factory) bots.Factory {
	return func(botSeed uint64) (bots.Bot, error) {
		bot, err := factory(botSeed)
		if err != nil {
			return nil, err
		}
		return &booked{bot, b, seed.Rand(botSeed, bookStream)}, nil
	}
}

type booked struct {
	bots.Bot
	book *Book
	rng  *rand.Rand
}

func (b *booked) Move(ctx context.Context, record *rules.Record) (bots.Choice, error) {
	return b.Delegate(record).Move(ctx, record)
}

func (b *booked) Delegate(record *rules.Record) bots.Bot {
	moves := slices.DeleteFunc(slices.Clone(b.book.moves[record.State().Hash()]), func(m rules.Move) bool {
		return !slices.Contains(record.Legal(), m) // the record may have been narrowed
	})
	if len(moves) == 0 {
		return b.Bot
	}
	return bots.Func(func(*rules.Record) rules.Move { return moves[b.rng.IntN(len(moves))] })
}

// WithoutBook returns a bot as it is for analysis, where a book move tells nothing.
func WithoutBook(bot bots.Bot) bots.Bot {
	switch wrapper := bot.(type) {
	case *clocked:
		return WithoutBook(wrapper.Bot)
	case *booked:
		return wrapper.Bot
	}
	return bot
}
