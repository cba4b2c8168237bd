package web

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/examples/connectfour"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/live"
	"github.com/kingmaker/kingmaker/internal/web/roster"
	"github.com/kingmaker/kingmaker/internal/web/study"
	"github.com/kingmaker/kingmaker/internal/web/table"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

var bothSeats = []string{"me", "me"}

// Each game is played to its end, saved, opened again, and found to be the same.
func TestWholeGames(t *testing.T) {
	s := start(t, func(c *Config, _ *limits) { c.Catalog = append(c.Catalog, connectfour.Catalog()...) })
	for _, game := range []string{"checkers", "chess", "chinese-checkers:players=3", "yali:rules=advanced", connectfour.Catalog()[0].Rules.Name()} {
		g := s.connect(s.create(object{"game": game, "temporary": true}))
		for seat := 1; seat < len(g.state.Seats); seat++ {
			g.do("seat", object{"seat": seat, "player": "level-2"})
		}
		for g.state.Outcome == nil {
			var hint roster.Advice
			g.do("analyze", object{"bot": "greedy"}, &hint)
			g.play(hint.Move.Text)
			g.until(func() bool { return g.myTurn() || g.state.Outcome != nil })
		}
		if len(g.state.Frame.Legal) != 0 || !slices.Contains(g.state.Outcome.Places, 1) || (g.state.Frame.Text == "") == (len(g.state.Frame.Pieces) == 0) {
			t.Errorf("%s ends with %+v in %+v", game, g.state.Outcome, g.state.Frame)
		}
		g.fails(fault.GameOver, "move", object{"move": "pass"})

		var file board.File
		var created study.Created
		var view study.View
		g.do("save", nil, &file)
		equal(t, s.call("POST", "/api/studies?name="+file.Name, []byte(file.Text), &created), "")
		equal(t, s.call("POST", "/api/studies/"+created.Study, object{"type": "view", "number": 1, "node": len(g.state.Moves)}, &view), "")
		equal(t, view.Game, game)
		equal(t, len(view.Nodes), 1+len(g.state.Moves))
		for ply, n := range view.Nodes[1:] {
			equal(t, n.Text, g.state.Moves[ply].Text)
		}
		equal(t, view.Frame.Pieces, g.state.Frame.Pieces)
	}
	equal(t, s.store.Len(), 0)
	equal(t, s.warned(), nil)
}

func TestMovesAreChecked(t *testing.T) {
	s := start(t)
	ada, bo := s.pair("checkers")
	watcher := s.connect(s.join(ada.Table, object{"name": "Cy"}))
	bo.fails(fault.NotYourTurn, "move", object{"move": "11-15"})
	watcher.fails(fault.NotYourTurn, "move", object{"move": "11-15"})
	ada.fails(fault.IllegalMove, "move", object{"move": "11-18"})
	ada.fails(fault.IllegalMove, "move", object{"move": "22-18"})
	ada.fails(fault.BadRequest, "move", object{"move": "11-15", "rev": nil})
	ada.fails(fault.Stale, "move", object{"move": "11-15", "rev": 1})
	ada.do("move", object{"move": "11-15"})
	equal(t, ada.state.Frame.Ply, 1) // the state comes before the reply
	bo.fails(fault.Stale, "move", object{"move": "22-18", "rev": 0})
	bo.play("22-18")
	ada.fails(fault.Stale, "move", object{"move": "15x22", "rev": 1})
	equal(t, watcher.sync().state.Moves, []board.Played{{Text: "11-15", Number: "1."}, {Text: "22-18", Seat: 1, Number: "1..."}})
	for _, kind := range []string{"undo", "restart", "draw", "bots"} {
		watcher.fails(fault.NotAllowed, kind, nil)
	}
	watcher.fails(fault.NotAllowed, "resign", object{"seat": 0})
	watcher.fails(fault.BadRequest, "castle", nil)
	watcher.fails(fault.BadRequest, "view", object{"ply": "one"})
}

func TestUndoRedoAndPlayingOn(t *testing.T) {
	s := start(t)
	g := s.connect(s.create(object{"game": "chess", "seats": []string{"me", "first"}}))
	g.fails(fault.NothingToDo, "undo", nil)
	for _, move := range []string{"e4", "d4"} {
		g.play(move)
		g.until(g.myTurn)
	}
	line, end := g.moves(), g.state.Frame
	g.fails(fault.NothingToDo, "redo", nil)
	g.do("undo", nil)
	equal(t, g.state.Frame.Ply, 2)
	g.do("undo", nil)
	equal(t, g.state.Frame.Ply, 0)
	var frame board.Frame
	g.do("view", object{"ply": 4}, &frame)
	equal(t, frame, end)
	g.fails(fault.BadRequest, "view", object{"ply": 5})
	g.do("redo", nil)
	equal(t, g.state.Frame.Ply, 2)
	g.do("redo", nil)
	equal(t, g.state.Frame, end)

	g.do("seek", object{"ply": 1}) // the bot plays the same move again, which keeps the rest
	g.until(g.myTurn)
	equal(t, g.moves(), line)
	g.play("Nf3")
	g.until(g.myTurn)
	equal(t, g.moves()[:3], []string{"e4", line[1], "Nf3"})

	g.do("resign", object{"seat": 0})
	equal(t, *g.state.Outcome, table.Outcome{Reason: "resignation", Scores: []float32{0, 1}, Places: []int{2, 1}})
	var file board.File
	if g.do("save", nil, &file); !strings.Contains(file.Text, `[Result "0-1"]`) || !strings.HasSuffix(file.Name, ".pgn") {
		t.Errorf("saved %+v", file)
	}
	g.do("undo", nil)
	equal(t, []any{g.state.Outcome, g.state.Frame.Ply}, []any{nil, 4})
}

// YALi's turns do not alternate: Gold needs two steps to answer Silver's jump.
func TestUndoGoesByTheMover(t *testing.T) {
	s := start(t)
	g := s.connect(s.create(object{"game": "yali", "seats": []string{"me", "first"}, "moves": []string{"c1-a3", "a11-a10", "a10-a9", "a9-a8"}}))
	g.do("undo", nil)
	equal(t, g.state.Frame.Ply, 0)
	g.do("redo", nil)
	equal(t, g.state.Frame.Ply, 4)
}

func TestNewTablesAreChecked(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		setup object
		want  fault.Code
	}{
		{object{"game": "go"}, fault.UnknownGame},
		{object{"seats": []string{"me"}}, fault.BadRequest},
		{object{"seats": []string{"me", "open"}}, fault.NotAllowed},
		{object{"seats": []string{"me", ""}}, fault.UnknownBot},
		{object{"seats": []string{"me", "uci:cmd=true"}}, fault.UnknownBot},
		{object{"seats": []string{"me", "search:model=runs/checkers"}}, fault.UnknownBot},
		{object{"seats": []string{"me", "run-search:../checkers"}}, fault.UnknownBot},
		{object{"position": "B:W33:B1"}, fault.BadPosition},
		{object{"position": "B:W32:B1", "first": 1}, fault.BadRequest},
		{object{"first": 2}, fault.BadRequest},
		{object{"moves": []string{"11-15", "11-15"}}, fault.IllegalMove},
		{object{"moves": make([]string, table.MaxPlies+1)}, fault.TooLarge},
		{object{"ply": 1}, fault.BadRequest},
		{object{"pace": -1}, fault.BadRequest},
		{object{"room": object{"name": "Sunday"}}, fault.BadName},
		{object{"name": "Ada", "room": object{"name": " \u200b\n"}}, fault.BadName},
		{object{"name": strings.Repeat("é", table.MaxName+1)}, fault.BadName},
		{object{"name": "Ada", "room": object{"name": "Sunday"}, "temporary": true}, fault.NotAllowed},
		{object{"name": "Ada", "room": object{"name": "Sunday", "password": strings.Repeat("x", maxPassword+1)}}, fault.TooLarge},
		{object{"position": strings.Repeat("x", maxBody)}, fault.TooLarge},
	} {
		if got := s.call("POST", "/api/tables", c.setup, nil); got != c.want {
			t.Errorf("%.100v gave %q, want %s", c.setup, got, c.want)
		}
	}
	equal(t, s.store.Len(), 0)
	g := s.connect(s.create(object{"first": 1, "seats": bothSeats, "moves": []string{"22-18", "11-15"}, "ply": 1}))
	equal(t, []int{g.state.Moves[0].Seat, len(g.state.Moves), g.state.Frame.Ply}, []int{1, 2, 1})
}

func TestBotsAnswerDrawsSensibly(t *testing.T) {
	s := start(t)
	for position, accepts := range map[string]bool{
		"":                                 false, // too early
		"4k3/8/8/8/8/8/8/QQ2K3 w - - 0 1":  true,
		"qq2k3/8/8/8/8/8/8/4K3 w - - 0 1":  false,
		"4k3/8/8/8/8/8/8/QQ2K3 b - - 0 1":  true, // on the bot's own turn
		"qq2k3/8/8/8/8/8/8/4K3 b - - 0 11": false,
	} {
		g := s.connect(s.create(object{"game": "chess", "position": position, "pace": 5000}))
		g.do("bots", object{"paused": true})
		g.do("draw", nil)
		g.until(func() bool { return g.state.Outcome != nil || g.declined != nil })
		if agreed := g.state.Outcome != nil && g.state.Outcome.Reason == "agreement"; agreed != accepts || g.state.Offer != nil {
			t.Errorf("in %q: outcome %+v, offer %+v", position, g.state.Outcome, g.state.Offer)
		}
	}
}

func TestAnalysis(t *testing.T) {
	s := start(t, func(c *Config, _ *limits) { c.Think = forever })
	g := s.connect(s.create(object{"game": "chess", "seats": bothSeats, "moves": []string{"f3", "e5", "g4", "Qh4"}}))
	var a roster.Advice
	g.do("analyze", object{"ply": 3}, &a)
	if a.Move.Text != "Qh4#" || a.Mate != 1 || a.Scores[1] < 0.99 || a.Scores[0] > 0.01 {
		t.Errorf("missed the fool's mate: %+v", a)
	}
	a = roster.Advice{}
	g.do("analyze", nil, &a)
	equal(t, a, roster.Advice{Ply: 4, Scores: []float32{0, 1}})
	g.fails(fault.NoModel, "policy", object{"bot": "greedy"})
	g.fails(fault.UnknownBot, "analyze", object{"bot": "uci:cmd=true"})

	g = s.connect(s.create(object{"seats": bothSeats}))
	var p roster.Preferences
	g.do("policy", nil, &p)
	sum := 0.0
	for _, m := range g.state.Frame.Legal {
		sum += p.Preferences[m.Text]
	}
	if g.do("analyze", object{"bot": "policy"}, &a); math.Abs(sum-1) > 1e-6 || p.Preferences[a.Move.Text] < 1.0/7 {
		t.Errorf("the policy plays %s, and prefers %v", a.Move.Text, p.Preferences)
	}
}

type botFunc func(context.Context, *rules.Record) (bots.Choice, error)

func (f botFunc) Move(ctx context.Context, r *rules.Record) (bots.Choice, error) { return f(ctx, r) }
func (botFunc) Close() error                                                     { return nil }

// withClassic replaces the classic bot of checkers, and leaves one worker.
func withClassic(bot botFunc) func(*Config, *limits) {
	return func(c *Config, _ *limits) {
		c.Workers, c.Think = 1, forever
		c.Catalog[0].Classic = func(*games.Options) bots.Factory { return func(uint64) (bots.Bot, error) { return bot, nil } }
	}
}

func TestThinkingBlocksNobody(t *testing.T) {
	began, stopped := make(chan bool, 8), make(chan bool, 8)
	s := start(t, withClassic(func(ctx context.Context, record *rules.Record) (bots.Choice, error) {
		began <- true
		<-ctx.Done()
		stopped <- true
		return bots.Choice{Move: record.Legal()[0]}, ctx.Err()
	}))
	g := s.connect(s.create(object{"seats": []string{"me", "classic"}}))
	g.play("11-15")
	<-began
	queued := s.connect(s.create(object{"seats": []string{"classic", "me"}}))
	ada, bo := s.pair("checkers")
	ada.play("9-13")
	bo.play("22-18")
	equal(t, []any{g.sync().state.Thinking, queued.sync().state.Thinking, len(began)}, []any{true, true, 0})

	g.do("undo", nil) // stops the bot, whose move must not land
	<-stopped
	<-began
	equal(t, []any{g.sync().state.Thinking, g.state.Frame.Ply}, []any{false, 0})

	must(t, g.send("analyze", object{"bot": "classic"}))
	must(t, g.send("analyze", object{"bot": "first"}))
	older, err := g.await()
	must(t, err)
	equal(t, []any{older.ID, older.Error.Code}, []any{g.serial - 1, fault.Cancelled})
	must(t, queued.conn.CloseNow()) // with nobody watching, its bot gives up the worker
	newer, err := g.await()
	must(t, err)
	equal(t, []any{newer.ID, newer.Type}, []any{g.serial, "reply"})
}

func TestAFailingBotCanBeReplaced(t *testing.T) {
	for _, bot := range []botFunc{
		func(context.Context, *rules.Record) (bots.Choice, error) { return bots.Choice{}, errors.New("secret") },
		func(context.Context, *rules.Record) (bots.Choice, error) { return bots.Choice{}, nil },
		func(context.Context, *rules.Record) (bots.Choice, error) { panic("secret") },
	} {
		s := start(t, withClassic(bot))
		g := s.connect(s.create(object{"seats": []string{"classic", "me"}}))
		g.until(func() bool { return g.state.Trouble != nil })
		if g.state.Trouble.Code != fault.BotFailed || strings.Contains(g.state.Trouble.Detail, "secret") || len(s.warned()) != 1 {
			t.Errorf("trouble %v, warnings %q", g.state.Trouble, s.warned())
		}
		g.do("seat", object{"seat": 0, "player": "random"})
		g.until(g.myTurn)
	}
}

func TestBotsAloneStopAtTheCapAndCanBeStepped(t *testing.T) {
	s := start(t, func(c *Config, _ *limits) { c.Catalog[0].MoveCap = 6 })
	g := s.connect(s.create(object{"seats": []string{"first", "first"}}))
	g.until(func() bool { return g.state.Outcome != nil })
	equal(t, []any{g.state.Outcome.Reason, g.state.Frame.Ply}, []any{"move-cap", 6})
	g.do("undo", nil)
	equal(t, []any{g.state.Paused, g.state.Thinking, g.state.Frame.Ply}, []any{true, false, 5})
	g.do("seat", object{"seat": 0, "player": "me"})
	g.do("bots", object{"paused": false})
	for range 8 { // people are never cut short
		g.until(g.myTurn)
		g.play(g.state.Frame.Legal[0].Text)
	}
}

func TestOwnRuns(t *testing.T) {
	dir := filepath.Join(t.TempDir(), `my runs, mostly`)
	save := func(game string, kind nn.Kind, path string) {
		d, err := catalog().Find(game)
		must(t, err)
		net, err := nn.New(kind, d.Rules, d.Encoder, []int{32}, 1)
		must(t, err)
		must(t, net.Save(filepath.Join(dir, path)))
	}
	const six = "chinese-checkers:players=6"
	save(six, nn.ValueKind, "star/value.safetensors")
	save(six, nn.PolicyKind, "star/policy.safetensors")
	must(t, os.WriteFile(filepath.Join(dir, "broken.safetensors"), []byte("no model"), 0o666))
	s := start(t, func(c *Config, _ *limits) { c.Models = dir })
	save("chess", nn.PolicyKind, "fitted.safetensors") // while the server runs

	var listed struct{ Games []live.Game }
	_, body := s.request("GET", "/api/server", nil)
	equal(t, s.call("GET", "/api/server", nil, &listed), "")
	var runs []string
	for _, game := range listed.Games {
		for _, bot := range game.Bots {
			if bot.Kind == "run" {
				runs = append(runs, game.ID+" "+bot.ID)
			}
		}
	}
	equal(t, runs, []string{six + " run-search:star", six + " run-policy:star", "chess run-policy:fitted"})
	if warned := s.warned(); strings.Contains(string(body), "my runs") || len(warned) != 1 || !strings.Contains(warned[0], "broken.safetensors") {
		t.Errorf("a path is listed, or the warnings are wrong: %q", warned)
	}

	g := s.connect(s.create(object{"game": six, "seats": []string{"run-search:star", "run-policy:star", "me", "me", "me", "me"}}))
	g.until(g.myTurn)
	var a roster.Advice
	var p roster.Preferences
	g.do("analyze", object{"bot": "run-search:star"}, &a)
	g.do("policy", object{"bot": "run-search:star"}, &p)
	equal(t, []int{len(a.Scores), len(p.Preferences)}, []int{6, len(g.state.Frame.Legal)})
	equal(t, s.call("POST", "/api/tables", object{"game": "checkers", "seats": []string{"me", "run-policy:fitted"}}, nil), fault.UnknownBot)
}

func TestEveryHandWrittenBotIsOffered(t *testing.T) {
	s := start(t, func(c *Config, _ *limits) {
		c.Catalog[0].Bots = map[string]func(*games.Options) bots.Factory{"cautious": c.Catalog[0].Classic}
	})
	var listed live.Description
	equal(t, s.call("GET", "/api/server", nil, &listed), "")
	i := slices.IndexFunc(listed.Games[0].Bots, func(b *roster.Bot) bool { return b.ID == "cautious" })
	equal(t, listed.Games[0].Bots[i], &roster.Bot{ID: "cautious", Kind: "classic", Name: "cautious", Evaluates: true})
	g := s.connect(s.create(object{"seats": []string{"cautious", "me"}}))
	g.until(g.myTurn)
}
