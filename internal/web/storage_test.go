package web

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

func TestIdleTablesLeaveMemoryAndResume(t *testing.T) {
	s := start(t)
	ada, bo := s.pair("yali")
	embedded, watched := s.create(object{"temporary": true}), s.connect(s.create(object{}))
	ada.play("c1-a3")
	ada.do("undo", nil)
	must(t, ada.conn.CloseNow())
	must(t, bo.conn.CloseNow())
	eventually(t, func() bool { return s.sockets.Load() == 1 })
	s.sweep(time.Now())
	equal(t, []int{s.hub.Len(), len(s.rooms())}, []int{3, 1})
	s.sweep(time.Now().Add(2 * s.limits.idle))
	equal(t, []int{s.hub.Len(), len(s.rooms())}, []int{1, 0})

	s.dial(embedded).fails(fault.NotFound, "hello", object{"token": embedded.Token})
	s.connect(bo.ticket)
	again := s.connect(ada.ticket)
	equal(t, again.state, ada.state)
	equal(t, len(s.rooms()), 1)

	forgotten := s.create(object{})
	s.sweep(time.Now().Add(2 * s.limits.expiry))
	equal(t, []bool{s.store.Has(forgotten.Table), s.store.Has(watched.Table)}, []bool{false, true})
}

func TestABotGoesOnAfterARestart(t *testing.T) {
	s := start(t)
	g := s.connect(s.create(object{"pace": 5000}))
	g.play("11-15")
	g = s.restart().connect(g.ticket)
	g.do("bots", object{"pace": 0, "paused": true})
	g.do("bots", object{"paused": false})
	g.until(g.myTurn)
	equal(t, []any{g.moves()[0], g.state.Frame.Ply}, []any{"11-15", 2})
}

func TestAMoveThatCannotBeStoredIsNotMade(t *testing.T) {
	s := start(t)
	ada, bo := s.pair("checkers")
	ada.play("11-15")
	s = s.restart() // so that the next write must begin a journal
	ada, bo = s.connect(ada.ticket), s.connect(bo.ticket)
	dir := s.config.Dir
	if err := os.Rename(dir, dir+"-aside"); err != nil {
		t.Skipf("this system does not move a folder that is in use: %v", err)
	}
	must(t, os.WriteFile(dir, nil, 0o666))
	bo.fails(fault.StorageFailed, "move", object{"move": "22-18"})
	equal(t, []any{s.connect(ada.ticket).moves(), ada.sync().state.Rev, len(s.warned())}, []any{[]string{"11-15"}, 1, 1})

	must(t, os.Remove(dir))
	must(t, os.Rename(dir+"-aside", dir))
	bo.play("23-19")
	equal(t, s.restart().connect(ada.ticket).moves(), []string{"11-15", "23-19"})
}

func TestADamagedGameHarmsNoOther(t *testing.T) {
	s := start(t)
	sound := s.create(object{})
	for id, content := range map[string]string{"halfwritten": `{"version":1,"mem`, "fromthefuture": `{"version":2,"seats":7}`} {
		must(t, os.WriteFile(s.store.Path(id), []byte(content), 0o666))
	}
	s = s.restart()
	s.dial(ticket{Table: "halfwritten"}).fails(fault.StorageFailed, "hello", nil)
	s.dial(ticket{Table: "fromthefuture"}).fails(fault.StorageFailed, "hello", nil)
	if warned := s.warned(); !strings.Contains(warned[0], s.store.Path("halfwritten")) || !strings.Contains(warned[1], "version 2") {
		t.Errorf("warnings: %q", warned)
	}
	s.connect(sound)
	if _, err := New(s.config); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("a second server in the folder: %v", err)
	}
}
