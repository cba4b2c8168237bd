package distill

import (
	"bytes"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
)

func TestSamplesDoNotDependOnWorkers(t *testing.T) {
	for _, game := range []string{"checkers", "chinese-checkers:players=3", "yali"} {
		d := fixture.Game(t, game)
		job := Job{
			Game: d, Policy: gametest.Must(d.Model(nn.PolicyKind, "")), Value: gametest.Must(d.Model(nn.ValueKind, "")),
			Plies: chunkPlies + 300, OpeningPlies: 6, Seed: 1, Workers: 1,
		}
		alone := gametest.Must(job.Samples(t.Context()))
		job.Workers = 2
		if together := gametest.Must(job.Samples(t.Context())); !bytes.Equal(alone.Data, together.Data) || alone.Len() < job.Plies/2 {
			t.Errorf("%s: one worker made %d samples, and two %d that may differ", game, alone.Len(), together.Len())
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
	d := fixture.Game(t, "checkers")
	net := gametest.Must(d.Model(nn.ValueKind, ""))
	newTeacher, temperature := teachers(d.Rules, gametest.Must(nn.NewValue(net, d.Rules, d.EncoderOf(net))), 0)
	// 14-18 gives a man away to 23x14.
	a := actor{record: d.NewRecord(gametest.Must(d.Rules.ParsePosition("B:W23,27,30,32:B1,3,4,14"))), temperature: temperature}
	a.scores = newTeacher().appendScores(nil, a.record, seed.Rand(1))
	regrets := a.sample()[len(a.record.State().AppendPacked(nil)):]
	for i, m := range a.record.Legal() {
		move := d.Rules.FormatMove(a.record.State(), m)
		if worst := regrets[i] == slices.Max(regrets); worst != (move == "14-18") || worst && regrets[i] < 4*learn.RegretSteps {
			t.Errorf("%s has the regret %d", move, regrets[i])
		}
	}
}

func TestADeeperTeacherSeesFurther(t *testing.T) {
	d := fixture.Game(t, "chess")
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
