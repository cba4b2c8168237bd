package report

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/run/chart"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// Learned says what the networks of the run in dir, whose newest generation is given, have found out about
// their game. It is empty for a game without a layout. It goes without the files that it cannot read.
// A quick look judges fewer positions.
func Learned(game *games.Definition, dir rundir.Dir, newest int, quick bool) []chart.Section {
	if game.Layout == nil {
		return nil
	}
	s := study{game: game, dir: dir, newest: newest}
	positions := 30000
	if quick {
		positions = 6000
	}
	s.samplePositions(positions)
	sections := slices.Concat(s.pieces(), s.patterns(), s.firstMoves())
	if len(sections) == 0 {
		return nil
	}
	return append([]chart.Section{{Heading: "What it learned", Text: fmt.Sprintf("This is how the networks of generation %d see the game.", newest)}}, sections...)
}

// A study looks into the networks of one run.
type study struct {
	game   *games.Definition
	dir    rundir.Dir
	newest int
	// packed has the quiet positions of the latest games.
	packed [][]byte
}

// samplePositions takes some of those that a value network learns from. Neighbours in a game say much the same.
func (s *study) samplePositions(count int) {
	const stride = 3
	enough := stride * count
	shards, _ := s.dir.Shards()
	samples, state := learn.NewSamples(nn.ValueKind, s.game.Rules), s.game.Rules.Start()
	for _, file := range slices.Backward(shards) {
		if file.Generation > s.newest || samples.Len() >= enough || file.Generation == 0 && samples.Len() > 0 {
			continue
		}
		shard, err := datasets.Load(file.Path, s.game.Rules)
		for i := 0; err == nil && i < len(shard.Games) && samples.Len() < enough; i++ {
			err = learn.Labeller{Kind: nn.ValueKind}.Append(&samples, shard, shard.Games[i], state)
		}
	}
	size := len(state.AppendPacked(nil))
	for i := 0; i < samples.Len(); i += stride {
		s.packed = append(s.packed, samples.At(i)[:size])
	}
}

func (s *study) positions(yield func(rules.State) bool) {
	state := s.game.Rules.Start()
	for _, packed := range s.packed {
		if state.Unpack(packed) == nil && !yield(state) {
			return
		}
	}
}

// networks yields those of the snapshots, and then the newest.
func (s *study) networks(kind nn.Kind) iter.Seq2[int, *nn.Network] {
	return func(yield func(int, *nn.Network) bool) {
		for generation := 0; ; generation = max(1, 2*generation) {
			path := s.dir.SnapshotPath(generation, kind)
			if generation >= s.newest {
				generation, path = s.newest, s.dir.Path(kind.FileName())
			}
			if net, err := s.game.Model(kind, path); err == nil && !yield(generation, net) || generation == s.newest {
				return
			}
		}
	}
}

func (s *study) board(title, caption string) chart.Board {
	return chart.Board{Title: title, Caption: caption, Layout: s.game.Layout, Seats: s.game.Rules.Seats()}
}

// firstMoves shows the policy's favourites in a few generations, of which the last is the newest.
func (s *study) firstMoves() []chart.Section {
	const mostBoards, mostMoves = 5, 3
	game, start := s.game.Rules, s.game.Rules.Start()
	moves := start.AppendMoves(nil)
	if rules.Rolling(start) || len(moves) < 2 || len(s.game.Layout.Cells) == 0 {
		return nil
	}
	var boards []chart.Board
	for generation, net := range s.networks(nn.PolicyKind) {
		policy, err := nn.NewPolicy(net, game, s.game.EncoderOf(net))
		if err != nil {
			continue
		}
		b, favourites := s.board(fmt.Sprint("Generation ", generation), ""), policy.Rank(start, moves)
		var names []string
		for _, f := range favourites[:min(mostMoves, len(moves))] {
			b.Moves = append(b.Moves, chart.Move{Path: s.game.Layout.Path(nil, start, f.Move), Weight: f.Probability / favourites[0].Probability})
			names = append(names, fmt.Sprintf("%s %.1f%%", game.FormatMove(start, f.Move), 100*f.Probability))
		}
		b.Pieces, b.Caption = s.game.Layout.Pieces(start), strings.Join(names, "\n")
		boards = append(boards, b)
	}
	if len(boards) == 0 {
		return nil
	}
	var shown []chart.Board
	for _, i := range spread(len(boards), mostBoards) {
		shown = append(shown, boards[i])
	}
	return []chart.Section{{
		Subheading: "Favourite first moves", Boards: shown,
		Text: "These are the policy network's probabilities at the start, with no looking ahead.",
	}}
}

// spread picks at most so many of count places evenly, and always the last.
func spread(count, most int) []int {
	places := make([]int, min(count, most))
	for i := range places {
		places[len(places)-1-i] = count - 1 - i*(count-1)/max(1, len(places)-1)
	}
	return places
}
