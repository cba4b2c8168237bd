package clock

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"
)

const ms = time.Millisecond

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"10+0.1": "10+0.1", "40/60": "40/60", " 40/1:30+.5 ": "40/90+0.5", "5m+3s": "300+3", "1h30m+0": "5400", "500ms+5ms": "0.5+0.005",
		"": "", "0+1": "0+1", "0": "", "40/7200:3600": "", "1:60": "", "1+0:90": "", "0/60": "", "-5": "", "5+-1s": "", "1e3": "", "10+": "", "1+2+3": "", "2000h": "", "40/60:20/30": "", "1.2.3": "",
	} {
		c, err := Parse(text)
		if (err != nil) != (want == "") || err == nil && c.String() != want {
			t.Errorf("%q reads as %s, %v", text, c, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("40/1:30+0.25")
	f.Add("5m+3s")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse(text)
		if again, againErr := Parse(c.String()); err == nil && (againErr != nil || again != c) {
			t.Errorf("%q is written %s, which reads as %s, %v", text, c, again, againErr)
		}
	})
}

func TestPress(t *testing.T) {
	c := Control{Moves: 2, Base: time.Second, Increment: 100 * ms}.Start()
	for i, step := range []struct {
		spent, left time.Duration
		toGo        int
	}{{300 * ms, 800 * ms, 1}, {200 * ms, 1700 * ms, 2}, {1750 * ms, 100 * ms, 1}} {
		if c.Press(step.spent); c.Left != step.left || c.MovesToGo != step.toGo {
			t.Fatalf("after move %d the clock is %#v", i+1, c)
		}
	}
	var none Clock
	if none.Press(time.Hour); none.Limited() {
		t.Error("a move without a clock has made one")
	}
}

func TestFace(t *testing.T) {
	for left, want := range map[time.Duration]string{65 * time.Minute: "1:05:00", 299999 * ms: "4:59", 8370 * ms: "0:08.3", 0: "0:00.0"} {
		if got := (Clock{Left: left}).String(); got != want {
			t.Errorf("%s shows as %s", left, got)
		}
	}
}

func TestAllottedTimeNeverRunsOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := Control{
			Moves:     rapid.IntRange(0, 60).Draw(t, "moves in a period"),
			Base:      time.Duration(rapid.IntRange(1000, 7200000).Draw(t, "base")) * ms,
			Increment: time.Duration(rapid.IntRange(0, 30000).Draw(t, "increment")) * ms,
		}.Start()
		for move := range 200 {
			pace, most := c.Allot(Overhead)
			if most+ms > c.Left || pace <= 0 || pace > most {
				t.Fatalf("move %d is given %s and at most %s, of %#v", move+1, pace, most, c)
			}
			c.Press(most + ms)
		}
	})
}

// Every move takes the most that it may, and one in a hundred is also held up for as long as a
// stopwatch can fail to notice.
func TestReserveOutlastsStalls(t *testing.T) {
	c := Control{Base: time.Second, Increment: 10 * ms}.Start()
	for move := 1; move <= 2000; move++ {
		_, spent := c.Allot(Overhead)
		if move%100 == 0 {
			spent += longestGap
		}
		if spent+2*ms > c.Left {
			t.Fatalf("move %d lost on time", move)
		}
		c.Press(spent + 2*ms)
	}
}

func TestSuspensionIsNotCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var suspended atomic.Int64
		s := newStopwatch(func() time.Time { return time.Now().Add(time.Duration(suspended.Load())) })
		late := errors.New("late")
		ctx, cancel := s.Until(t.Context(), 5*time.Second, late)
		defer s.Stop()
		defer cancel()
		time.Sleep(time.Second + ms)
		suspended.Store(int64(time.Minute))
		time.Sleep(3999 * ms)
		synctest.Wait()
		if got := s.Elapsed(); got != 5*time.Second-heartbeat || ctx.Err() != nil {
			t.Errorf("%s have passed, and the context says %v", got, ctx.Err())
		}
		time.Sleep(heartbeat)
		synctest.Wait()
		if !errors.Is(context.Cause(ctx), late) {
			t.Errorf("the context says %v", context.Cause(ctx))
		}
	})
}
