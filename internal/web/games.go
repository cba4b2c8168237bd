package web

import (
	"net/http"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/roster"
)

// apiVersion is that of docs/web-api.md.
const apiVersion = 1

type serverInfo struct {
	Version int        `json:"version"`
	Games   []gameInfo `json:"games"`
}

type gameInfo struct {
	ID        string            `json:"id"`
	Name      string            `json:"name"`
	Options   map[string]string `json:"options"`
	Seats     []string          `json:"seats"`
	AnyFirst  bool              `json:"any_first"`
	Start     string            `json:"start"`
	Editable  bool              `json:"editable,omitempty"`
	Layout    board.Layout      `json:"layout"`
	Bots      []*roster.Bot     `json:"bots"`
	Evaluates bool              `json:"evaluates,omitempty"`
	Policy    bool              `json:"policy,omitempty"`
}

func (s *Server) describe(*http.Request) (any, error) {
	s.roster.Refresh()
	var list []gameInfo
	for _, d := range s.config.Catalog {
		name, options, err := spec.Parse(d.Rules.Name())
		if err != nil {
			return nil, err
		}
		adviser, _ := s.roster.Find(d, "")
		info := gameInfo{
			ID: d.Rules.Name(), Name: name, Options: options,
			Start: d.Rules.FormatPosition(d.Rules.Start()), Editable: board.For(d).Editable(),
			Layout: board.For(d).Layout(), Bots: s.roster.List(d), Evaluates: adviser.Evaluates, Policy: adviser.Policy,
		}
		if _, info.AnyFirst = board.For(d).Opening(0); options == nil {
			info.Options = map[string]string{}
		}
		for _, seat := range d.Rules.Seats() {
			info.Seats = append(info.Seats, board.Code(seat))
		}
		list = append(list, info)
	}
	return serverInfo{apiVersion, list}, nil
}

func (s *Server) findGame(gameSpec string) (*games.Definition, error) {
	d, err := s.config.Catalog.Find(gameSpec)
	if err != nil {
		return nil, fault.UnknownGame.Because("%.300v", err)
	}
	return d, nil
}
