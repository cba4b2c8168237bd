// Package server makes an engine of a bot. A [Session] holds the bot, its settings and the search
// under way, and a protocol drives it from a GUI's commands.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/formats/lines"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// The highest values of the settings.
const (
	MaxHashMB     = 4096
	MaxOverheadMS = 5000
)

// Settings are the options that choose the bot.
type Settings struct {
	Game    string
	Model   string // empty for the shipped one
	HashMB  int
	Threads int
}

// A Factory makes the bot for a game.
type Factory func(seed uint64) (*engine.Bot, error)

// A Config is what an engine serves.
type Config struct {
	// Bot is the name of the bot, and Version that of the program.
	Bot, Version string
	// Games are those that the setting may name.
	Games    []rules.Game
	Defaults Settings
	// Open is called at the start and whenever a setting changes. It must be quick, since a GUI
	// gives an engine little time to introduce itself: slow work belongs in the factory.
	Open func(Settings) (rules.Game, Factory, error)
	// Ceiling bounds every search but an infinite one.
	Ceiling bots.Limits
	Seed    uint64
}

// A Dialect is how a protocol words what the engine has to say. It is called from the search too.
type Dialect interface {
	// Info gives the lines for what a search has found. Its depth is 0 for a move with no search.
	Info(record *rules.Record, found bots.Analysis, spent time.Duration) []string
	// Done gives the lines that end a search. line is the move and perhaps the reply to ponder on, or
	// empty where there is no move. record is nil where there was no position.
	Done(record *rules.Record, line []rules.Move) []string
	Error(err error) string
}

// A Session is one run of an engine. Only the goroutine of Serve may use it.
type Session struct {
	Config
	// Record is the position to search. It is nil after a bad one.
	Record *rules.Record
	// Overhead is what each move loses on its way to the GUI's clock.
	Overhead time.Duration

	out      *output
	settings Settings
	game     rules.Game
	factory  Factory

	bot      *engine.Bot
	stale    bool // bot belongs to an earlier game or earlier settings
	newGames uint64
	search   *task // the last one, which may have ended
}

// New opens the bot of the default settings.
func New(out io.Writer, dialect Dialect, config Config) (*Session, error) {
	s := &Session{Config: config, Overhead: clock.Overhead, out: &output{w: out, dialect: dialect}}
	return s, s.apply(config.Defaults)
}

// Serve gives each line to obey, until that returns true, or the input or ctx ends.
func (s *Session) Serve(ctx context.Context, in io.Reader, obey func(ctx context.Context, line string) (quit bool)) error {
	defer s.closeBot()
	defer s.Stop()
	input := lines.NewReader(in)
	defer input.Close()
	for {
		line, err := input.Next(ctx)
		if errors.Is(err, io.EOF) {
			s.search.finish()
			return ctx.Err()
		}
		if err != nil {
			return fmt.Errorf("cannot read a command: %w", err)
		}
		if quit := obey(ctx, strings.TrimPrefix(line, "\ufeff")); quit {
			return nil
		}
	}
}

// Say writes a line to the GUI.
func (s *Session) Say(format string, args ...any) { s.out.say(fmt.Sprintf(format, args...)) }

// Complain tells the GUI of an error, if there is one.
func (s *Session) Complain(err error) { s.out.complain(err) }

// Game is the game that is being served.
func (s *Session) Game() rules.Game { return s.game }

// Set changes "hash", "threads", "model", "game" or "move overhead". It leaves everything as it was
// if the value is refused.
func (s *Session) Set(name, value string) (err error) {
	next, overhead := s.settings, int(s.Overhead.Milliseconds())
	switch strings.ToLower(name) {
	case "hash":
		next.HashMB, err = engine.WholeNumber(value, 1, MaxHashMB)
	case "threads":
		next.Threads, err = engine.WholeNumber(value, 1, bots.MaxThreads)
	case "model":
		next.Model = value
	case "game":
		next.Game = value
	case "move overhead":
		overhead, err = engine.WholeNumber(value, 0, MaxOverheadMS)
	default:
		return fmt.Errorf("there is no option %.60q", name)
	}
	if err == nil && next != s.settings {
		err = s.apply(next)
	}
	if err != nil {
		return Unchanged(name, err)
	}
	s.Overhead = time.Duration(overhead) * time.Millisecond
	return nil
}

// Unchanged words the refusal of an option's value.
func Unchanged(option string, cause error) error {
	return fmt.Errorf("option %s is unchanged: %w", option, cause)
}

func (s *Session) apply(settings Settings) error {
	game, factory, err := s.Open(settings)
	if err != nil {
		return err
	}
	if s.game == nil || game.Name() != s.game.Name() {
		s.Record = rules.NewRecord(game, nil)
	}
	s.settings, s.game, s.factory, s.stale = settings, game, factory, true
	return nil
}

// ClearHash forgets what has been searched.
func (s *Session) ClearHash() { s.stale = true }

// NewGame forgets that too, and sets up the start.
func (s *Session) NewGame() {
	s.stale, s.Record = true, rules.NewRecord(s.game, nil)
	s.newGames++
}

// Prepare makes a new bot if one is due and no search is running. It is the slow step, which a
// protocol takes where the GUI is willing to wait.
func (s *Session) Prepare() error {
	if !s.stale || s.search.running() {
		return nil
	}
	s.closeBot()
	bot, err := s.factory(seed.Derive(s.Seed, s.newGames))
	if err == nil {
		s.bot, s.stale = bot, false
	}
	return err
}

func (s *Session) closeBot() {
	if s.bot != nil {
		s.Complain(s.bot.Close())
		s.bot = nil
	}
}

// Go starts a search. Whatever is amiss, one answer follows, for which the GUI waits.
func (s *Session) Go(ctx context.Context, request Request) {
	s.search.finish()
	t := &task{out: s.out, began: time.Now(), request: request}
	err := errors.New("there is no position to search")
	if s.Record != nil {
		err = s.Prepare()
	}
	s.Complain(err)
	if err == nil {
		t.bot, t.record = s.bot, s.Record.Clone()
		t.record.Narrow(request.Moves)
		t.plan = request.plan(s.Record, s.Ceiling, s.Overhead)
	}
	t.start(ctx)
	s.search = t
}

// Stop returns when the search, if there is one, has been answered.
func (s *Session) Stop() { s.search.stop() }

// PonderHit starts the clock of a search that is pondering.
func (s *Session) PonderHit() { s.search.ponderHit() }

// An output keeps the lines of the search and of the command loop apart.
type output struct {
	dialect Dialect
	mu      sync.Mutex
	w       io.Writer
}

func (o *output) say(lines ...string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, line := range lines {
		line = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, line)
		_, _ = io.WriteString(o.w, line+"\n") // a GUI that has gone also ends the input
	}
}

func (o *output) complain(err error) {
	if err != nil {
		o.say(o.dialect.Error(err))
	}
}
