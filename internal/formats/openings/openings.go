// Package openings reads the positions that games start from: PDN, PGN, or a
// list with a position or an opening on each line.
package openings

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// Max is how many are taken from a file, as all are held in memory.
	Max = 100_000
	// sampleSize is how many of a file's first bytes show what it holds.
	sampleSize = 4096
)

// A Set is the different, unfinished positions of a file.
type Set struct {
	Game    *games.Definition
	Records []*rules.Record
	// Skipped counts those that repeat a position or are over.
	Skipped int
	// More says that the file goes on past Max.
	More bool
}

// Notes tell the user what was left out of the file.
func (s Set) Notes() (notes []string) {
	if s.More {
		notes = append(notes, fmt.Sprintf("taking only the first %d openings", Max))
	}
	if s.Skipped > 0 {
		notes = append(notes, fmt.Sprintf("left out %d of %d openings, which repeat a position or are over", s.Skipped, s.Skipped+len(s.Records)))
	}
	return notes
}

// Read finds which of the candidates a file belongs to. Games are cut after plies
// moves, unless that is 0.
func Read(ctx context.Context, path string, decoder textfile.Decoder, candidates games.Catalog, plies int) (Set, error) {
	file, err := decoder.Open(path)
	if err != nil {
		return Set{}, err
	}
	defer file.Close()
	d, all, err := openingsIn(bufio.NewReaderSize(file, sampleSize), path, candidates, plies)
	if err != nil {
		return Set{}, err
	}
	set, seen := Set{Game: d}, map[uint64]bool{}
	for record, err := range all {
		if err = errors.Join(err, ctx.Err()); err != nil {
			return Set{}, err
		}
		if len(set.Records) == Max {
			set.More = true
			break
		}
		if plies > 0 {
			record.Rewind(plies)
		}
		record.Cap = d.MoveCap
		if record.Ended() || seen[record.State().Hash()] {
			set.Skipped++
			continue
		}
		seen[record.State().Hash()] = true
		set.Records = append(set.Records, record)
	}
	if len(set.Records) == 0 {
		advice := "give PDN, PGN or a position or an opening on each line"
		if set.Skipped > 0 {
			advice = "each is already over, so cut the games short (--help has the flag)"
		}
		return Set{}, fmt.Errorf("%s has no opening of %s that leaves a game to play: %s", path, d.Rules.Name(), advice)
	}
	return set, nil
}

// openingsIn tells positions from games by the file's first lines, or failing
// that by its extension.
func openingsIn(text *bufio.Reader, path string, candidates games.Catalog, plies int) (*games.Definition, iter.Seq2[*rules.Record, error], error) {
	sample, _ := text.Peek(sampleSize) // an error comes again with the reading
	for line := range strings.Lines(string(sample)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			break
		}
		for _, d := range candidates {
			if _, err := d.Rules.ParsePosition(line); err == nil && line != "" {
				return d, positionLines(text, path, d.Rules), nil
			}
		}
	}
	d := candidates[0]
	if extension := strings.ToLower(filepath.Ext(path)); extension == ".fen" || extension == ".epd" {
		return d, positionLines(text, path, d.Rules), nil
	}
	reader := pgn.NewReader(text, path, d.Rules)
	if slices.ContainsFunc(candidates, func(d *games.Definition) bool { return isList(sample, d.Rules) }) {
		reader.SplitLines()
	}
	d, err := gamefile.Identify(reader, candidates)
	return d, openingGames(reader, plies), err
}

// isList tells an opening on each line from games without tags that run over several.
// In a list every line can be played from the start. If the text cannot be read as games
// either, half of the lines will do, so that the error names the line with the slip.
func isList(sample []byte, game rules.Game) bool {
	if len(sample) == sampleSize {
		sample = sample[:1+bytes.LastIndexAny(sample, "\r\n")]
	}
	if bytes.ContainsAny(sample, "[") || laterMove.Match(sample) {
		return false
	}
	count := func(reader *pgn.Reader) (legal, faulty int) {
		for g, err := reader.Next(); g != nil; g, err = reader.Next() {
			if err != nil {
				faulty++
			} else {
				legal++
			}
		}
		return legal, faulty
	}
	byLines := pgn.NewReader(bytes.NewReader(sample), "", game)
	byLines.SplitLines()
	legal, faulty := count(byLines)
	_, faultyGames := count(pgn.NewReader(bytes.NewReader(sample), "", game))
	return legal > 0 && (faulty == 0 || faultyGames > 0 && legal >= faulty)
}

// laterMove matches a line that goes on with a game.
var laterMove = regexp.MustCompile(`[\r\n]\s*([2-9]\.|\d\d+\.|1\.\.)`)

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
