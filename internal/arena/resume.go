package arena

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/lines"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
)

// A savedMatch is what reading found in a tournament's file. Its places count each line end as one byte.
type savedMatch struct {
	// end is that of the last whole round, or 0.
	end int64
	// tail is all that follows, and torn says that it is a round whose writing was cut short.
	tail string
	torn bool
}

// resume counts the rounds in the file. It changes nothing in it before all is found in order,
// and then removes only a torn round.
func (a *archive) resume(ctx context.Context, t Tournament, y *tally) error {
	file, err := os.Open(a.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	saved, err := a.read(ctx, file, t, y)
	size, _ := file.Seek(0, io.SeekCurrent) // reading has reached the end
	_ = file.Close()                        // it was only read
	for _, pairing := range y.Pairings {
		if err == nil && pairing.Games-len(t.Game.Rules.Seats()) >= t.Games {
			err = fmt.Errorf("it has %d games to a match, more than the %d asked for", pairing.Games, t.Games)
		}
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return fmt.Errorf("%w %s: %w", ErrCannotResume, a.path, err)
	case saved.end == 0:
		return nil
	case saved.torn:
		return a.rewrite(func(file io.Reader) io.Reader {
			return io.MultiReader(io.LimitReader(lines.WithLF(file), saved.end), strings.NewReader(gameEnd))
		})
	case !strings.HasSuffix(saved.tail, gameEnd):
		a.gap = gameEnd
	}
	a.size, a.inherited = size, true
	return nil
}

// read counts the whole rounds, and judges what follows them.
func (a *archive) read(ctx context.Context, file io.ReadSeeker, t Tournament, y *tally) (saved savedMatch, err error) {
	reader, seats := pgn.NewReader(file, a.path), len(t.Game.Rules.Seats())
	var r round
	var last, unfinished *pgn.Entry // the last game of a whole round, and the one after it
	var fault error
	for fault == nil && ctx.Err() == nil {
		entry, err := reader.Scan()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil && entry.Number == 1 {
			err = checkSettings(a.settings, entry.Tags)
		}
		if err != nil {
			return saved, err
		}
		unfinished = cmp.Or(unfinished, entry)
		if err := y.readGame(&r, entry, t.Game.Rules); err != nil {
			fault = fmt.Errorf("game %d, line %d: %w", entry.Number, entry.Line, err)
		} else if len(r.games) == seats {
			if counted, err := y.add(r); !counted {
				return saved, errors.Join(fmt.Errorf("game %d ends a round that cannot count", entry.Number), err)
			}
			r, last, unfinished = round{}, entry, nil
		}
	}
	if saved, err = readTail(file, last); err != nil {
		return saved, err
	}
	switch {
	case strings.Trim(saved.tail, blank) == "" && last == nil:
	case last == nil && unfinished == nil:
		err = errForeign
	case last != nil && !errors.Is(fault, errOutOfOrder) && isTorn(saved.tail, len(r.games), t.Game.Rules):
		saved.torn = true
	case unfinished != nil:
		err = cmp.Or(fault, fmt.Errorf("the round that begins at line %d lacks a game, and is not as a match left it", unfinished.Line))
	}
	return saved, err
}

// blank is what is no text. After a power cut, zeros can stand for what never reached the disk.
const blank = "\x00\t\n "

// readTail reads what follows a game, or the whole file if there is none.
func readTail(file io.ReadSeeker, last *pgn.Entry) (savedMatch, error) {
	last = cmp.Or(last, &pgn.Entry{})
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return savedMatch{}, err
	}
	text := lines.WithLF(file)
	if _, err := io.CopyN(io.Discard, text, last.Offset); err != nil {
		return savedMatch{}, err
	}
	const limit = 8 * pgn.MaxBytes // more than a game and a round
	rest, err := io.ReadAll(io.LimitReader(text, limit))
	if err != nil || len(rest) == limit || len(rest) < last.Size {
		return savedMatch{}, cmp.Or(err, errForeign)
	}
	size := len(bytes.TrimRight(rest[:last.Size], blank))
	return savedMatch{end: last.Offset + int64(size), tail: string(rest[size:])}, nil
}

// The forms in which a match writes a game. Nothing that a person may have added fits them:
// another tag, a comment, a mark, a variation or prose.
const (
	gameEnd   = "\n\n"
	firstTag  = `[Event "` + event + "\"]\n"
	ownTags   = `Event|Site|Date|Round|Result|GameType|Variant|SetUp|FEN|Kingmaker\w+|Termination\w*|\w*TimeControl\w*|` + pairingTag + "|" + effortTag + "|" + forfeitTag
	numbered  = `(\d+\.+ )?[^\s{}()!?$;%]+`
	ownMove   = numbered + `\s\{(book|([-+]M?[\d.]+/\d+ )?[\d.]+s)\}\s`
	ownResult = `(\*|\d[-\w/]*)`
	tornMove  = `(\d+\.+ ?|` + numbered + `(\s(\{[-+M\d./ boks]*\}?)?)?)?`
)

// isTorn reports whether text is surely what a match left when it was stopped in writing: up to
// so many whole games, and then the beginning of one.
func isTorn(text string, whole int, rulebook rules.Game) bool {
	if strings.TrimSpace(text) == "" {
		return false
	}
	tag := `\[(` + ownTags
	for seat := range rulebook.Seats() {
		tag += "|" + pgn.SeatTag(rulebook, seat)
	}
	tags := regexp.QuoteMeta(firstTag) + "(" + tag + `) ".*"\]\n)*`
	rolls := ""
	if rules.HasChance(rulebook) { // they have no comment
		rolls = "(" + numbered + `\s){0,2}`
	}
	moves := `\n(` + rolls + ownMove + ")*" + rolls
	game := regexp.MustCompile("^" + tags + moves + ownResult + gameEnd)
	torn := regexp.MustCompile("^" + tags + `(\[\w*( ("[^\]\n]*\]?)?)?|` + moves + tornMove + ")?$")
	text = strings.TrimLeft(strings.TrimRight(text, "\x00"), "\n")
	for range whole {
		text = text[len(game.FindString(text)):]
	}
	return strings.HasPrefix(firstTag, text) || torn.MatchString(text)
}
