package console

import (
	"io"
	"os"

	"golang.org/x/term"
)

// IsTerminal reports whether a command's stream is a terminal, and for an output one
// that obeys ANSI escapes.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && (file == os.Stdin || enableEscapes(file))
}

// Colour reports whether a stream takes ANSI colours, honouring NO_COLOR.
func Colour(stream io.Writer) bool { return IsTerminal(stream) && os.Getenv("NO_COLOR") == "" }
