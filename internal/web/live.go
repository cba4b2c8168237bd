package web

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

// A live table is one in memory, with the sockets that watch it.
type live struct {
	server *Server
	id     string
	// users counts the requests that hold it, sockets among them, and used is when the
	// last let go. They are under the server's lock.
	users int
	used  time.Time
	// loaded and shown can be read without waiting for the disk. shown is the room's
	// line in the list, if it has one.
	loaded atomic.Bool
	shown  atomic.Pointer[shownRoom]

	// mu is held while a change is stored, but never while a bot or a client is waited for.
	mu       sync.Mutex
	table    *table.Table // nil before it is read, and once it is deleted
	saved    []byte
	sockets  []*socket
	address  string // for the invitation
	hostSeen time.Time
	standIn  *time.Timer
	timer    turnTimer
	job      *job
	trouble  *fault.Error
}

type shownRoom struct {
	table.Listing
	created int64
}

func (l *live) online(member int) bool {
	return slices.ContainsFunc(l.sockets, func(s *socket) bool { return s.member == member })
}

func (l *live) env() table.Env {
	return table.Env{
		Online:   l.online,
		HasBot:   l.server.hasBot(l.table.Definition()),
		HostAway: !l.online(l.table.Host) && time.Since(l.hostSeen) >= l.server.limits.standIn,
		Now:      time.Now(),
	}
}

// read runs look while the table stands still.
func read[T any](l *live, look func(*table.Table) (T, error)) (result T, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.table == nil {
		return result, noTable()
	}
	return look(l.table)
}

// An action changes a table, or fails and leaves it as it was.
type action func(*table.Table, table.Env) error

// change runs an action, stores what it has done, and then tells everyone.
func (l *live) change(act action) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.changeLocked(act)
}

func (l *live) changeLocked(act action) error {
	l.stopClock() // so that a move which comes too late finds the game lost
	defer l.startClock()
	if l.table == nil {
		return noTable()
	}
	if err := act(l.table, l.env()); err != nil {
		return err
	}
	return l.commit()
}

// commit stores the table, and then tells everyone what has changed.
func (l *live) commit() error {
	effects := l.table.TakeEffects()
	if err := l.save(effects.Kept); err != nil {
		return err
	}
	l.trouble = nil
	l.publish()
	for _, notice := range effects.Notices {
		content := encode(notice)
		for _, s := range l.sockets {
			s.post(content)
		}
	}
	return nil
}

// fail tells everyone why the server cannot go on with the game, unless err is nil.
func (l *live) fail(err error) {
	if err != nil {
		l.trouble = fault.Of(err)
		l.publish()
	}
}

// refresh tells everyone what the passing of time has changed.
func (l *live) refresh() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.server.ctx.Err() == nil {
		l.stopClock()
		l.publish()
	}
}

// publish follows every change, of the table or of who is at it.
func (l *live) publish() {
	l.sockets = slices.DeleteFunc(l.sockets, func(s *socket) bool {
		gone := l.table == nil || !l.table.Has(s.member)
		if gone {
			s.dismiss()
		}
		return gone
	})
	l.startClock()
	l.schedule()
	l.list()
	if len(l.sockets) == 0 {
		return
	}
	state := l.table.State(l.address, l.env())
	state.Thinking, state.Trouble, state.Clock = l.job != nil && l.job.task.bot != "", l.trouble, l.clockState()
	content := encode(state)
	for _, s := range l.sockets {
		s.show(content)
	}
}

// list brings the room's line up to date. It stays until the room leaves memory, so that
// friends can find it while the host's phone sleeps.
func (l *live) list() {
	if l.table != nil && l.table.Room != nil && l.table.Room.Listed {
		l.shown.Store(&shownRoom{*l.table.Listing(""), l.table.Created})
	} else {
		l.shown.Store(nil)
	}
}

// attach lets a socket watch as the member who has a token. Past the limit it replaces
// the member's oldest, which is likely to be dead.
func (l *live) attach(s *socket, token, address string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.table == nil {
		return noTable()
	}
	if s.member = l.table.Identify(token); s.member == 0 {
		return fault.BadToken.Because("that is not the token of a member")
	}
	own := slices.DeleteFunc(slices.Clone(l.sockets), func(other *socket) bool { return other.member != s.member })
	if len(own) >= l.server.limits.socketsPerMember {
		own[0].dismiss()
		l.sockets = slices.DeleteFunc(l.sockets, func(other *socket) bool { return other == own[0] })
	}
	l.sockets, l.address, l.trouble = append(l.sockets, s), address, nil
	l.timer.returned[s.member] = true
	l.awaitHost()
	l.stopClock() // since a bot may now have to wait for this member's answer to an offer
	l.publish()
	return nil
}

func (l *live) detach(s *socket) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sockets = slices.DeleteFunc(l.sockets, func(other *socket) bool { return other == s })
	if l.table != nil && s.member == l.table.Host {
		l.hostSeen = time.Now()
	}
	l.stopClock()
	l.publish() // first, since it sends away the sockets of a table that is gone
	l.awaitHost()
}

// awaitHost sees to it that the members are told when one of them stands in for the host.
func (l *live) awaitHost() {
	if l.standIn != nil {
		l.standIn.Stop()
	}
	wait := l.server.limits.standIn - time.Since(l.hostSeen)
	if len(l.sockets) > 0 && !l.online(l.table.Host) && wait > 0 {
		l.standIn = time.AfterFunc(wait, l.refresh)
	}
}
