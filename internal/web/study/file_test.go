package study_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/study"
)

func TestOnlyAChangedGameIsRewritten(t *testing.T) {
	const (
		first  = "Games of the club\n\n[Event \"One\"]\n1.11-15   23-19 ; odd spacing\n1-0"
		second = "\n\nFrom the newsletter\n{An old favourite}\n[Event \"Two\"]\n[Opening \"Edinburgh\"]\n1. 9-13 0-1"
		third  = "\n[Event \"Three\"]\n1. 10-14 *\n\nThe end.\n"
	)
	d := open(t, "club.pdn", strings.ReplaceAll(first+second+third, "\n", "\r\n"))
	equal(t, d.save(), first+second+third)
	d.do(study.Request{Type: "view", Number: 2})
	d.play("12-16")
	d.restart()
	middle, begins := strings.CutPrefix(d.save(), first)
	middle, ends := strings.CutSuffix(middle, third)
	equal(t, begins && ends, true)
	for _, part := range []string{"From the newsletter", "An old favourite", `[Opening "Edinburgh"]`, `[Result "0-1"]`, "1. 9-13 (1. 12-16)"} {
		if strings.Count(middle, part) != 1 {
			t.Errorf("%q is not once in\n%s", part, middle)
		}
	}
	equal(t, open(t, "again.pdn", d.save()).view.Count, 3)

	ask[struct{}](d, study.Request{Type: "delete"})
	equal(t, len(d.storage.documents), 0)
	equal(t, codeOf(d.try(study.Request{Type: "view"})), fault.NotFound)
}

func TestSearchingTenThousandGames(t *testing.T) {
	var text strings.Builder
	for i := range 10_000 {
		white, result := []string{"Réti, R", "Lasker, E", "?", "Marshall, F"}[i%4], []string{"1-0", "½-½"}[i%8/4]
		fmt.Fprintf(&text, "[Event \"Open %d\"]\n[Date \"1924.??.??\"]\n[White %q]\n[Black \"Capablanca\"]\n\n1. e4 e5 %s\n\n", i%100, white, result)
	}
	d := open(t, "many.pgn", text.String())
	for _, c := range []struct {
		filter       study.Filter
		total, first int
	}{
		{study.Filter{}, 10_000, 1},
		{study.Filter{Skip: 9_999}, 10_000, 10_000},
		{study.Filter{Query: "capa RETI 1924"}, 2500, 1},
		{study.Filter{Query: "lasker", Result: "1/2-1/2"}, 1250, 6},
		{study.Filter{Query: "open 77"}, 100, 78},
	} {
		list := ask[study.List](d, study.Request{Type: "list", Filter: c.filter})
		equal(t, fmt.Sprint(list.Total, list.Games[0].Number, list.Results), fmt.Sprint(c.total, c.first, []string{"1/2-1/2", "1-0"}))
	}
	d.do(study.Request{Type: "view", Number: 9_999})
	equal(t, fmt.Sprintf("%q %s", d.view.Players, d.view.Date), `["" "Capablanca"] 1924`)
	d.do(study.Request{Type: "tags", Tags: []study.Tag{{"White", "Tartakower"}}})
	equal(t, ask[study.List](d, study.Request{Type: "list", Filter: study.Filter{Query: "tarta"}}).Total, 1)
}

func TestFilesThatAreRefused(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(bytes.Repeat([]byte{' '}, study.MaxFile+1))
	_ = w.Close()
	const latin = "[Black \"Ren\xe9\"]\n1. 11-15 *"
	d := newDesk(t)
	for _, c := range []struct {
		text, game, encoding string
		want                 fault.Code
	}{
		{"", "", "", fault.BadFile},
		{"Dear diary,\n1. buy milk\n", "", "", fault.BadFile},
		{"\x89PNG\r\n\x1a\n\x00\x00", "", "", fault.BadFile},
		{"1. e4 *", "checkers", "", fault.BadFile},
		{"1. e4 *", "go", "", fault.UnknownGame},
		{"1. c3-d4 *", "", "", fault.WhichGame},
		{latin, "", "", fault.WhichEncoding},
		{latin, "", "klingon", fault.BadFile},
		{packed.String(), "", "", fault.TooLarge},
		{strings.Repeat("1. 9-13 *\n", study.MaxGames+1), "checkers", "", fault.TooLarge},
	} {
		if got := codeOf(d.Create(study.Upload{Game: c.game, Encoding: c.encoding, Content: strings.NewReader(c.text)})); got != c.want {
			t.Errorf("%.30q: got %q, want %q", c.text, got, c.want)
		}
	}
	equal(t, len(d.storage.documents), 0)

	created, _ := d.Create(study.Upload{Encoding: "windows-1252", Content: strings.NewReader(latin)})
	d.id = created.Study
	equal(t, d.save(), "[Black \"René\"]\n1. 11-15 *")
}

func TestTheStoredForm(t *testing.T) {
	const id = "abcdefghij0123456789"
	d := newDesk(t)
	d.id = id
	d.storage.documents[id] = []byte(`{"version":1,"game":"chess","name":"a.pgn.gz","text":"1. e4 *\n\n1. d4 *"}`)
	d.storage.documents[id+"2"] = []byte(`{"text":"1. c4 *\n\n"}`)
	equal(t, ask[board.File](d, study.Request{Type: "save"}), board.File{Name: "a.pgn", Text: "1. e4 *\n\n1. c4 *\n\n"})

	for _, damaged := range []string{`{"version":2}`, `{"vers`} {
		d.storage.documents[id] = []byte(damaged)
		d.restart()
		equal(t, codeOf(d.try(study.Request{Type: "save"})), fault.StorageFailed)
	}
	equal(t, len(d.warnings), 2)
}

// Any text that opens is saved as it came, and keeps its games when one is changed.
func FuzzFile(f *testing.F) {
	f.Add(annotated + annotated)
	f.Add("prose\n{a} 1. e4 (1. d4) *\n1. c4 {b")
	f.Fuzz(func(t *testing.T, text string) {
		d := newDesk(t)
		created, err := d.Create(study.Upload{Game: "chess", Content: strings.NewReader(text)})
		if err != nil || strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' }) {
			return
		}
		d.id = created.Study
		equal(t, d.save(), text)
		d.do(study.Request{Type: "view", Number: 1})
		if _, err := d.try(study.Request{Type: "note", Note: &study.Note{Comment: "mine"}}); err == nil {
			created, _ = d.Create(study.Upload{Game: "chess", Content: strings.NewReader(d.save())})
			d.id = created.Study
			equal(t, ask[study.View](d, study.Request{Type: "view", Number: 1}).Count, d.view.Count)
		}
	})
}
