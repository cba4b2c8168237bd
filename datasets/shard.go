// Package datasets stores recorded games as Parquet. A dataset is a folder of
// shards, each small enough to hold in memory, with a row for each move.
//
// A shard may have up to 4,194,304 rows, 512 MB in a column, 64 MB in a page and 256 KB in its
// footer. So a game's packed position must stay under 2,000 bytes.
package datasets

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// ShardRows is the size at which a writer should begin a new shard.
const ShardRows = 1 << 18

// Keep says whose moves a dataset keeps.
type Keep string

// The choices of Keep, each of which includes the one before.
const (
	Winners  Keep = "winners"
	Unbeaten Keep = "unbeaten" // the winners, and all who drew
	All      Keep = "all"
)

// ParseKeep reads the name of a Keep.
func ParseKeep(text string) (Keep, error) {
	if keep := Keep(text); keep == Winners || keep == Unbeaten || keep == All {
		return keep, nil
	}
	return "", fmt.Errorf("keep is %q, and must be winners, unbeaten or all", text)
}

// Keeps reports whether a seat's moves are kept, given every seat's result.
func (k Keep) Keeps(results []float32, seat int) bool {
	return k == All || results[seat] == slices.Max(results) && (k == Unbeaten || results[seat] > slices.Min(results))
}

// A Header is what a shard says about itself.
type Header struct {
	// Game is the game's name, with its options.
	Game  string
	Seats int
	Keep  Keep
	// Source says what made the games, so that only the same job resumes a dataset.
	Source string
	// The shard covers Played games, numbered from First. Those that Keep left
	// without a row count too.
	First, Played int64
}

// ImportPrefix begins the Source of games that were read from other programs' files. Any of their
// moves may lack a score, whereas in self-play a searching bot's move without one was noise.
const ImportPrefix = "import of "

// A Shard is consecutive games in memory.
type Shard struct {
	Header
	// Games lists those that have rows.
	Games []Game

	rows      []Row
	positions []byte // each row's, end to end
	bots      []string
	scratch   rules.State
}

// A Game is one game of a shard.
type Game struct {
	Number int64
	// Hash depends on the start and all the moves, kept or not, and on nothing else.
	Hash uint64
	// Results are by seat, from 0 for last place to 1 for first.
	Results [rules.MaxSeats]float32
	// Its rows are those from Start up to End.
	Start, End int
}

// A Row is one move.
type Row struct {
	Ply  int32
	Move rules.Move
	// Score is the mover's expected result by its search, or NaN without one.
	Score float32
	Seat  uint8

	bot uint32
}

// Scored reports whether a search chose the move.
func (r Row) Scored() bool { return !math.IsNaN(float64(r.Score)) }

// OpeningBot is who is said to have played the line and the random plies that open a game.
const OpeningBot = "opening"

// DiceBot is who is said to have played a later roll.
const DiceBot = "dice"

// A Note is what a record does not say about a move.
type Note struct {
	Bot string
	// Score is the mover's expected result, from 0 to 1. It counts only if Scored.
	Score  float32
	Scored bool
}

// NewShard returns an empty shard whose first game will have the number first.
// An empty keep means [All].
func NewShard(game rules.Game, keep Keep, source string, first int64) *Shard {
	return &Shard{Header: Header{Game: game.Name(), Seats: len(game.Seats()), Keep: cmp.Or(keep, All), Source: source, First: first}}
}

// Len is the number of rows.
func (s *Shard) Len() int { return len(s.rows) }

// Row returns a row.
func (s *Shard) Row(i int) Row { return s.rows[i] }

// Position returns the position in which a row's move was played, for the Unpack of a
// [rules.State]. The bytes are the shard's own.
func (s *Shard) Position(i int) []byte {
	size := len(s.positions) / len(s.rows)
	return s.positions[i*size : (i+1)*size]
}

// Bot returns who played a row's move.
func (s *Shard) Bot(i int) string { return s.bots[s.rows[i].bot] }

// Add appends the next game, with a note for each of its moves or with nil for none.
// The outcome is given apart since people resign, and agree draws.
func (s *Shard) Add(record *rules.Record, outcome rules.Outcome, notes []Note) {
	game := Game{Number: s.First + s.Played, Hash: record.Hashes()[0], Results: outcome.Scores, Start: len(s.rows)}
	s.Played++
	if notes == nil {
		notes = make([]Note, len(record.Moves()))
	}
	var kept [rules.MaxSeats]bool
	for seat := range s.Seats {
		kept[seat] = s.Keep.Keeps(game.Results[:s.Seats], seat)
	}
	if s.scratch == nil {
		s.scratch = record.Game().Start()
	}
	state := s.scratch
	state.CopyFrom(record.Start())
	for ply, m := range record.Moves() {
		if seat := state.Seat(); kept[seat] {
			s.rows, s.positions = append(s.rows, Row{}), state.AppendPacked(s.positions)
			row, note := &s.rows[len(s.rows)-1], &notes[ply]
			row.Ply, row.Move, row.Score, row.Seat, row.bot = int32(ply), m, note.Score, uint8(seat), s.botIndex(note.Bot)
			if !note.Scored {
				row.Score = float32(math.NaN())
			}
		}
		game.Hash = (game.Hash<<23 | game.Hash>>41 ^ uint64(m)) * 0x9e3779b97f4a7c15
		state.Play(state, m)
	}
	game.Hash = seed.Derive(game.Hash)
	game.End = len(s.rows)
	if game.End > game.Start {
		s.Games = append(s.Games, game)
	}
}

// botIndex looks among the last few names only: an import has thousands, and a
// name that is listed twice does no harm.
func (s *Shard) botIndex(name string) uint32 {
	for i := len(s.bots) - 1; i >= max(0, len(s.bots)-2*rules.MaxSeats); i-- {
		if s.bots[i] == name {
			return uint32(i)
		}
	}
	s.bots = append(s.bots, name)
	return uint32(len(s.bots) - 1)
}

// Append adds the games of a shard that begins where s ends.
func (s *Shard) Append(next *Shard) {
	for _, game := range next.Games {
		game.Start, game.End = game.Start+len(s.rows), game.End+len(s.rows)
		s.Games = append(s.Games, game)
	}
	renamed := make([]uint32, 0, 2*rules.MaxSeats)
	for _, name := range next.bots {
		renamed = append(renamed, s.botIndex(name))
	}
	s.rows = append(s.rows, next.rows...)
	for i := len(s.rows) - len(next.rows); i < len(s.rows); i++ {
		s.rows[i].bot = renamed[s.rows[i].bot]
	}
	s.positions = append(s.positions, next.positions...)
	s.Played += next.Played
}

// Reset empties the shard for games numbered from first, and keeps its memory.
func (s *Shard) Reset(first int64) {
	s.First, s.Played = first, 0
	s.Games, s.rows, s.positions, s.bots = s.Games[:0], s.rows[:0], s.positions[:0], s.bots[:0]
}
