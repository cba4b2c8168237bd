package web

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
)

// A load is some rooms of two people, in the four games. Each room joins a game at its
// twentieth ply, and makes a move in every period.
type load struct {
	rooms, plies int
	period       time.Duration
	// together has all rooms move at the same instant, and not each at a random one.
	together bool
	// botTables are also played, by the highest level against itself.
	botTables int
}

const openingPlies = 20

// BenchmarkRooms times each move from when it was due until the mover has its
// acknowledgement and the opponent the new state. The server is play web in a process
// of its own. It is killed at the end, and a move counts as lost unless the next has it.
func BenchmarkRooms(b *testing.B) {
	b.Run("humans", load{rooms: 500, plies: 8, period: time.Second}.run)
	b.Run("bots-thinking", load{rooms: 500, plies: 8, period: time.Second, botTables: 40}.run)
	b.Run("same-instant", load{rooms: 500, plies: 8, period: time.Second, together: true}.run)
}

func (l load) run(b *testing.B) {
	var delays []time.Duration
	for b.Loop() {
		delays = append(delays, l.play(b)...)
	}
	if slices.Sort(delays); len(delays) > 0 {
		for name, share := range map[string]float64{"p50-ms": 0.5, "p99-ms": 0.99, "max-ms": 1} {
			b.ReportMetric(delays[int(share*float64(len(delays)-1))].Seconds()*1e3, name)
		}
	}
	b.ReportMetric(float64(len(delays)), "moves")
	b.ReportMetric(0, "ns/op")
}

func (l load) play(b *testing.B) []time.Duration {
	dir := b.TempDir()
	p := launch(b, dir)
	rooms := make([]*benchRoom, l.rooms)
	for i := range rooms {
		rooms[i] = newBenchRoom(p, newScript(b, i, openingPlies+l.plies))
	}
	var botStates atomic.Int64
	for i := range l.botTables {
		g := p.connect(p.create(object{"game": newScript(b, i, 1).game, "seats": []string{"level-5", "level-5"}}))
		go watch(g.conn, func([]byte) { botStates.Add(1) })
	}
	for botStates.Load() < int64(2*l.botTables) { // until the endgame tables are built too
		time.Sleep(10 * time.Millisecond)
	}
	if l.botTables > 0 {
		p.connect(p.create(object{"temporary": true})).do("analyze", nil)
	}

	var playing sync.WaitGroup
	began, botsBefore := time.Now().Add(l.period), botStates.Load()
	for i, room := range rooms {
		first := began
		if !l.together {
			first = began.Add(time.Duration(seed.Rand(uint64(i), 1).Int64N(int64(l.period))))
		}
		playing.Go(func() { room.play(b, first, l.period) })
	}
	playing.Wait()
	b.ReportMetric(float64(botStates.Load()-botsBefore), "bot-moves")
	if megabytes, known := peakMemory(p.cmd.Process.Pid); known {
		b.ReportMetric(megabytes, "server-MB")
	}
	p.kill()
	b.ReportMetric((p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()).Seconds(), "server-cpu-s")

	p = launch(b, dir)
	defer p.kill()
	var delays []time.Duration
	lost := 0
	for _, room := range rooms {
		delays = append(delays, room.delays...)
		lost += len(room.moves) - len(p.connect(room.guests[0].ticket).state.Moves)
	}
	if b.ReportMetric(float64(lost), "lost"); lost != 0 {
		b.Errorf("%d moves were lost", lost)
	}
	return delays
}

type benchRoom struct {
	script
	guests [2]*guest
	// heard has, for each seat, the revision of every state and -1 for every reply.
	heard  [2]chan int
	delays []time.Duration
}

// newBenchRoom's clients parse next to nothing, since they share the server's processors.
func newBenchRoom(p *process, s script) *benchRoom {
	host := p.create(object{"game": s.game, "moves": s.moves[:openingPlies], "name": "Ada", "room": object{"name": "Sunday", "listed": true}})
	room := &benchRoom{script: s, guests: [2]*guest{p.connect(host), p.connect(p.join(host.Table, object{"name": "Bo"}))}}
	for seat, g := range room.guests {
		room.heard[seat] = make(chan int, 4*len(s.moves))
		go watch(g.conn, func(content []byte) {
			if _, rest, isState := bytes.Cut(content, []byte(`"rev":`)); isState {
				rev, _ := strconv.Atoi(string(rest[:bytes.IndexByte(rest, ',')]))
				room.heard[seat] <- rev
			} else if bytes.HasPrefix(content, []byte(`{"type":"reply"`)) {
				room.heard[seat] <- -1
			}
		})
	}
	return room
}

func watch(conn *websocket.Conn, hear func([]byte)) {
	var content bytes.Buffer
	for {
		_, r, err := conn.Reader(context.Background())
		if content.Reset(); err == nil {
			_, err = io.Copy(&content, r)
		}
		if err != nil {
			return
		}
		hear(content.Bytes())
	}
}

func (r *benchRoom) play(b *testing.B, due time.Time, period time.Duration) {
	giveUp := time.After(forever)
	hears := func(seat, want int) bool {
		for {
			select {
			case got := <-r.heard[seat]:
				if got == want {
					return true
				}
			case <-giveUp:
				return false
			}
		}
	}
	for rev, move := range r.moves[openingPlies:] {
		mover := r.movers[openingPlies+rev]
		time.Sleep(time.Until(due))
		if r.guests[mover].send("move", object{"move": move, "rev": rev}) != nil || !hears(mover, -1) || !hears(1-mover, rev+1) {
			b.Errorf("%s of %s did not arrive", move, r.game)
			return
		}
		r.delays, due = append(r.delays, time.Since(due)), due.Add(period)
	}
}

// peakMemory is a process's greatest resident size, where the system has /proc.
func peakMemory(pid int) (megabytes float64, known bool) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := bytes.Cut(status, []byte("VmHWM:"))
	var kibibytes float64
	_, err := fmt.Sscan(string(rest), &kibibytes)
	return kibibytes * 1024 / 1e6, err == nil
}
