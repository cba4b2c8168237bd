package play

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/pgn"
	"github.com/kingmaker/kingmaker/internal/spec"
	"github.com/kingmaker/kingmaker/internal/textfile"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// maxOpenings is how many are taken from a file, as all are held in memory.
	maxOpenings = 100_000
	// openingsSample is how many of a file's first bytes show what it holds.
	openingsSample = 4096
)

func namesModel(botSpec string) bool {
	_, options, _ := spec.Parse(botSpec)
	return options["model"] != ""
}

// readOpenings returns a file's different, unfinished positions, and which of the
// candidates they belong to. Games are cut after plies moves, unless that is 0.
func readOpenings(cmd *cobra.Command, path string, candidates games.Catalog, plies int) (*games.Definition, []*rules.Record, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	d, all := openingsIn(bufio.NewReaderSize(file, openingsSample), path, candidates, plies)
	var openings []*rules.Record
	seen, skipped := map[uint64]bool{}, 0
	for record, err := range all {
		if err = errors.Join(err, cmd.Context().Err()); err != nil {
			return nil, nil, err
		}
		if len(openings) == maxOpenings {
			console.Notef(cmd, "%s: taking only the first %d openings", console.Printable(path), maxOpenings)
			break
		}
		if plies > 0 {
			record.Rewind(plies)
		}
		record.Cap = d.MoveCap
		if record.Ended() || seen[record.State().Hash()] {
			skipped++
			continue
		}
		seen[record.State().Hash()] = true
		openings = append(openings, record)
	}
	if len(openings) == 0 {
		return nil, nil, fmt.Errorf("%s has no opening of %s that leaves a game to play: give PDN, PGN or a position a line", path, d.Rules.Name())
	}
	if skipped > 0 {
		console.Notef(cmd, "%s: left out %d of %d openings, which repeat a position or are over", console.Printable(path), skipped, skipped+len(openings))
	}
	return d, openings, nil
}

// openingsIn tells positions from games by the file's first lines, or failing
// that by its extension.
func openingsIn(text *bufio.Reader, path string, candidates games.Catalog, plies int) (*games.Definition, iter.Seq2[*rules.Record, error]) {
	sample, _ := text.Peek(openingsSample) // an error comes again with the reading
	for line := range strings.Lines(string(sample)) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") {
			break
		}
		for _, d := range candidates {
			if _, err := d.Rules.ParsePosition(line); err == nil && line != "" {
				return d, positionLines(text, path, d.Rules)
			}
		}
	}
	d := candidates[0]
	if extension := strings.ToLower(filepath.Ext(path)); extension == ".fen" || extension == ".epd" {
		return d, positionLines(text, path, d.Rules)
	}
	reader := pgn.NewReader(text, path, d.Rules)
	return reader.Identify(candidates), openingGames(reader, plies)
}

func positionLines(text io.Reader, path string, game rules.Game) iter.Seq2[*rules.Record, error] {
	return func(yield func(*rules.Record, error) bool) {
		scanner, number := bufio.NewScanner(text), 1
		for ; scanner.Scan(); number++ {
			line := strings.TrimSpace(scanner.Text())
			if line == "" || line[0] == '#' {
				continue
			}
			start, err := game.ParsePosition(line)
			if err != nil {
				yield(nil, fmt.Errorf("%s: line %d: %w", path, number, err))
				return
			}
			if !yield(rules.NewRecord(game, start), nil) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(nil, fmt.Errorf("%s: line %d is too long to be a position", path, number))
		} else if err != nil {
			yield(nil, err)
		}
	}
}

// openingGames overlooks a fault that comes after the plies wanted, unless they are 0.
func openingGames(reader *pgn.Reader, plies int) iter.Seq2[*rules.Record, error] {
	reaches := func(game *pgn.Game) bool {
		return plies > 0 && game != nil && game.Record != nil && len(game.Record.Moves()) >= plies
	}
	return func(yield func(*rules.Record, error) bool) {
		game, err := reader.Next()
		for ; err == nil || reaches(game); game, err = reader.Next() {
			if !yield(game.Record, nil) {
				return
			}
		}
		if !errors.Is(err, io.EOF) {
			yield(nil, err)
		}
	}
}
