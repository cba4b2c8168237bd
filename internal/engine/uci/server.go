package uci

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/formats/lines"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	maxHashMB       = 4096
	defaultOverhead = 10 // milliseconds
	maxOverhead     = 5000
	emptyValue      = "<empty>"
)

// Settings are the options that choose the bot.
type Settings struct {
	Game    string
	Model   string // empty for the shipped one
	HashMB  int
	Threads int
}

// A Config is what an engine serves.
type Config struct {
	Name string
	// Games lists the values of the option Game.
	Games    []string
	Defaults Settings
	// Open makes the bot, at the start and whenever a setting changes.
	Open func(Settings) (rules.Game, bots.Factory, error)
	// Ceiling bounds every search but an infinite one.
	Ceiling bots.Limits
	Seed    uint64
}

type server struct {
	Config
	out *output

	settings Settings
	overhead time.Duration
	game     rules.Game
	factory  bots.Factory

	bot      bots.Bot
	stale    bool // bot belongs to an earlier game or earlier settings
	newGames uint64
	record   *rules.Record // nil after a bad position command
	job      *job          // the last search, which may have ended
}

// Serve obeys a GUI's commands until quit, the end of the input or of ctx.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	s := &server{Config: config, out: &output{w: out}, overhead: defaultOverhead * time.Millisecond}
	if err := s.apply(config.Defaults); err != nil {
		return err
	}
	defer s.closeBot()
	if err := s.prepare(); err != nil {
		return err
	}
	defer func() { s.job.stop() }()
	input := lines.NewReader(in)
	defer input.Close()
	for {
		line, err := input.Next(ctx)
		if errors.Is(err, io.EOF) {
			s.job.settle()
			return ctx.Err()
		}
		if err != nil {
			return fmt.Errorf("cannot read a command: %w", err)
		}
		if quit := s.obey(ctx, strings.TrimPrefix(line, "\ufeff")); quit {
			return nil
		}
	}
}

// obey runs the first command that a line holds, since the protocol has unknown
// words skipped.
func (s *server) obey(ctx context.Context, line string) (quit bool) {
	words := strings.Fields(line)
	for i, word := range words {
		var err error
		switch rest := words[i+1:]; word {
		case "uci":
			s.introduce()
		case "isready":
			if !s.job.running() {
				s.out.complain(s.prepare())
			}
			s.out.printf("readyok")
		case "setoption":
			err = s.setOption(line)
		case "ucinewgame":
			s.stale, s.record = true, rules.NewRecord(s.game, nil)
			s.newGames++
		case "position":
			s.record, err = parsePosition(s.game, rest)
		case "go":
			s.start(ctx, rest)
		case "stop":
			s.job.stop()
		case "ponderhit":
			s.job.ponderHit()
		case "debug", "register":
		case "quit":
			return true
		default:
			continue
		}
		s.out.complain(err)
		break
	}
	return false
}

func (s *server) introduce() {
	s.out.printf("id name %s", s.Name)
	s.out.printf("id author the Kingmaker authors")
	s.out.printf("option name Hash type spin default %d min 1 max %d", s.Defaults.HashMB, maxHashMB)
	s.out.printf("option name Threads type spin default %d min 1 max %d", s.Defaults.Threads, bots.MaxThreads)
	s.out.printf("option name Clear Hash type button")
	model := s.Defaults.Model
	if model == "" {
		model = emptyValue
	}
	s.out.printf("option name Model type string default %s", model)
	s.out.printf("option name Game type combo default %s var %s", s.Defaults.Game, strings.Join(s.Games, " var "))
	s.out.printf("option name Move Overhead type spin default %d min 0 max %d", defaultOverhead, maxOverhead)
	s.out.printf("option name Ponder type check default false")
	s.out.printf("uciok")
}

// setOption leaves everything as it was if the value is refused.
func (s *server) setOption(line string) error {
	name, value := parseSetOption(line)
	next := s.settings
	var err error
	switch strings.ToLower(name) {
	case "hash":
		next.HashMB, err = spin(value, 1, maxHashMB)
	case "threads":
		next.Threads, err = spin(value, 1, bots.MaxThreads)
	case "model":
		next.Model = value
	case "game":
		next.Game = value
	case "clear hash":
		s.stale = true
	case "move overhead":
		var milliseconds int
		if milliseconds, err = spin(value, 0, maxOverhead); err == nil {
			s.overhead = time.Duration(milliseconds) * time.Millisecond
		}
	case "ponder": // it only tells that go ponder may come
	default:
		return fmt.Errorf("there is no option %.60q", name)
	}
	if err == nil && next != s.settings {
		err = s.apply(next)
	}
	if err != nil {
		return fmt.Errorf("option %s is unchanged: %w", name, err)
	}
	return nil
}

// parseSetOption keeps the spaces within the value, which may be a path.
func parseSetOption(line string) (name, value string) {
	head, value, _ := strings.Cut(strings.ReplaceAll(line, "\t", " ")+" ", " value ")
	_, words := cut(strings.Fields(head), "name")
	if value = strings.TrimSpace(value); value == emptyValue {
		value = ""
	}
	return strings.Join(words, " "), value
}

func spin(text string, lowest, highest int) (int, error) {
	value, err := strconv.Atoi(text)
	if err != nil || value < lowest || value > highest {
		return 0, fmt.Errorf("%.40q is not a whole number from %d to %d", text, lowest, highest)
	}
	return value, nil
}

func (s *server) apply(settings Settings) error {
	game, factory, err := s.Open(settings)
	if err != nil {
		return err
	}
	if s.game == nil || game.Name() != s.game.Name() {
		s.record = rules.NewRecord(game, nil)
	}
	s.settings, s.game, s.factory, s.stale = settings, game, factory, true
	return nil
}

// prepare makes a new bot if one is due. No search may be running.
func (s *server) prepare() error {
	if !s.stale {
		return nil
	}
	s.closeBot()
	bot, err := s.factory(seed.Derive(s.Seed, s.newGames))
	if err == nil {
		s.bot, s.stale = bot, false
	}
	return err
}

func (s *server) closeBot() {
	if s.bot != nil {
		s.out.complain(s.bot.Close())
		s.bot = nil
	}
}

// start answers go. Whatever is amiss, one bestmove follows, for which the GUI waits.
func (s *server) start(ctx context.Context, words []string) {
	s.job.settle()
	j := &job{out: s.out, began: time.Now()}
	request, err := parseGo(words)
	s.out.complain(err)
	if s.record == nil {
		s.out.complain(errors.New("there is no position to search"))
	} else if err := s.prepare(); err != nil {
		s.out.complain(err)
	} else {
		j.bot = s.bot
		j.record, err = restrict(s.record, request.searchMoves)
		s.out.complain(err)
		j.plan = request.plan(s.record, s.Ceiling, s.overhead)
	}
	j.start(ctx, request.infinite, request.ponder)
	s.job = j
}

// An output keeps the lines of the search and of the command loop apart.
type output struct {
	mu sync.Mutex
	w  io.Writer
}

func (o *output) printf(format string, args ...any) {
	line := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf(format, args...))
	o.mu.Lock()
	defer o.mu.Unlock()
	_, _ = io.WriteString(o.w, line+"\n") // a GUI that has gone also ends the input
}

// complain tells the GUI of an error, if there is one.
func (o *output) complain(err error) {
	if err != nil {
		o.printf("info string error: %v", err)
	}
}
