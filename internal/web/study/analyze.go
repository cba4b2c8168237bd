package study

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/analysis"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// MaxLines is how many lines the engine gives at most, and linePlies how long each is.
	MaxLines, linePlies = 5, 16
	// A search's first slice is short, so that there is something to see at once. Each of
	// the next few is twice as long, and after maxSlices it is done.
	doublings, maxSlices = 4, 150
)

// Lines are what the engine has found so far, as the page takes them.
type Lines struct {
	Lines []Line `json:"lines"`
	Depth int    `json:"depth"`
	Nodes int64  `json:"nodes"`
	// Done says that asking again would find no more.
	Done bool `json:"done,omitempty"`
	// Eval is there in place of lines where a roll is due.
	Eval *Eval `json:"eval,omitempty"`
}

// A Line is one of the best moves, with the play that is expected to follow.
type Line struct {
	Eval  Eval           `json:"eval"`
	Move  board.Move     `json:"move"`
	Moves []board.Played `json:"moves"`
}

// An Eval is a position's worth to a seat: the first in a game of two, and otherwise the one
// whose move is judged.
type Eval struct {
	Seat int `json:"seat"`
	// Score is the expected result, from 0 to 1.
	Score float32 `json:"score"`
	// Text is as in "+0.35", "#-3" or, with dice or more than two seats, "53%".
	Text string `json:"text"`
}

// signs need no translation.
var signs = strings.NewReplacer("win", "+−", "loss", "−+")

func evalOf(e analysis.Eval, game rules.Game) Eval {
	seats := len(game.Seats())
	if seats > 2 {
		return Eval{e.Seat, e.Score, e.Percent()}
	}
	e = e.From(0)
	if e.Final {
		return Eval{0, e.Score, pgn.Result(&rules.Outcome{Scores: [rules.MaxSeats]float32{e.Score, 1 - e.Score}}, seats)}
	}
	if rules.HasChance(game) {
		return Eval{0, e.Score, e.Percent()}
	}
	return Eval{0, e.Score, signs.Replace(e.String())}
}

// An engine searches for a study. Its bot's hash table carries one slice's work to the next.
type engine struct {
	bot     bots.Analyzer
	subject string // the position, and how many lines

	slices int
	nodes  int64
	best   bots.Analysis
	done   bool
}

// A question is a game of a study, for work that goes on without the library's lock.
type question struct {
	*game
	// study is only for the fields that never change.
	study   *study
	analyst players.Player
	entry   entry
}

func (l *Library) question(ctx context.Context, id string, r Request) (question, error) {
	q, err := with(l, id, func(s *study) (question, error) {
		g, err := s.asked(r)
		if err != nil {
			return question{}, err
		}
		return question{game: g, study: s, entry: s.games[r.Number-1]}, nil
	})
	if err == nil {
		q.analyst, err = l.Roster.Analyst(ctx, q.study.def, r.Bot)
	}
	return q, err
}

func (q question) newBot(seed uint64) (bots.Analyzer, error) {
	bot, err := q.analyst.Factory(seed)
	if err != nil {
		return nil, err
	}
	return bot.(bots.Analyzer), nil // as the roster promises
}

// analyze searches a node for one more slice.
func (l *Library) analyze(ctx context.Context, id string, r Request) (result Lines, err error) {
	if r.Lines < 1 || r.Lines > MaxLines {
		return result, fault.BadRequest.Because("lines is %d, and must be from 1 to %d", r.Lines, MaxLines)
	}
	q, err := l.question(ctx, id, r)
	if err != nil {
		return result, err
	}
	record := q.tree.Record(q.nodes[r.Node])
	if !goesOn(record) {
		return Lines{Lines: []Line{}, Done: true}, nil
	}
	key, subject := id+r.Bot, fmt.Sprint(record.State().Hash(), len(record.Moves()), r.Lines)
	err = l.Roster.Background(ctx, 2*l.Roster.Think(), func(ctx context.Context, allowed time.Duration) error {
		s, found := l.searches.take(key)
		if !found {
			bot, err := q.newBot(0)
			if err != nil {
				return err
			}
			s = &engine{bot: bot}
		}
		if s.subject != subject {
			*s = engine{bot: s.bot, subject: subject}
		}
		if !s.done {
			longer := min(s.slices, doublings)
			s.deepen(ctx, record, bots.Limits{Time: min(allowed, l.Roster.Think()/10<<longer), Nodes: l.Nodes << longer, Lines: r.Lines})
		}
		l.searches.put(key, s)
		result = q.describeSearch(s, record)
		return nil
	})
	return result, err
}

func (s *engine) deepen(ctx context.Context, record *rules.Record, limits bots.Limits) {
	began := time.Now()
	found := s.bot.Analyze(ctx, record, limits, nil)
	s.slices, s.nodes = s.slices+1, s.nodes+found.Nodes
	if found.Depth >= s.best.Depth && len(found.Others) >= len(s.best.Others) {
		s.best = found
	}
	concluded := ctx.Err() == nil && time.Since(began) < limits.Time && (limits.Nodes == 0 || found.Nodes < limits.Nodes)
	s.done = concluded || s.slices == maxSlices
}

func (q question) describeSearch(s *engine, record *rules.Record) Lines {
	result, at := Lines{Depth: s.best.Depth, Nodes: s.nodes, Done: s.done}, q.tree.Cursor()
	for _, m := range record.Moves() {
		at.Play(m)
	}
	game := q.tree.Rules()
	if rules.Rolling(at.State()) {
		result.Lines, result.Eval = []Line{}, new(evalOf(analysis.EvalOf(s.best, at.State().Seat()), game))
		return result
	}
	for _, found := range slices.Concat([]bots.Analysis{s.best}, s.best.Others) {
		line := Line{
			Eval: evalOf(analysis.EvalOf(found, at.State().Seat()), game),
			Move: q.study.board.Move(at.State(), found.Move),
		}
		ahead := at.Clone()
		for _, m := range found.Line[:min(len(found.Line), linePlies)] {
			line.Moves = append(line.Moves, played(ahead, game.FormatMove(ahead.State(), m)))
			ahead.Play(m)
		}
		result.Lines = append(result.Lines, line)
	}
	return result
}

// judgeLimits are those of a search that judges a move. By default they are play analyze's.
func (l *Library) judgeLimits() bots.Limits {
	return bots.Limits{Time: l.Roster.Think() / 5, Nodes: l.Nodes}
}
