package live

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/table"
	"github.com/kingmaker/kingmaker/internal/web/wire"
)

// A liveTable is a table in memory, with the sessions that watch it.
type liveTable struct {
	hub *Hub
	id  string
	// users counts the requests that hold it, sessions among them, and used is when the
	// last let go. They are under the hub's lock.
	users int
	used  time.Time
	// loaded and shown can be read without waiting for the disk. shown is the room's
	// line in the list, if it has one.
	loaded atomic.Bool
	shown  atomic.Pointer[ShownRoom]

	// mu is held while a change is stored, but never while a bot or a client is waited for.
	mu       sync.Mutex
	table    *table.Table // nil before it is read, and once it is deleted
	saved    []byte
	sessions []*Session
	address  string // for the invitation
	hostSeen time.Time
	standIn  *time.Timer
	timer    turnTimer
	job      *job
	trouble  *fault.Error
}

// A ShownRoom is a line of the list of rooms.
type ShownRoom struct {
	table.Listing
	created int64
}

func (l *liveTable) online(member int) bool {
	return slices.ContainsFunc(l.sessions, func(s *Session) bool { return s.member == member })
}

func (l *liveTable) env() table.Env {
	return table.Env{
		Online:   l.online,
		HasBot:   l.hub.hasBot(l.table.Definition()),
		HostAway: !l.online(l.table.Host) && time.Since(l.hostSeen) >= l.hub.StandIn,
		Now:      time.Now(),
	}
}

// read runs look while the table stands still.
func read[T any](l *liveTable, look func(*table.Table) (T, error)) (result T, err error) {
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
func (l *liveTable) change(act action) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.changeLocked(act)
}

func (l *liveTable) changeLocked(act action) error {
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
func (l *liveTable) commit() error {
	effects := l.table.TakeEffects()
	if err := l.save(effects.Kept); err != nil {
		return err
	}
	l.trouble = nil
	l.publish()
	for _, notice := range effects.Notices {
		content := wire.Encode(notice)
		for _, s := range l.sessions {
			s.client.Post(content)
		}
	}
	return nil
}

// fail tells everyone why the game cannot go on, unless err is nil. A change that
// is stale is no failure: [Hub.Reload] is about to bring the one that came first.
func (l *liveTable) fail(err error) {
	if err != nil && fault.Of(err).Code != fault.Stale {
		l.trouble = fault.Of(err)
		l.publish()
	}
}

// refresh tells everyone what the passing of time has changed.
func (l *liveTable) refresh() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.hub.ctx.Err() == nil {
		l.stopClock()
		l.publish()
	}
}

// publish follows every change, of the table or of who is at it.
func (l *liveTable) publish() {
	l.sessions = slices.DeleteFunc(l.sessions, func(s *Session) bool {
		gone := l.table == nil || !l.table.Has(s.member)
		if gone {
			s.client.Dismiss()
		}
		return gone
	})
	l.startClock()
	l.schedule()
	l.list()
	if len(l.sessions) == 0 {
		return
	}
	state := l.table.State(l.address, l.env())
	state.Thinking, state.Trouble, state.Clock = l.job != nil && l.job.task.bot != "", l.trouble, l.clockState()
	content := wire.Encode(state)
	for _, s := range l.sessions {
		s.client.Show(State{s.member, content})
	}
}

// list brings the room's line up to date. It stays until the room leaves memory, so that
// friends can find it while the host's phone sleeps.
func (l *liveTable) list() {
	if l.table != nil && l.table.Room != nil && l.table.Room.Listed {
		l.shown.Store(&ShownRoom{*l.table.Listing(""), l.table.Created})
	} else {
		l.shown.Store(nil)
	}
}

// attach lets a session watch as the member who has a token. Past the limit it replaces
// the member's oldest, which is likely to be dead.
func (l *liveTable) attach(s *Session, token, address string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.table == nil {
		return noTable()
	}
	if s.member = l.table.Identify(token); s.member == 0 {
		return fault.BadToken.Because("that is not the token of a member")
	}
	own := slices.DeleteFunc(slices.Clone(l.sessions), func(other *Session) bool { return other.member != s.member })
	if len(own) >= l.hub.SessionsPerMember {
		own[0].client.Dismiss()
		l.sessions = slices.DeleteFunc(l.sessions, func(other *Session) bool { return other == own[0] })
	}
	l.sessions, l.address, l.trouble = append(l.sessions, s), address, nil
	l.timer.returned[s.member] = true
	l.awaitHost()
	l.stopClock() // since a bot may now have to wait for this member's answer to an offer
	l.publish()
	return nil
}

func (l *liveTable) detach(s *Session) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sessions = slices.DeleteFunc(l.sessions, func(other *Session) bool { return other == s })
	if l.table != nil && s.member == l.table.Host {
		l.hostSeen = time.Now()
	}
	l.stopClock()
	l.publish() // first, since it sends away the sessions of a table that is gone
	l.awaitHost()
}

// awaitHost sees to it that the members are told when one of them stands in for the host.
func (l *liveTable) awaitHost() {
	if l.standIn != nil {
		l.standIn.Stop()
	}
	wait := l.hub.StandIn - time.Since(l.hostSeen)
	if len(l.sessions) > 0 && !l.online(l.table.Host) && wait > 0 {
		l.standIn = time.AfterFunc(wait, l.refresh)
	}
}
