package console

import (
	"fmt"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
)

// plainInterval is the time between lines of progress where there is no terminal.
const plainInterval = 5 * time.Second

// A Progress shows work under way on standard error, with its rate and the time
// left: as a bar on a terminal, and as a line now and then elsewhere. It is safe
// for concurrent use.
type Progress struct {
	cmd          *cobra.Command
	label, unit  string
	total        int64
	mu           sync.Mutex
	bar          *progressbar.ProgressBar
	began, shown time.Time
}

// NewProgress begins showing work of total units, such as "games".
func NewProgress(cmd *cobra.Command, label string, total int64, unit string) *Progress {
	p := &Progress{cmd: cmd, label: label, unit: unit, total: max(total, 1), began: time.Now(), shown: time.Now()}
	if IsTerminal(cmd.ErrOrStderr()) {
		p.bar = progressbar.NewOptions64(p.total,
			progressbar.OptionSetWriter(cmd.ErrOrStderr()),
			progressbar.OptionSetDescription(label),
			progressbar.OptionSetItsString(unit),
			progressbar.OptionShowIts(),
			progressbar.OptionSetWidth(20),
			progressbar.OptionUseANSICodes(true),
			progressbar.OptionClearOnFinish())
		p.bar.StartWithoutRender() // or its first rate would count no time
	}
	return p
}

// Set says how many units are done.
func (p *Progress) Set(done int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	interval := plainInterval
	if p.bar != nil {
		interval = 100 * time.Millisecond
	}
	if time.Since(p.shown) < interval || done <= 0 || done >= p.total {
		return
	}
	p.shown = time.Now()
	if p.bar != nil {
		_ = p.bar.Set64(done) // a bar that cannot be drawn stops no work
		return
	}
	rate := float64(done) / time.Since(p.began).Seconds()
	left := time.Duration(float64(p.total-done) / rate * float64(time.Second))
	Notef(p.cmd, "%s: %d of %d %s, %.1f a second, %s left", p.label, done, p.total, p.unit, rate, left.Round(time.Second))
}

// Notef writes a line above the bar.
func (p *Progress) Notef(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	Notef(p.cmd, format, args...)
}

// Close takes the bar away.
func (p *Progress) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
}

func (p *Progress) erase() {
	if p.bar != nil {
		_, _ = fmt.Fprint(p.cmd.ErrOrStderr(), "\r\x1b[2K")
	}
}
