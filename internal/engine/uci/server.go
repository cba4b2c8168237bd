package uci

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/engine/server"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/rules"
)

const maxLines = 256

type session struct {
	*server.Session
	lines int // the option MultiPV
}

// Serve obeys a GUI's commands until quit, the end of the input or of ctx.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config server.Config) error {
	common, err := server.New(out, dialect{}, config)
	if err != nil {
		return err
	}
	s := &session{Session: common, lines: 1}
	return s.Serve(ctx, in, s.obey)
}

func (s *session) obey(ctx context.Context, line string) (quit bool) {
	command, args := split(line, "uci", "isready", "setoption", "ucinewgame", "position", "go", "stop", "ponderhit", "debug", "register", "quit")
	switch command {
	case "uci":
		s.introduce()
	case "isready":
		s.Complain(s.Prepare())
		s.Say("readyok")
	case "setoption":
		s.Complain(s.setOption(line))
	case "ucinewgame":
		s.NewGame()
	case "position":
		s.Complain(s.setPosition(args))
	case "go":
		request, err := parseGo(s.Record, args)
		s.Complain(err)
		request.Lines = s.lines
		s.Go(ctx, request)
	case "stop":
		s.Stop()
	case "ponderhit":
		s.PonderHit()
	}
	return command == "quit"
}

func (s *session) introduce() {
	s.Say("id name Kingmaker %s", s.Bot)
	s.Say("id author the Kingmaker authors")
	s.Say("option name Hash type spin default %d min 1 max %d", s.Defaults.HashMB, server.MaxHashMB)
	s.Say("option name Threads type spin default %d min 1 max %d", s.Defaults.Threads, bots.MaxThreads)
	s.Say("option name MultiPV type spin default 1 min 1 max %d", maxLines)
	s.Say("option name Clear Hash type button")
	s.Say("option name Model type string default %s", optionValue(s.Defaults.Model))
	var games strings.Builder
	for _, game := range s.Games {
		games.WriteString(" var " + game.Name())
	}
	s.Say("option name Game type combo default %s%s", s.Defaults.Game, games.String())
	s.Say("option name Move Overhead type spin default %d min 0 max %d", clock.Overhead.Milliseconds(), server.MaxOverheadMS)
	s.Say("option name Ponder type check default false")
	s.Say("uciok")
}

func (s *session) setOption(line string) error {
	name, value := parseSetOption(line)
	switch strings.ToLower(name) {
	case "multipv":
		lines, err := engine.WholeNumber(value, 1, maxLines)
		if err != nil {
			return server.Unchanged(name, err)
		}
		s.lines = lines
	case "clear hash":
		s.ClearHash()
	case "ponder": // it only tells that go ponder may come
	default:
		return s.Set(name, value)
	}
	return nil
}

// parseSetOption keeps the spaces within the value, which may be a path.
func parseSetOption(line string) (name, value string) {
	head, value, _ := strings.Cut(strings.ReplaceAll(line, "\t", " ")+" ", " value ")
	_, words := cut(strings.Fields(head), "name")
	value = strings.TrimSpace(value)
	if value == emptyValue {
		value = ""
	}
	return strings.Join(words, " "), value
}

// setPosition tells a GUI that is playing another game how to get it.
func (s *session) setPosition(words []string) (err error) {
	s.Record, err = parsePosition(s.Game(), words)
	if err == nil {
		return nil
	}
	for _, other := range s.Games {
		if _, otherErr := parsePosition(other, words); otherErr == nil && spec.Name(other.Name()) != spec.Name(s.Game().Name()) {
			return fmt.Errorf("this engine is playing %s (%w); for %s, set its option Game", s.Game().Name(), err, other.Name())
		}
	}
	return err
}

// parseGo skips what it cannot read, so that its request is of use even after an error.
func parseGo(record *rules.Record, words []string) (r server.Request, err error) {
	if record == nil {
		return server.Request{Infinite: slices.Contains(words, "infinite"), Ponder: slices.Contains(words, "ponder")}, nil
	}
	numbers, listing := map[string]int64{}, false
	for i := 0; i < len(words); i++ {
		switch word := words[i]; word {
		case "infinite":
			r.Infinite, listing = true, false
		case "ponder":
			r.Ponder, listing = true, false
		case "searchmoves":
			listing = true
		case "wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime":
			listing = false
			if value, ok := numberAt(words, i+1); ok {
				numbers[word] = value
				i++
			} else {
				err = fmt.Errorf("go %s needs a whole number", word)
			}
		default:
			if !listing {
				continue
			}
			if m, bad := record.Game().ParseMove(record.State(), word); bad != nil {
				err = fmt.Errorf("searchmoves: %w", bad)
			} else {
				r.Moves = append(r.Moves, m)
			}
		}
	}
	// A limit that is given is at least 1, since 0 would mean none.
	limit := func(key string) int64 {
		if value, given := numbers[key]; given {
			return max(1, value)
		}
		return 0
	}
	r.Depth, r.Nodes, r.Mate, r.MoveTime = limit("depth"), limit("nodes"), limit("mate"), milliseconds(limit("movetime"))
	r.Analysis = r.Infinite || r.Mate > 0
	if side := sideOf(record.Game(), record.State().Seat()); limit(side+"time") > 0 {
		r.Clock = clock.Clock{
			Control: clock.Control{Increment: milliseconds(numbers[side+"inc"])},
			Left:    milliseconds(limit(side + "time")), MovesToGo: int(max(0, min(numbers["movestogo"], 1000))),
		}
	}
	return r, err
}

func milliseconds(count int64) time.Duration {
	return time.Duration(max(0, min(count, server.MaxTime.Milliseconds()))) * time.Millisecond
}

type dialect struct{}

func (dialect) Error(err error) string { return "info string error: " + err.Error() }

func (dialect) Info(record *rules.Record, found bots.Analysis, spent time.Duration) []string {
	pv := func(a bots.Analysis) string {
		return strings.Join(formatLine(record.Game(), record.State(), a.Line), " ")
	}
	if found.Depth == 0 {
		return []string{fmt.Sprintf("info depth 0 nodes 0 time %d pv %s", spent.Milliseconds(), pv(found))}
	}
	var lines []string
	all := append([]bots.Analysis{found}, found.Others...)
	for i, a := range all {
		rank := ""
		if len(all) > 1 {
			rank = fmt.Sprintf(" multipv %d", i+1)
		}
		lines = append(lines, fmt.Sprintf("info depth %d%s score %s nodes %d nps %.0f time %d pv %s",
			a.Depth, rank, formatScore(a), found.Nodes, float64(found.Nodes)/spent.Seconds(), spent.Milliseconds(), pv(a)))
	}
	return lines
}

// formatScore counts a forced result in moves, as the protocol does, not in plies.
func formatScore(a bots.Analysis) string {
	switch {
	case a.Mate > 0:
		return fmt.Sprintf("mate %d", (a.Mate+1)/2)
	case a.Mate < 0:
		return fmt.Sprintf("mate %d", (a.Mate-1)/2)
	}
	return fmt.Sprintf("cp %d", a.Eval)
}

func (dialect) Done(record *rules.Record, line []rules.Move) []string {
	switch {
	case len(line) > 0:
		return []string{"bestmove " + strings.Join(formatLine(record.Game(), record.State(), line), " ponder ")}
	case record == nil || len(record.Legal()) > 0:
		return []string{"bestmove " + noMove}
	}
	score := "cp 0"
	if outcome, _ := record.Outcome(); outcome.Scores[record.State().Seat()] == 0 {
		score = "mate 0"
	}
	return []string{"info depth 0 score " + score, "bestmove " + noMove}
}
