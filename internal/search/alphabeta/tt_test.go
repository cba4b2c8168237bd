package alphabeta

import (
	"sync"
	"testing"

	"github.com/kingmaker/kingmaker/rules"
)

// Every field of an entry follows from one number, so a mixture of two would show.
func TestSharedEntriesAreNeverTorn(t *testing.T) {
	shared := newTranspositions(bucketBytes)
	shared.shared = true
	var threads sync.WaitGroup
	for thread := range 4 {
		threads.Go(func() {
			hits := 0
			for i := range 50000 {
				n := (i*4 + thread) % 9973
				shared.store(uint64(1+n%6)<<32, 0, n%100, -n, n, rules.Move(n), bound(1+n%3), n%2 == 0)
				e := shared.probe(uint64(1+i%6) << 32)
				if e == unknown {
					continue
				}
				hits++
				if n = int(e.move); n%6 != i%6 || e != (entry{body{e.move, int16(-n), int16(n)}, int8(n % 100), bound(1 + n%3), n%2 == 0}) {
					t.Errorf("key %d holds %+v", 1+i%6, e)
					return
				}
			}
			if hits == 0 {
				t.Error("nothing was found again")
			}
		})
	}
	threads.Wait()
}
