package web

import (
	"os"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/study"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

// testdata/v2 was made by the second release, and is never to be made again. Its folder games is
// that of a server with some tables, a room on clocks that has played two games, and a study.
func startVersionTwo(t *testing.T) *site {
	return start(t, func(c *Config, _ *limits) { must(t, os.CopyFS(c.Dir, os.DirFS("testdata/v2/games"))) })
}

func TestARoomOfVersionTwoKeepsItsClocksAndEarlierGames(t *testing.T) {
	s := startVersionTwo(t)
	const token = "F5F6RSK7FAOUFR66655LSMP4YU"
	ada := s.connect(ticket{Table: "5igkh2dw6uiwwylj", Token: token})
	equal(t, []any{ada.moves(), ada.state.Outcome.Reason}, []any{[]string{"e4", "c5"}, "resignation"})
	equal(t, ada.state.Players, []table.Player{{Member: 2, Name: "Bo"}, {Member: 1, Name: "Ada"}})
	equal(t, *ada.state.Clock, table.ClockState{TimeControl: table.TimeControl{Base: 3600000, Increment: 3000}, Left: []int64{3602841, 3602848}})
	equal(t, ada.state.Earlier, []string{"bc078f8f30f0d617"})

	first := s.connect(ticket{Table: ada.state.Earlier[0], Token: token})
	equal(t, []any{first.moves(), first.state.Outcome.Reason}, []any{[]string{"f3", "e5", "g4", "Qh4#"}, "checkmate"})
	equal(t, s.warned(), nil)
}

func TestAStudyOfVersionTwoKeepsItsEditsAndItsReview(t *testing.T) {
	s := startVersionTwo(t)
	const path = "/api/studies/pgax66ox4cetmifrbo4m"
	var view study.View
	equal(t, s.call("POST", path, object{"type": "view", "number": 1}, &view), "")
	if view.Review == nil {
		t.Fatal("the review is lost")
	}
	equal(t, s.call("POST", path, object{"type": "annotate", "number": 1, "rev": view.Rev}, &view), "")

	var file board.File
	equal(t, s.call("POST", path, object{"type": "save"}, &file), "")
	text := strings.Join(strings.Fields(file.Text), " ")
	for _, want := range []string{`[Event "Club night"]`, "10-15? {[%eval -0.12] Mistake: 12-16 was better (+0.14).}", "1. 9-13 (1. 11-16 24-20 {The Bristol.}) *"} {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %s:\n%s", file.Name, want, file.Text)
		}
	}
	equal(t, s.warned(), nil)
}
