package study_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/study"
)

func TestUndoOutlastsMemory(t *testing.T) {
	d := open(t, "club.pgn", annotated)
	d.goTo("e4")
	d.do(study.Request{Type: "remove"})
	removed := d.save()
	for range 100 {
		gametest.Must(d.Create(study.Upload{Game: "chess", Content: strings.NewReader("1. e4 *")}))
	}
	d.do(study.Request{Type: "undo"})
	equal(t, d.save(), annotated)
	d.restart()
	d.do(study.Request{Type: "redo"})
	equal(t, d.save(), removed)
}

func TestUndoIsBounded(t *testing.T) {
	for _, c := range []struct{ comment, edits, undos int }{{0, 210, 200}, {100_000, 14, 10}} {
		d := open(t, "long.pgn", "1. e4 {"+strings.Repeat("word ", c.comment/5)+"} *")
		for i := range c.edits {
			d.do(study.Request{Type: "note", Note: &study.Note{Comment: fmt.Sprint(i)}})
		}
		for range c.undos {
			d.do(study.Request{Type: "undo"})
		}
		equal(t, d.view.Undo, false)
	}
}

func TestUndoTakesBackNothingUnseen(t *testing.T) {
	d := open(t, "club.pgn", annotated)
	d.play("d4")
	seen := d.view.Rev
	d.play("d5")
	equal(t, codeOf(d.try(study.Request{Type: "undo", Number: 1, Rev: seen})), fault.Stale)
}

func TestAnAddedGameCanBeRemoved(t *testing.T) {
	const file = "1. 11-15 *\n\n1. 9-13 *\n\n"
	d := open(t, "open.pdn", file)
	equal(t, codeOf(d.try(study.Request{Type: "remove-game"})), fault.NotAllowed)
	add := func(position string) { d.do(study.Request{Type: "start", Setup: study.Setup{Position: position}}) }
	add("W:B1:W30")
	add("W:B2:W31")
	d.do(study.Request{Type: "view", Number: 3})
	d.do(study.Request{Type: "remove-game"})
	add("W:B3:W32")
	for range 2 {
		d.do(study.Request{Type: "view", Number: 3})
		equal(t, fmt.Sprintln(d.view.Number, d.view.Count, d.view.Added, d.view.Frame.Position), "3 4 true W:W31:B2\n")
		d.restart()
	}
	for number := 4; number > 2; number-- {
		d.do(study.Request{Type: "view", Number: number})
		d.do(study.Request{Type: "remove-game"})
	}
	d.restart()
	equal(t, d.save(), file)
}

func TestAnEditAfterTheStorageWasClearedKeepsTheStudy(t *testing.T) {
	d := open(t, "open.pdn", "1. 11-15 *\n\n1. 9-13 *\n\n")
	d.play("10-14")
	clear(d.storage.documents)
	d.do(study.Request{Type: "view", Number: 2})
	d.play("12-16")
	want := d.save()
	d.restart()
	equal(t, d.save(), want)
}

// unlisted is a storage that cannot list its keys.
type unlisted struct{ *memory }

func (unlisted) Keys(string) ([]string, error) { return nil, errors.New("the connection is lost") }

func TestAStudyIsNeverShownWithoutItsChanges(t *testing.T) {
	d := open(t, "open.pdn", "1. 11-15 *\n\n")
	d.play("10-14")
	want := d.save()
	d.Storage = unlisted{d.storage}
	d.restart()
	for _, request := range []string{"save", "delete"} {
		equal(t, codeOf(d.try(study.Request{Type: request})), fault.StorageFailed)
	}
	d.Storage = d.storage
	equal(t, d.save(), want)
}

func TestAStudyOfAnotherGameIsNamedAsThat(t *testing.T) {
	d := open(t, "club.pgn", annotated)
	d.Catalog = d.Catalog[:1]
	d.restart()
	equal(t, codeOf(d.try(study.Request{Type: "save"})), fault.UnknownGame)
	equal(t, len(d.warnings), 0)
}

func TestAChangedGameSpellsItsResultAsTheFileDoes(t *testing.T) {
	for _, c := range []struct{ gameType, first, second string }{{"20", "0-1", "1/2-1/2"}, {"20", "0-2", "1-1"}, {"21", "2-0", "1-1"}} {
		const game = "[GameType %q]\n[Result %q]\n\n*\n\n"
		d := open(t, "open.pdn", fmt.Sprintf(game+game, c.gameType, c.first, c.gameType, c.second))
		for number, result := range []string{c.first, c.second} {
			d.do(study.Request{Type: "view", Number: number + 1})
			d.do(study.Request{Type: "note", Note: &study.Note{Comment: "Mine."}})
			equal(t, strings.Count(d.save(), fmt.Sprintf("[Result %q]", result)), 1)
		}
	}
}

func TestCommandsAreShown(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"lichess.pgn", "1. e4 { [%eval 0.3,20] [%clk 0:04:58] } { [%csl Gd4,Rz9][%cal Bg1f3, Ye2e2,Xa1a2] } *", "{0:04:58 0.3 [{[d4] green} {[g1 f3] blue}]}"},
		{"lidraughts.pdn", `[GameType "20"] 1. 32-28 {[%csl R05][%cal G0712,Y1201,G1122]} *`, "{  [{[5] red} {[7 12] green} {[12 1] yellow} {[11 22] green}]}"},
	} {
		equal(t, fmt.Sprint(open(t, c.name, c.text).view.Nodes[1].Commands), c.want)
	}
}

// stalling is a storage that takes its time over one study.
type stalling struct {
	*memory
	id           string
	begun, ended chan struct{}
}

func (s stalling) Get(key string) ([]byte, error) {
	if key == s.id {
		close(s.begun)
		<-s.ended
	}
	return s.memory.Get(key)
}

func TestASlowStudyHoldsUpNoOther(t *testing.T) {
	d := open(t, "club.pgn", annotated)
	slow := gametest.Must(d.Create(study.Upload{Game: "chess", Content: strings.NewReader("1. e4 *")})).Study
	storage := stalling{d.storage, slow, make(chan struct{}), make(chan struct{})}
	d.Storage = storage
	d.restart()
	var reading sync.WaitGroup
	reading.Go(func() { gametest.Must(d.Do(t.Context(), slow, study.Request{Type: "save"})) })
	<-storage.begun
	equal(t, d.save(), annotated)
	close(storage.ended)
	reading.Wait()
}
