package study

import (
	"errors"
	"hash/crc32"
	"slices"
	"sync/atomic"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/rules"
)

// A game is the tree of one text. Only an edit changes one, and it reads its own.
type game struct {
	// rev tells this text from others, since a node's number holds for one text alone.
	rev  uint32
	tree *pgn.Tree
	// nodes has the root, and then each move after its parent.
	nodes []*pgn.Node
	fault error
	whole bool // the tree has all of the text
	setUp bool
	// task is nil until the game has been practised.
	task atomic.Pointer[Task]
}

func (s *study) read(text string) *game {
	scanned := s.scan(text)
	tree, err := scanned.Tree(s.def.Rules)
	if located, ok := errors.AsType[*pgn.Error](err); ok {
		err = located.Err // its line is not the file's
	}
	return &game{rev: revOf(text), tree: tree, nodes: nodesOf(tree), fault: err, whole: !scanned.PastLimit, setUp: s.isSetUp(scanned.Tags)}
}

func revOf(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

func nodesOf(tree *pgn.Tree) []*pgn.Node {
	nodes := []*pgn.Node{tree.Root}
	tree.Walk(func(n *pgn.Node, _ *pgn.Cursor) { nodes = append(nodes, n) })
	return nodes
}

// isSetUp reports whether a game begins at a position of its own. Many files give the usual one as a FEN too.
func (s *study) isSetUp(tags pgn.Tags) bool {
	if tags.Get("FEN") == "" {
		return false
	}
	start, err := s.def.Rules.ParsePosition(tags.Get("FEN"))
	return err == nil && !slices.Contains(s.usual, s.def.Rules.FormatPosition(start))
}

func stale() error { return fault.Stale.Because("the game has been changed") }

// game returns a game of the file, which must not be changed.
func (s *study) game(number int) (*game, error) {
	if err := s.checkNumber(number); err != nil {
		return nil, err
	}
	if s.shown == nil || s.shownNumber != number {
		s.shown, s.shownNumber = s.read(s.games[number-1].text()), number
	}
	return s.shown, nil
}

// asked returns the game that a request is about, if its first position is known and the
// client has seen it as it is.
func (s *study) asked(r Request) (*game, error) {
	g, err := s.game(r.Number)
	switch {
	case err != nil:
		return nil, err
	case g.rev != r.Rev:
		return nil, stale()
	case r.Node < 0 || r.Node >= len(g.nodes):
		return nil, fault.BadRequest.Because("node is %d, and must be from 0 to %d", r.Node, len(g.nodes)-1)
	case g.tree.Cursor() == nil:
		return nil, badFile(g.fault)
	}
	return g, nil
}

// playable is the node, or the last before it that can be played.
func playable(n *pgn.Node) *pgn.Node {
	for n.Unplayed != "" {
		n = n.Parent
	}
	return n
}

// A Frame is a position, and why the rules would end the game there.
type Frame struct {
	board.Frame
	Ending string `json:"ending,omitempty"`
}

func (s *study) frame(r Request) (Frame, error) {
	g, err := s.asked(r)
	if err != nil {
		return Frame{}, err
	}
	return s.frameOf(g.tree.Record(g.nodes[r.Node])), nil
}

// frameOf also offers the moves after a draw that the players need not have claimed.
func (s *study) frameOf(record *rules.Record) Frame {
	var last *board.Move
	if plies := len(record.Moves()); plies > 0 {
		before := record.Clone()
		before.Rewind(plies - 1)
		last = new(s.board.Move(before.State(), record.Moves()[plies-1]))
	}
	outcome, ended := record.Outcome()
	frame := Frame{s.board.Frame(record, last), board.Code(outcome.Reason)}
	if ended && goesOn(record) {
		for _, m := range record.Legal() {
			frame.Legal = append(frame.Legal, s.board.Move(record.State(), m))
		}
	}
	return frame
}

// goesOn reports whether a move can be made, which it can after a draw by rule.
func goesOn(record *rules.Record) bool {
	outcome, ended := record.Outcome()
	scores := outcome.Scores[:len(record.Game().Seats())]
	return len(record.Legal()) > 0 && (!ended || slices.Min(scores) == slices.Max(scores))
}

// play adds moves, as text, to a record.
func play(record *rules.Record, moves ...string) error {
	for _, text := range moves {
		if !goesOn(record) {
			return fault.GameOver.Because("%.40q comes after the end of the game", text)
		}
		m, err := record.Game().ParseMove(record.State(), text)
		if err == nil {
			err = record.Play(m)
		}
		if err != nil {
			return fault.IllegalMove.Because("%.300v", err)
		}
	}
	return nil
}
