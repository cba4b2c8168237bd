package study

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"net/url"
	"regexp"
	"strings"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/gnubg"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// The limits on a file.
const (
	MaxFile  = 32 << 20 // bytes, also when unpacked
	MaxGames = 100_000
	maxName  = 200 // bytes
)

// FileTooLarge is the error for a file of more than MaxFile bytes.
func FileTooLarge() *fault.Error {
	return fault.TooLarge.Because("a file has at most %d MiB", MaxFile>>20).With("limit", MaxFile)
}

// An Upload is a file of games as a user has it.
type Upload struct {
	Name string
	// Game and Encoding are needed only where the file does not tell them.
	Game, Encoding string
	Content        io.Reader
}

// UploadOf is a file with what a request's query tells of it.
func UploadOf(query url.Values, content io.Reader) Upload {
	return Upload{Name: query.Get("name"), Game: query.Get("game"), Encoding: query.Get("encoding"), Content: content}
}

// Created names a new study.
type Created struct {
	Study string `json:"study"`
}

// Create makes a study of a file, and stores it.
func (l *Library) Create(u Upload) (Created, error) {
	name := cmp.Or(strings.ToValidUTF8(u.Name[:min(len(u.Name), maxName)], ""), "study")
	text, err := u.text(name)
	if err != nil {
		return Created{}, err
	}
	d, err := l.identify(u.Game, name, text)
	if err != nil {
		return Created{}, err
	}
	s, err := newStudy(l, strings.ToLower(rand.Text()[:idLength]), d, storedFile{version, d.Rules.Name(), name, text})
	if err == nil {
		err = s.checkUsable()
	}
	if err == nil {
		err = l.put(s.id, s.file)
	}
	if err != nil {
		return Created{}, err
	}
	l.place(s.id, s)
	return Created{s.id}, nil
}

var signOfGame = regexp.MustCompile(`\[\w+ +"|\b1\. ?\w+[-x\d]`)

// text asks for the encoding of a file that is not UTF-8, since saving it would spoil its names.
func (u Upload) text(name string) (string, error) {
	undecodable := false
	decoder := textfile.Decoder{Undecodable: func(string) { undecodable = true }}
	if err := decoder.SetEncoding(cmp.Or(u.Encoding, "utf-8")); err != nil {
		return "", fault.BadFile.Because("the encoding is unknown: %v", err)
	}
	stored, err := readFile(u.Content)
	if err != nil {
		return "", err
	}
	decoded, err := decoder.NewReader(bytes.NewReader(stored), name)
	if err != nil {
		return "", badFile(err)
	}
	text, err := readFile(decoded)
	if err != nil {
		return "", err
	}
	// Without a tag or a move number it is no game in any encoding, and is refused as that.
	if undecodable && u.Encoding == "" && signOfGame.Match(text) {
		return "", fault.WhichEncoding.Because("the file is not UTF-8: name its encoding")
	}
	if gnubg.Recognises(text) {
		respelled, err := gnubg.ToPGN(string(text))
		if err != nil {
			return "", badFile(err)
		}
		return respelled, nil
	}
	return string(text), nil
}

func readFile(r io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(r, MaxFile+1))
	switch {
	case len(content) > MaxFile:
		return nil, FileTooLarge()
	case err != nil:
		return nil, badFile(err)
	}
	return content, nil
}

func badFile(err error) *fault.Error { return fault.BadFile.Because("%.300v", err) }

func (l *Library) identify(gameSpec, name, text string) (*games.Definition, error) {
	d, err := l.Catalog.Find(gameSpec)
	if err != nil {
		return nil, fault.UnknownGame.Because("%.300v", err)
	}
	if gameSpec != "" {
		return d, nil
	}
	d, err = gamefile.Identify(pgn.NewReader(strings.NewReader(text), name), l.Catalog)
	if undecided, is := errors.AsType[*pgn.UndecidedError](err); is {
		return nil, fault.WhichGame.Because("%s", strings.Join(undecided.Games, " ")).With("games", undecided.Games)
	} else if err != nil {
		return nil, badFile(err)
	}
	return d, nil
}

// checkUsable refuses a file in whose first games there is nothing to show.
func (s *study) checkUsable() error {
	const sample = 50
	var first error
	for number := range min(len(s.games), sample) {
		g, _ := s.game(number + 1) // it is there
		if g.fault == nil || len(g.nodes) > 1 && g.nodes[1].Unplayed == "" || g.setUp {
			return nil
		}
		first = cmp.Or(first, g.fault)
	}
	return badFile(first)
}
