package chart

import (
	"bytes"
	_ "embed"
	"html/template"
	"io"
	"os"
)

//go:embed page.html
var pageTemplate string

// A Page is one HTML file that needs nothing else, and follows the reader's choice
// of light or dark.
type Page struct {
	Title, Subtitle string
	Sections        []Section
	// Live makes a browser load the page again every few seconds, for as long as the file says so.
	Live bool
}

// A Section shows whichever of its fields are set, in this order.
type Section struct {
	Heading, Subheading string
	Text                string
	Figures             []*Figure
	Boards              []Board
	Table               *Table
	// HTML is trusted as it is, so it should come from html/template. It can use
	// the CSS variables --ink, --faint, --paper, --rule and --accent.
	HTML template.HTML
}

// A Table sets its first TextColumns to the left, and the rest, as numbers, to the
// right.
type Table struct {
	Header      []string
	Rows        [][]string
	TextColumns int
}

// Write writes the page. It has the form that atomicfile.Write takes.
func (p Page) Write(w io.Writer) error {
	return template.Must(template.New("page").Parse(pageTemplate)).Execute(w, p)
}

// IsPage reports whether the file at path was written by a [Page] whose title began so.
func IsPage(path, title string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 2048)) // what cannot be read is no page
	return bytes.Contains(head, []byte("<title>"+title)) && bytes.Contains(head, []byte("--faint:"))
}
