package study

import (
	"slices"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/rules"
)

// A Setup is a position from the editor: its text, or else its pieces and mover.
type Setup struct {
	Position string        `json:"position"`
	Pieces   []board.Piece `json:"pieces"`
	Mover    int           `json:"mover"`
}

func (s *study) state(setup Setup) (state rules.State, err error) {
	if setup.Position != "" {
		state, err = s.def.Rules.ParsePosition(pgn.Position(setup.Position))
	} else {
		state, err = s.board.Setup(setup.Pieces, setup.Mover)
	}
	if err != nil {
		return nil, fault.OfPosition(err)
	}
	return state, nil
}

// preview shows a position, or says why there is none.
func (s *study) preview(setup Setup) (Frame, error) {
	state, err := s.state(setup)
	if err != nil {
		return Frame{}, err
	}
	return s.frameOf(rules.NewRecord(s.def.Rules, state)), nil
}

// start adds a game from a position to the file. It takes the place of the request's game
// only if that is blank.
func (s *study) start(r Request) (View, error) {
	state, err := s.state(r.Setup)
	if err != nil {
		return View{}, err
	}
	g, err := s.game(r.Number)
	if err != nil {
		return View{}, err
	}
	tree := pgn.NewTree(s.def.Rules, state)
	if blank := g.fault == nil && len(g.nodes) == 1 && !g.setUp && !g.tree.Finished(); blank {
		tree.Tags, tree.Root.Comment = g.tree.Tags, g.tree.Root.Comment
		return s.replace(r, string(tree.Append(nil)), 0)
	}
	if len(s.games) == MaxGames {
		return View{}, tooManyGames()
	}
	s.games = append(s.games, entry{serial: s.games[len(s.games)-1].serial + 1})
	if err := s.store(len(s.games), storedGame{Text: string(tree.Append(nil))}); err != nil {
		s.games = s.games[:len(s.games)-1]
		return View{}, err
	}
	return s.view(len(s.games), 0)
}

// removeGame deletes a game that start has added, and shows the one before it.
func (s *study) removeGame(r Request) (View, error) {
	if _, err := s.asked(r); err != nil {
		return View{}, err
	}
	e := s.games[r.Number-1]
	if e.original != "" {
		return View{}, fault.NotAllowed.Because("only an added game can be removed")
	}
	if err := s.library.failure(s.library.Storage.Put(s.key(e.serial), nil)); err != nil {
		return View{}, err
	}
	s.games, s.shown = slices.Delete(s.games, r.Number-1, r.Number), nil
	for i := r.Number - 1; i < len(s.games); i++ {
		s.games[i].heading.Number--
	}
	return s.view(r.Number-1, 0)
}
