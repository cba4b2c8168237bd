package web

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"

	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/table"
	"github.com/kingmaker/kingmaker/rules"
)

// maxImported is how many games of a file are listed.
const maxImported = 200

type importedGame struct {
	Game     string       `json:"game"`
	Position string       `json:"position"`
	Moves    []string     `json:"moves"`
	Players  []string     `json:"players"`
	Event    string       `json:"event"`
	Date     string       `json:"date"`
	Result   string       `json:"result"`
	Error    *fault.Error `json:"error,omitempty"`
}

type importedFile struct {
	Games []importedGame `json:"games"`
	More  bool           `json:"more"`
}

func (s *Server) importFile(r *http.Request) (any, error) {
	gameSpec, name := r.URL.Query().Get("game"), cmp.Or(r.URL.Query().Get("name"), "the file")
	d, err := s.hub.FindGame(gameSpec)
	if err != nil {
		return nil, err
	}
	if err := takeTurn(r.Context(), s.importing); err != nil {
		return nil, err
	}
	defer func() { <-s.importing }()
	content, err := readAll(r.Body, maxFile)
	if err != nil {
		return nil, err
	}
	var decoder textfile.Decoder
	if err := decoder.SetEncoding(cmp.Or(r.URL.Query().Get("encoding"), "utf-8")); err != nil {
		return nil, fault.BadFile.Because("the encoding is unknown: %v", err)
	}
	text, err := decoder.NewReader(bytes.NewReader(content), name)
	if err == nil {
		content, err = readAll(text, maxFile) // again, since it may have been compressed
	}
	if err != nil {
		return nil, badFile(err)
	}
	reader := pgn.NewReader(bytes.NewReader(content), name, d.Rules)
	if gameSpec == "" {
		if d, err = gamefile.Identify(reader, s.config.Catalog); err != nil {
			return nil, badFile(err)
		}
	}
	return readGames(reader, d.Rules)
}

func badFile(err error) *fault.Error {
	if e, ok := errors.AsType[*fault.Error](err); ok {
		return e
	}
	return fault.BadFile.Because("%.300v", err)
}

// readGames fails only if no game has anything to show.
func readGames(reader *pgn.Reader, game rules.Game) (file importedFile, err error) {
	usable, cause := false, fault.BadFile.Because("the file holds no game")
	for {
		entry, err := reader.Scan()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			cause, file.More = badFile(err), true
			break
		}
		if file.More = len(file.Games) == maxImported; file.More {
			break
		}
		g := importGame(entry, game)
		if file.Games, usable = append(file.Games, g), usable || g.Error == nil || len(g.Moves) > 0; len(file.Games) == 1 {
			cause = g.Error
		}
	}
	if !usable {
		return file, cause
	}
	return file, nil
}

func importGame(entry *pgn.Entry, game rules.Game) importedGame {
	played, err := entry.Replay(game)
	g := importedGame{
		Game: game.Name(), Moves: []string{}, Event: entry.Tags.Get("Event"), Date: entry.Tags.Get("Date"),
		Result: pgn.Result(played.Outcome, len(game.Seats())),
	}
	for seat := range game.Seats() {
		g.Players = append(g.Players, entry.Tags.Player(game, seat))
	}
	if err != nil {
		g.Error = badFile(err)
	}
	if played.Record == nil {
		return g
	}
	s := game.Start()
	s.CopyFrom(played.Record.Start())
	g.Position = game.FormatPosition(s)
	for _, m := range played.Record.Moves() {
		if len(g.Moves) == table.MaxPlies {
			g.Error = table.TooLong()
			break
		}
		g.Moves = append(g.Moves, game.FormatMove(s, m))
		s.Play(s, m)
	}
	return g
}
