package train

// A claim is the hold that a fit or a match has on the cores. The next generation waits for those,
// so its games make way for them.
type claim struct {
	run  *run
	held int
}

// claimCores begins with one core. release must follow.
func (r *run) claimCores() *claim {
	r.claims.Add(1)
	r.cores.Reserve(1)
	return &claim{r, 1}
}

// threads says how many to work on for now, and at most so many. That is the usual number while games are
// being played here, and otherwise an equal share of all the cores.
func (c *claim) threads(usual, most int) int {
	r, wanted := c.run, usual
	if !r.playsHere() {
		wanted = r.Workers / int(r.claims.Load())
	}
	wanted = max(1, min(wanted, most))
	r.cores.Reserve(wanted - c.held)
	c.held = wanted
	return wanted
}

func (c *claim) release() {
	c.run.cores.Reserve(-c.held)
	c.run.claims.Add(-1)
}

// playsHere reports whether this process's threads are at work on the next generation's games.
func (r *run) playsHere() bool {
	if r.ahead == nil || r.Actors != (localActors{}) {
		return false
	}
	select {
	case <-r.ahead.done:
		return false
	default:
		return true
	}
}
