package cluster

import (
	"slices"
	"time"
)

const (
	// jobsPerThread is the jobs out for each thread: one in hand, one on its way back, and one
	// in the queue, so that no thread waits for the coordinator.
	jobsPerThread = 3
	// A job is a share of the games that are left, so the last ones are short and all
	// threads stop together.
	shareOfRest = 3
	// The bounds on a job's time. A shorter one is mostly overhead, and a longer one
	// costs much to play again. Both grow with the threads, to spare the coordinator.
	shortestJob, shortestPerThread = 15 * time.Millisecond, 1500 * time.Microsecond
	longestJob, longestPerThread   = 250 * time.Millisecond, 10 * time.Millisecond
	// A job is overdue after this and twice the usual time to play it and return its result.
	grace = 60 * time.Millisecond
	// firstGuess stands for the usual time until a result has shown it.
	firstGuess = time.Second
)

// A timing is what the latest results say of how long things take.
type timing struct {
	seconds, games float64 // of one thread's play
	// delay is the rest of a job's time: on the network, and waiting to be checked.
	delay time.Duration
}

func (t *timing) add(games int64, took, delay time.Duration) {
	const memory = 0.9
	t.delay = time.Duration(memory*float64(t.delay) + (1-memory)*float64(max(delay, 0)))
	t.seconds, t.games = memory*t.seconds+max(took, time.Microsecond).Seconds(), memory*t.games+float64(games)
}

func (t timing) known() bool { return t.games > 0 }

func (t timing) gamesIn(d time.Duration) int64 {
	if !t.known() {
		return 1
	}
	return int64(max(1, min(d.Seconds()*t.games/t.seconds, maxJobGames)))
}

func (t timing) timeFor(games int64) time.Duration {
	if !t.known() {
		return firstGuess
	}
	return time.Duration(float64(games) * t.seconds / t.games * float64(time.Second))
}

// A ledger cuts a generation into jobs, and knows which are still owed. Redelivery
// is the server's work, but it comes only after ackWait, which is longer than most
// generations, and never for a worker that is alive and slow. So near the end the
// ledger has an overdue job played a second time, and the first result counts.
type ledger struct {
	all    span
	cut    int64      // games that have been put in a job
	owed   []*openJob // in the order of the queue
	timing timing
}

// An openJob is a job that is owed.
type openJob struct {
	span
	// began is when it came so near the head of the queue that a thread must have it.
	began    time.Time
	copies   int
	checking int  // results of it that have arrived
	lost     bool // no copy of it will bring a result
}

func (l *ledger) done() bool { return l.cut == l.all.Games && len(l.owed) == 0 }

// find returns nil for a span that is not owed.
func (l *ledger) find(s span) *openJob {
	if i := slices.IndexFunc(l.owed, func(o *openJob) bool { return o.span == s }); i >= 0 {
		return l.owed[i]
	}
	return nil
}

// complete takes a job's result, which a thread took some time to play.
func (l *ledger) complete(o *openJob, now time.Time, took time.Duration) {
	delay := l.timing.delay
	if !o.began.IsZero() {
		// An outage is no measure of the next job.
		delay = min(now.Sub(o.began)-took, 4*delay+grace)
	}
	l.timing.add(o.Games, took, delay)
	l.remove(o)
}

func (l *ledger) remove(o *openJob) {
	l.owed = slices.DeleteFunc(l.owed, func(other *openJob) bool { return other == o })
}

// schedule returns the jobs to queue now, and how soon to ask again at the latest.
func (l *ledger) schedule(now time.Time, threads int) (jobs []span, wait time.Duration) {
	if threads == 0 {
		return nil, heartbeat
	}
	wait = heartbeat
	many := time.Duration(threads)
	shortest, longest := l.timing.gamesIn(max(shortestJob, many*shortestPerThread)), l.timing.gamesIn(max(longestJob, many*longestPerThread))
	// Before the end, a slow worker's job holds nothing up.
	ending := l.all.Games-l.cut <= 2*int64(threads)*longest
	// When everything is late the coordinator is the cause, and copies would make it later.
	spare := max(2, threads/4)
	for _, o := range l.owed {
		spare -= min(o.copies, 1)
	}
	for _, o := range slices.Clone(l.owed) {
		overdue := ending && !o.began.IsZero() && !now.Before(l.due(o)) && o.checking == 0
		if o.lost || overdue && (o.copies > 0 || spare > 0) {
			l.remove(o)
			spare -= 1 - min(o.copies, 1)
			o.began, o.lost, o.copies = time.Time{}, false, o.copies+1
			l.owed, jobs = append(l.owed, o), append(jobs, o.span)
		}
	}
	for len(l.owed) < jobsPerThread*threads && l.cut < l.all.Games {
		left, evenShare := l.all.Games-l.cut, (l.all.Games-1)/int64(threads)+1
		s := span{l.all.First + l.cut, min(max(left/int64(shareOfRest*threads), shortest), longest, evenShare, left)}
		l.cut, l.owed, jobs = l.cut+s.Games, append(l.owed, &openJob{span: s}), append(jobs, s)
	}
	for _, o := range l.owed[:min(threads, len(l.owed))] {
		if o.began.IsZero() {
			o.began = now
		}
		if l.due(o).After(now) {
			wait = min(wait, l.due(o).Sub(now))
		}
	}
	return jobs, wait
}

// due doubles its patience with each copy, lest copies swamp workers that are all slow.
func (l *ledger) due(o *openJob) time.Time {
	return o.began.Add((2*(l.timing.timeFor(o.Games)+l.timing.delay) + grace) << min(o.copies, 8))
}
