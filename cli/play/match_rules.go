package play

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/stats"
)

// ruleFlags are those of a match that say when a game, or the match, ends early.
type ruleFlags struct {
	tc, resign, draw, sprt string
	margin                 time.Duration
	tables                 bool
}

func (f *ruleFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.tc, "tc", "", "play on clocks, with this time `control` in seconds: 10+0.1, or 40/60 for 40 moves in 60; tc= in a spec gives one bot another")
	flags.DurationVar(&f.margin, "time-margin", 0, "how far a move may overrun the clock before it loses on time, such as 50ms")
	flags.StringVar(&f.resign, "resign", "", "a `rule` such as movecount=3,score=600: a bot loses when its own score is this bad for so many moves; add twosided=true to have its opponent agree")
	flags.StringVar(&f.draw, "draw", "", "a `rule` such as movenumber=40,movecount=8,score=10: a game of that length is drawn when both scores stay this level for so many moves")
	flags.BoolVar(&f.tables, "tables", false, "end a game as soon as the endgame tables know its result")
	flags.StringVar(&f.sprt, "sprt", "", "stop when it is known which of two leads in normalised Elo, `low,high`, is nearer the truth; low,high,alpha,beta also sets the chances of error, which default to 0.05")
	console.Suggest(cmd, "tc", "10+0.1", "60+0.6", "40/60")
	console.Suggest(cmd, "resign", "movecount=3,score=600")
	console.Suggest(cmd, "draw", "movenumber=40,movecount=8,score=10")
	console.Suggest(cmd, "sprt")
}

// apply reads what needs no game.
func (f *ruleFlags) apply(t *arena.Tournament, bots int) (err error) {
	if t.Clock, err = clock.Parse(f.tc); f.tc != "" && err != nil {
		return console.Usagef("--tc is %q: %w", f.tc, err)
	}
	if f.margin < 0 || f.margin > time.Hour {
		return console.Usagef("--time-margin is %s, and must be from 0 to 1h", f.margin)
	}
	t.TimeMargin, err = f.margin, nil
	a := &t.Adjudication
	if f.resign != "" {
		numbers := map[string]*int{"movecount": &a.ResignMoves, "score": &a.ResignScore}
		if !parseRule(f.resign, numbers, &a.TwoSided) || a.ResignMoves == 0 || a.ResignScore == 0 {
			return console.Usagef("--resign is %q, and must be like movecount=3,score=600, with numbers above 0 and perhaps twosided=true", f.resign)
		}
	}
	if f.draw != "" {
		numbers := map[string]*int{"movenumber": &a.DrawAfter, "movecount": &a.DrawMoves, "score": &a.DrawScore}
		if !parseRule(f.draw, numbers, nil) || a.DrawMoves == 0 {
			return console.Usagef("--draw is %q, and must be like movenumber=40,movecount=8,score=10, with a movecount above 0", f.draw)
		}
	}
	if f.sprt != "" {
		t.SPRT, err = parseSPRT(f.sprt, bots)
	}
	return err
}

// applyToGame does the rest, once the tournament has its game and players.
func (f *ruleFlags) applyToGame(cmd *cobra.Command, t *arena.Tournament) (err error) {
	switch name := t.Game.Rules.Name(); {
	case len(t.Game.Rules.Seats()) > 2 && (f.resign != "" || f.draw != ""):
		return console.Usagef("--resign and --draw are for two seats, and %s has more", name)
	case f.tables && t.Game.Endgames == nil:
		return console.Usagef("--tables needs endgame tables, and %s has none", name)
	case f.tables:
		t.Adjudication.Tables, err = t.Game.Tables(cmd.Context(), t.Workers)
	}
	return err
}

// parseRule reads key=value pairs, which commas or spaces divide. It wants every one of numbers, and
// allows twosided unless that is nil.
func parseRule(text string, numbers map[string]*int, twoSided *bool) (ok bool) {
	_, values, err := spec.Parse("rule:" + strings.Join(strings.Fields(strings.ReplaceAll(text, ",", " ")), ","))
	if text, given := values["twosided"]; given && twoSided != nil {
		*twoSided, err = strconv.ParseBool(text)
		delete(values, "twosided")
	}
	if err != nil || !slices.Equal(slices.Sorted(maps.Keys(values)), slices.Sorted(maps.Keys(numbers))) {
		return false
	}
	for key, number := range numbers {
		*number, err = strconv.Atoi(values[key])
		if err != nil || *number < 0 {
			return false
		}
	}
	return true
}

func parseSPRT(text string, bots int) (*stats.SPRT, error) {
	if bots > 2 {
		return nil, console.Usagef("--sprt compares two bots, not %d", bots)
	}
	test, words := new(stats.SPRT), strings.Split(text, ",")
	ok := len(words) == 2 || len(words) == 4
	for i, field := range []*float64{&test.Elo0, &test.Elo1, &test.Alpha, &test.Beta}[:min(len(words), 4)] {
		value, err := strconv.ParseFloat(strings.TrimSpace(words[i]), 64)
		*field, ok = value, ok && err == nil && (i < 2 || value != 0)
	}
	if !ok {
		return nil, console.Usagef("--sprt is %q, and must be two numbers, such as 0,10, or those and two chances of error, such as 0,10,0.05,0.1", text)
	}
	if err := test.Check(); err != nil {
		return nil, console.Usagef("--sprt is %q, but %w", text, err)
	}
	return test, nil
}
