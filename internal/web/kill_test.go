//go:build integration

package web

import (
	"sync"
	"testing"
)

// The server is killed again and again while moves are on their way in every room.
func TestGamesSurviveKill(t *testing.T) {
	const rooms, kills, movesALife = 24, 5, 100
	type room struct {
		script
		members      [2]ticket
		acknowledged int
	}
	dir := t.TempDir()
	p := launch(t, dir)
	all := make([]room, rooms)
	for i := range all {
		all[i].script = newScript(t, i, 60)
		ada, bo := p.pair(all[i].game)
		all[i].members = [2]ticket{ada.ticket, bo.ticket}
	}
	for life := 0; ; life++ {
		guests := make([][2]*guest, rooms)
		for i, r := range all {
			guests[i] = [2]*guest{p.connect(r.members[0]), p.connect(r.members[1])}
			kept := guests[i][0].moves()
			if len(kept) < r.acknowledged || len(kept) > r.acknowledged+1 {
				t.Fatalf("after kill %d, room %d has %d moves, and %d were acknowledged", life, i, len(kept), r.acknowledged)
			}
			equal(t, append([]string{}, kept...), r.moves[:len(kept)])
			all[i].acknowledged = len(kept)
		}
		if life == kills {
			return
		}
		var playing sync.WaitGroup
		acknowledged := make(chan bool, rooms*len(all[0].moves))
		for i := range all {
			playing.Go(func() {
				for r := &all[i]; r.acknowledged < len(r.moves); r.acknowledged++ {
					g := guests[i][r.movers[r.acknowledged]]
					if g.send("move", object{"move": r.moves[r.acknowledged], "rev": r.acknowledged}) != nil {
						return
					}
					answer, err := g.await()
					if err != nil {
						return
					} else if answer.Type != "reply" {
						t.Errorf("room %d: %v", i, &answer.Error)
					}
					acknowledged <- true
				}
			})
		}
		for range movesALife {
			<-acknowledged
		}
		p.kill()
		playing.Wait()
		p = launch(t, dir)
	}
}
