package distill

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/graded"
	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
)

func TestSamplesDoNotDependOnWorkers(t *testing.T) {
	for _, game := range []string{"checkers", "chinese-checkers:players=3", "yali"} {
		d := gametest.Must(builtin.Catalog().Find(game))
		g := gametest.Must(NewGrader(Job{
			Game: d, Policy: gametest.Must(d.Model(nn.PolicyKind, "")), Value: gametest.Must(d.Model(nn.ValueKind, "")),
			Terms: Terms{Every: 4, Plies: 500}, OpeningPlies: 6, Seed: 1,
		}))
		grades := gametest.Must(g.Grade(t.Context(), 3, 12, 1, nil))
		together := append(gametest.Must(g.Grade(t.Context(), 3, 1, 1, nil)), gametest.Must(g.Grade(t.Context(), 4, 11, 2, nil))...)
		alone := learn.PackGraded(gametest.Must(grades.Split(d.Rules)))
		if !bytes.Equal(grades, together) || alone.Len() < 750 || alone.Len() > 1500 {
			t.Errorf("%s: three lessons gave one worker %d samples in %d bytes, and two %d bytes that may differ", game, alone.Len(), len(grades), len(together))
		}
		if err := grades.Check(d.Rules); err != nil {
			t.Errorf("%s: %v", game, err)
		}
		if grades[:len(grades)-1].Check(d.Rules) == nil {
			t.Errorf("%s: grades that are cut short pass", game)
		}
		state := d.Rules.Start()
		size := len(state.AppendPacked(nil))
		for i := range alone.Len() {
			if err := state.Unpack(alone.At(i)[:size]); err != nil {
				t.Fatal(err)
			}
			if regrets := alone.At(i)[size:][:len(state.AppendMoves(nil))]; !bytes.Contains(regrets, []byte{0}) || len(regrets) < 2 {
				t.Fatalf("%s: %s has the regrets %v", game, d.Rules.FormatPosition(state), regrets)
			}
		}
	}
}

func TestABlunderHasAHighRegret(t *testing.T) {
	d := gametest.Must(builtin.Catalog().Find("checkers"))
	net := gametest.Must(d.Model(nn.ValueKind, ""))
	newTeacher, temperature := teachers(d.Rules, gametest.Must(nn.NewValue(net, d.Rules, d.EncoderOf(net))), 0)
	// 14-18 gives a man away to 23x14.
	w := worker{record: d.NewRecord(gametest.Must(d.Rules.ParsePosition("B:W23,27,30,32:B1,3,4,14"))), temperature: temperature}
	w.scores = newTeacher().appendScores(nil, w.record, seed.Rand(1))
	regrets := w.regrets()
	for i, m := range w.record.Legal() {
		move := d.Rules.FormatMove(w.record.State(), m)
		if worst := regrets[i] == slices.Max(regrets); worst != (move == "14-18") || worst && regrets[i] < 4*graded.RegretSteps {
			t.Errorf("%s has the regret %d", move, regrets[i])
		}
	}
}

func TestADeeperTeacherSeesFurther(t *testing.T) {
	d := gametest.Must(builtin.Catalog().Find("chess"))
	net := gametest.Must(d.Model(nn.ValueKind, ""))
	value := gametest.Must(nn.NewValue(net, d.Rules, d.EncoderOf(net)))
	// White mates in two, beginning with a quiet move of the king.
	record := d.NewRecord(gametest.Must(d.Rules.ParsePosition("k7/8/2K5/8/8/8/8/7R w - - 0 1")))
	for extraDepth, seesMate := range map[int]bool{0: false, 2: true} {
		newTeacher, _ := teachers(d.Rules, value, extraDepth)
		if best := slices.Max(newTeacher().appendScores(nil, record, seed.Rand(1))); search.Decisive(best) != seesMate {
			t.Errorf("with %d more plies the best move scores %d", extraDepth, best)
		}
	}
}

func TestEveryGenerationHasALesson(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		perGame, first, games := rapid.Float64Range(0.01, 3000).Draw(t, "plies"), rapid.Int64Range(0, 1e9).Draw(t, "first"), rapid.Int64Range(2, 5000).Draw(t, "games")
		terms := NewTerms(perGame, games, 0)
		if plies, want := float64(len(terms.Among(first, games))*terms.Plies), perGame*float64(games); plies < want/2 || plies > 2*want+float64(games) {
			t.Fatalf("%+v give %v plies, for %v", terms, plies, want)
		}
	})
}
