//go:build integration

package page_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/sys/cputime"
	"github.com/kingmaker/kingmaker/rules"
)

// rendererTime is the CPU time of the processes that run Chromium's pages and their workers.
func (d *device) rendererTime() (seconds float64) {
	info, err := chromedp.CallBrowser(d.ctx, systeminfo.GetProcessInfo, struct{}{})
	check(d.t, err)
	for _, process := range info.ProcessInfo {
		if process.Type == "renderer" {
			seconds += process.CPUTime
		}
	}
	return seconds
}

// BenchmarkPublished measures a published page: its size, the time from a first visit to a first
// move and to the bot's answer, and one search's nodes a CPU-second, in the page and natively.
func BenchmarkPublished(b *testing.B) {
	for _, game := range []struct{ name, from, to string }{{"checkers", "11", "15"}, {"chess", "e2", "e4"}} {
		b.Run(game.name, func(b *testing.B) {
			const visits, bot = 5, "search:nodes=2000000,hash=4,tables=0"
			h := newHost(b).publish(b, "--game", game.name)
			var d *device
			var moved, answered []time.Duration
			for range visits {
				d = newDevice(b, "about:blank") // with an empty cache
				began := time.Now()
				d.do(chromedp.Navigate(h.address))
				d.setUp(game.name, "level-2", "")
				d.pick(game.from, game.to)
				d.see(".move")
				moved = append(moved, time.Since(began))
				d.atPly(2)
				answered = append(answered, time.Since(began))
				await[bool](d, `Boolean(navigator.serviceWorker.controller)`)
			}

			d.best(bot, "") // while which the browser optimises the code
			before := d.rendererTime()
			found := d.best(bot, "")
			inPage := d.rendererTime() - before

			definition := fixture.Game(b, game.name)
			player, err := players.Load(definition, bot)
			check(b, err)
			native, err := player.Start(1)
			check(b, err)
			defer native.Close()
			began := cputime.Used()
			choice, err := native.Move(context.Background(), rules.NewRecord(definition.Rules, nil))
			natively := (cputime.Used() - began).Seconds()
			if check(b, err); choice.Nodes != int64(found.Nodes) {
				b.Fatalf("the page has searched %d nodes, and the program %d", found.Nodes, choice.Nodes)
			}

			slices.Sort(moved)
			slices.Sort(answered)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(compressedSize(b, h.dir))/1e6, "MB")
			b.ReportMetric(moved[visits/2].Seconds(), "s-to-first-move")
			b.ReportMetric(answered[visits/2].Seconds(), "s-to-answer")
			b.ReportMetric(float64(found.Nodes)/inPage, "page-nodes/s")
			b.ReportMetric(float64(found.Nodes)/natively, "native-nodes/s")
		})
	}
}
