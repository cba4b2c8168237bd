// Package openings reads the positions that games start from: PDN, PGN, or a
// list with a position or an opening on each line.
package openings

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/internal/remedy"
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
	// Broken counts the variations that end early, at a word that is no legal move.
	Broken int
	// More says that the file goes on past Max.
	More bool
}

// Notes tell the user what was taken from the file, and what was left out.
func (s Set) Notes() (notes []string) {
	if count := len(s.Records); count == 1 {
		notes = append(notes, "1 opening of "+s.Game.Rules.Name())
	} else if count > 1 {
		notes = append(notes, fmt.Sprintf("%d openings of %s", count, s.Game.Rules.Name()))
	}
	if s.More {
		notes = append(notes, fmt.Sprintf("taking only the first %d openings", Max))
	}
	if s.Broken > 0 {
		notes = append(notes, fmt.Sprintf("%d of its variations have a word that is no legal move, and are taken only as far as that", s.Broken))
	}
	if s.Skipped > 0 {
		notes = append(notes, fmt.Sprintf("left out %d of %d openings, which repeat a position or are over", s.Skipped, s.Skipped+len(s.Records)))
	}
	return notes
}

// Read finds which of the candidates a file belongs to. Each variation of a game is an opening. All
// are cut after plies moves, unless that is 0.
func Read(ctx context.Context, path string, decoder textfile.Decoder, candidates games.Catalog, plies int) (Set, error) {
	file, err := decoder.Open(path)
	if err != nil {
		return Set{}, err
	}
	defer file.Close()
	text, err := pgn.Translated(file, path)
	if err != nil {
		return Set{}, err
	}
	var set Set
	all, err := set.open(bufio.NewReaderSize(text, sampleSize), path, candidates, plies)
	if err != nil {
		return Set{}, err
	}
	d, seen := set.Game, map[uint64]bool{}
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
		err := fmt.Errorf("%s has no opening of %s that leaves a game to play", path, d.Rules.Name())
		if set.Skipped > 0 {
			return Set{}, remedy.CutOpenings.For(fmt.Errorf("%w, since each is already over", err))
		}
		return Set{}, fmt.Errorf("%w: give PDN, PGN or a position or an opening on each line", err)
	}
	return set, nil
}

// open finds the file's game. It tells positions from games by the first lines, or failing
// that by the extension.
func (s *Set) open(text *bufio.Reader, path string, candidates games.Catalog, plies int) (_ iter.Seq2[*rules.Record, error], err error) {
	sample, _ := text.Peek(sampleSize) // an error comes again with the reading
	for line := range strings.Lines(string(sample)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			break
		}
		for _, d := range candidates {
			if _, err := parsePosition(d.Rules, line); err == nil && line != "" {
				s.Game = d
				return positionLines(text, path, d.Rules), nil
			}
		}
	}
	s.Game = candidates[0]
	if extension := strings.ToLower(filepath.Ext(path)); extension == ".fen" || extension == ".epd" {
		return positionLines(text, path, s.Game.Rules), nil
	}
	reader := pgn.NewReader(text, path)
	reader.AllowList(gamefile.Rules(candidates)...)
	s.Game, err = gamefile.Identify(reader, candidates)
	return s.games(reader, plies), err
}

// parsePosition reads a line that may end with a # comment.
func parsePosition(game rules.Game, line string) (rules.State, error) {
	start, err := game.ParsePosition(line)
	if i := strings.Index(strings.ReplaceAll(line, "\t", " "), " #"); err != nil && i > 0 {
		return game.ParsePosition(strings.TrimSpace(line[:i]))
	}
	return start, err
}

func positionLines(text io.Reader, path string, game rules.Game) iter.Seq2[*rules.Record, error] {
	return func(yield func(*rules.Record, error) bool) {
		scanner, number := bufio.NewScanner(text), 1
		for ; scanner.Scan(); number++ {
			line := strings.TrimSpace(scanner.Text())
			if line == "" || line[0] == '#' {
				continue
			}
			start, err := parsePosition(game, line)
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

// games gives each line of each game. It overlooks a fault that comes after the plies wanted,
// unless they are 0.
func (s *Set) games(reader *pgn.Reader, plies int) iter.Seq2[*rules.Record, error] {
	reaches := func(game *pgn.Game) bool {
		return plies > 0 && game.Record != nil && len(game.Record.Moves()) >= plies
	}
	return func(yield func(*rules.Record, error) bool) {
		entry, err := reader.Scan()
		for ; err == nil; entry, err = reader.Scan() {
			game, err := entry.Replay(s.Game.Rules)
			if err != nil && !reaches(game) {
				yield(nil, err)
				return
			}
			for record := range s.lines(entry, game, plies) {
				if !yield(record, nil) {
					return
				}
			}
		}
		if !errors.Is(err, io.EOF) {
			yield(nil, err)
		}
	}
}

func (s *Set) lines(entry *pgn.Entry, game *pgn.Game, plies int) iter.Seq[*rules.Record] {
	if !entry.HasVariations() {
		return slices.Values([]*rules.Record{game.Record})
	}
	tree, fault := entry.Tree(s.Game.Rules)
	tree.Walk(func(n *pgn.Node, before *pgn.Cursor) {
		if fault == nil && before != nil && n.Unplayed != "" {
			s.Broken++
		}
	})
	return tree.Lines(plies)
}
