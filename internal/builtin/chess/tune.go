package chess

import "github.com/kingmaker/kingmaker/games"

// Tune suits a game that tactics decide, where scores teach more than results do, and many shallow games
// more than a few deep ones. In time they give enough samples for a wider network.
func Tune(s *games.Settings) {
	s.Nodes, s.NodeGrowth, s.Lambda, s.Rate, s.WidenEvery = 48, 1, 0.68, 0.003, 80
}
