package train

import (
	"fmt"
	"sync"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
)

// A progressScreen is a command's notes, and below them the progress of the work that is under way.
// It is safe for concurrent use.
type progressScreen struct {
	cmd   *cobra.Command
	mu    sync.Mutex
	bar   *console.Progress
	label string // of the bar
}

// show moves the bar, or begins a new one for a new label.
func (s *progressScreen) show(label string, done, total int64, unit string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.bar == nil || label != s.label {
		s.bar, s.label = console.NewProgress(s.cmd, label, total, unit), label
	}
	s.bar.Set(done)
}

// clear takes the bar away, until there is more progress.
func (s *progressScreen) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.bar != nil {
		s.bar.Close()
	}
}

func (s *progressScreen) notef(format string, args ...any) {
	s.clear()
	console.Notef(s.cmd, "%s", display.Printable(fmt.Sprintf(format, args...)))
}
