package play

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
)

// A screen is where a game is shown. It scrolls, so that earlier boards stay in reach.
type screen struct {
	out      io.Writer
	terminal bool
	// echoes says that what the user types appears by itself.
	echoes bool
	view   board.View
	// begun says that a board has been drawn, and current that it is the present one.
	begun, current bool
	err            error // of the first write that failed
}

func newScreen(cmd *cobra.Command) screen {
	out := cmd.OutOrStdout()
	return screen{
		out:      out,
		terminal: console.IsTerminal(out),
		echoes:   console.IsTerminal(out) && console.IsTerminal(cmd.InOrStdin()),
		view:     board.View{Colour: console.Colour(out)},
	}
}

func (s *screen) printf(format string, args ...any) {
	if _, err := fmt.Fprintf(s.out, format, args...); s.err == nil {
		s.err = err
	}
}

// say writes a line that may hold the user's text.
func (s *screen) say(format string, args ...any) {
	s.printf("%s\n", display.Printable(fmt.Sprintf(format, args...)))
}

// status shows a passing state on a terminal, until done is called.
func (s *screen) status(text string) (done func()) {
	if !s.terminal {
		return func() {}
	}
	s.printf("%s", text)
	return func() { s.printf("\r%s\r", strings.Repeat(" ", console.Width(text)+len("^C"))) }
}

func (s *screen) width() int {
	if file, ok := s.out.(*os.File); ok && s.terminal {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width
		}
	}
	return 80
}

// paragraph writes words, wrapped between them.
func (s *screen) paragraph(words []string) {
	if len(words) == 0 {
		return
	}
	line, width := words[0], s.width()
	for _, word := range words[1:] {
		if console.Width(line)+1+console.Width(word) >= width {
			s.say("%s", line)
			line = " "
		}
		line += " " + word
	}
	s.say("%s", line)
}

// beside sets a panel to the right of a board, where the terminal has room for it.
// The panel is asked for at most so many lines.
func (s *screen) beside(board string, panel func(height int) []string) string {
	const gap, narrowest = 3, 18
	rows := strings.Split(strings.TrimSuffix(board, "\n"), "\n")
	left := 0
	for _, row := range rows {
		left = max(left, console.Width(row)+gap)
	}
	room := s.width() - 1 - left
	if !s.terminal || room < narrowest {
		return board
	}
	for i, text := range panel(len(rows)) {
		if letters := []rune(display.Printable(text)); len(letters) > room {
			text = string(letters[:room-1]) + "…"
		}
		if i < len(rows) && text != "" {
			rows[i] += strings.Repeat(" ", left-console.Width(rows[i])) + display.Printable(text)
		}
	}
	return strings.Join(rows, "\n") + "\n"
}
