package cluster

import (
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/graded"
	"github.com/kingmaker/kingmaker/internal/run/distill"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/selfplay"
)

func workWithLessons(t *testing.T) selfplay.Work {
	work := someWork(t, "checkers", 40)
	work.Policy, work.Lessons = gametest.Must(work.Game.Model(nn.PolicyKind, "")), distill.Terms{Every: 3, Plies: 50}
	return work
}

func TestLessonsAreThoseOfOneMachineWhateverTheWorkersFloats(t *testing.T) {
	for _, arithmetic := range []string{floats(), "another"} {
		s := begin(t, Options{})
		startWorker(t, s.access, s.options.Run, "pupil", func(w *worker) { w.floats = arithmetic })
		playAsOneMachine(t, s.Coordinator, workWithLessons(t))
	}
}

func TestWrongGradesFailTheChecks(t *testing.T) {
	work, r := workWithLessons(t), &round{ctx: t.Context()}
	if err := r.prepare(work); err != nil {
		t.Fatal(err)
	}
	games := span{work.First, 6}
	played := gametest.Must(transcribe(t.Context(), forSpan(r.local, games)))
	check := func(grades graded.Positions) error {
		res := result{span: games, Graded: true, GradeBytes: len(grades)}
		made, err := r.unpack(res, append(played[:len(played):len(played)], grades...))
		if err != nil {
			return err
		}
		return r.audit(res, made)
	}
	right := gametest.Must(r.grader.Grade(t.Context(), games.First, games.Games, 1, nil))
	if err := check(right); err != nil {
		t.Error(err)
	}
	wantError(t, check(right[:len(right)-1]), "in the middle of a position")
	wantError(t, check(r.grader.Lesson(0)), "finds other grades")
	wantError(t, check(nil), "finds other grades")
}
