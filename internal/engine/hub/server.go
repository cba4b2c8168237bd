package hub

import (
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/engine/server"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

type session struct {
	*server.Session
	// level holds the arguments of the level commands. They last until a level that follows a go.
	level    map[string]string
	searched bool
}

// Serve obeys a GUI's commands until quit, the end of the input or of ctx.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config server.Config) error {
	config.Games = slices.DeleteFunc(slices.Clone(config.Games), func(game rules.Game) bool { return Variant(game) == "" })
	common, err := server.New(out, dialect{}, config)
	if err != nil {
		return err
	}
	if Variant(common.Game()) == "" {
		return notDraughts(common.Game())
	}
	s := &session{Session: common, level: map[string]string{}}
	return s.Serve(ctx, in, s.obey)
}

func (s *session) obey(ctx context.Context, line string) (quit bool) {
	command, list := split(line)
	switch args := values(list); command {
	case "hub":
		s.introduce()
	case "set-param":
		s.Complain(s.setParam(args["name"], args["value"]))
	case "init":
		s.Complain(s.Prepare())
		s.Say("ready")
	case "new-game":
		s.NewGame()
		s.Complain(s.Prepare())
	case "ping":
		s.Say("pong")
	case "pos":
		var err error
		s.Record, err = parseRecord(s.Game(), args["pos"], strings.Fields(args["moves"]))
		s.Complain(err)
	case "level":
		if s.searched {
			s.level, s.searched = map[string]string{}, false
		}
		maps.Copy(s.level, args)
	case "go":
		request, err := parseLevel(s.level)
		s.Complain(err)
		_, request.Ponder = args["ponder"]
		_, request.Analysis = args["analyze"]
		s.searched = true
		s.Go(ctx, request)
	case "ponder-hit":
		s.PonderHit()
	case "stop":
		s.Stop()
	}
	return command == "quit"
}

func (s *session) variants() (names []string) {
	for _, game := range s.Games {
		names = append(names, Variant(game))
	}
	return names
}

func (s *session) introduce() {
	s.Say(`id name=Kingmaker version=%s author="the Kingmaker authors"`, quote(s.Version))
	s.Say(`param name=variant value=%s type=enum values="%s"`, Variant(s.Game()), strings.Join(s.variants(), " "))
	s.Say("param name=hash value=%d type=int min=1 max=%d", s.Defaults.HashMB, server.MaxHashMB)
	s.Say("param name=threads value=%d type=int min=1 max=%d", s.Defaults.Threads, bots.MaxThreads)
	s.Say("param name=model value=%s type=string", quote(s.Defaults.Model))
	s.Say("param name=move-overhead value=%d type=int min=0 max=%d", clock.Overhead.Milliseconds(), server.MaxOverheadMS)
	s.Say("wait")
}

func (s *session) setParam(name, value string) error {
	switch name {
	case "hash", "threads", "model":
		return s.Set(name, value)
	case "move-overhead":
		return s.Set("move overhead", value)
	case "variant":
		i := slices.Index(s.variants(), value)
		if i < 0 {
			return server.Unchanged(name, fmt.Errorf("%.40q is not one of %s", value, strings.Join(s.variants(), ", ")))
		}
		return s.Set("game", s.Games[i].Name())
	}
	return fmt.Errorf("there is no option %.60q", name)
}

// parseRecord plays moves from a position, or from the start if that is empty.
func parseRecord(game rules.Game, position string, moves []string) (*rules.Record, error) {
	var start rules.State
	if position != "" {
		var err error
		if start, err = parsePosition(game, position); err != nil {
			return nil, err
		}
	}
	return engine.Replay(game, start, moves, parseMove)
}

// parseLevel skips what it cannot read, so that its request is of use even after an error.
func parseLevel(level map[string]string) (r server.Request, err error) {
	numbers := map[string]float64{}
	for _, name := range []string{"depth", "nodes", "move-time", "moves", "time", "inc"} {
		text, given := level[name]
		if value, bad := strconv.ParseFloat(text, 64); bad == nil && !math.IsNaN(value) {
			numbers[name] = value
		} else if given {
			err = fmt.Errorf("level %s needs a number", name)
		}
	}
	seconds := func(value float64) time.Duration {
		return time.Duration(max(0, min(value, server.MaxTime.Seconds())) * float64(time.Second))
	}
	// A limit that is given is above 0, which would mean none.
	if depth, given := numbers["depth"]; given {
		r.Depth = int64(max(1, min(depth, math.MaxInt32)))
	}
	if nodes, given := numbers["nodes"]; given {
		r.Nodes = int64(max(1, min(nodes, 1<<60)))
	}
	if moveTime, given := numbers["move-time"]; given {
		r.MoveTime = max(time.Millisecond, seconds(moveTime))
	}
	if left, given := numbers["time"]; given {
		increment := seconds(numbers["inc"]) // which the protocol adds before the move
		r.Clock = clock.Clock{
			Control: clock.Control{Increment: increment},
			Left:    max(time.Millisecond, seconds(left+increment.Seconds())), MovesToGo: int(max(0, min(numbers["moves"], 1000))),
		}
	}
	_, r.Infinite = level["infinite"]
	return r, err
}

type dialect struct{}

func (dialect) Error(err error) string { return "error message=" + quote(err.Error()) }

func (dialect) Info(record *rules.Record, found bots.Analysis, spent time.Duration) []string {
	if found.Depth == 0 {
		return nil
	}
	return []string{fmt.Sprintf(`info depth=%d score=%.2f nodes=%d time=%.3f nps=%.1f pv="%s"`, found.Depth, float64(score(found))/100,
		found.Nodes, spent.Seconds(), float64(found.Nodes)/spent.Seconds()/1e6, strings.Join(formatLine(record.Game(), record.State(), found.Line), " "))}
}

func score(a bots.Analysis) int {
	switch {
	case a.Mate > 0:
		return winScore - a.Mate
	case a.Mate < 0:
		return -winScore - a.Mate
	case a.Eval > search.MaxEval:
		return tablesScore - 1
	case a.Eval < -search.MaxEval:
		return 1 - tablesScore
	}
	return max(1-maxEval, min(a.Eval, maxEval-1))
}

func (dialect) Done(record *rules.Record, line []rules.Move) []string {
	if len(line) == 0 {
		return []string{"done"}
	}
	return []string{"done move=" + strings.Join(formatLine(record.Game(), record.State(), line), " ponder=")}
}
