package report

import (
	"fmt"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/run/chart"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// patterns draws the strongest in the newest value network's tables, if it has any.
func (s *study) patterns() []chart.Section {
	const shown, sampled = 10, 1000
	// Only the places of the layout's own encoder are known to be its cells.
	net, err := s.game.Model(nn.ValueKind, s.dir.Path(nn.ValueKind.FileName()))
	if err != nil || s.game.Encoder != nil {
		return nil
	}
	var positions []rules.State
	for _, i := range spread(len(s.packed), sampled) {
		if state := s.game.Rules.Start(); state.Unpack(s.packed[i]) == nil {
			positions = append(positions, state)
		}
	}
	var boards []chart.Board
	kinds, first := len(s.game.Layout.AllKinds()), s.game.Rules.Seats()[0]
	for _, p := range mlp.Of(net).Values.Strongest(shown, s.game.EncoderOf(net), positions) {
		b := s.board(fmt.Sprintf("%+.0f Elo for %s", eloPerLogit*p.Weight, first), "")
		b.Marked, b.Pieces = p.Places, map[int]board.Piece{}
		for i, content := range p.Contents {
			if content >= 0 {
				b.Pieces[p.Places[i]] = board.Piece{Seat: content / kinds, Kind: content % kinds}
			}
		}
		boards = append(boards, b)
	}
	if len(boards) == 0 {
		return nil
	}
	return []chart.Section{{
		Subheading: "The strongest patterns", Boards: boards,
		Text: fmt.Sprintf("The value network has a weight for all that can stand in each small window of the board. These are the largest that the latest games met, with %s to move. "+
			"Windows overlap, and their weights add up.", first),
	}}
}
