// Package checkers holds what American checkers has beyond its rules and its encoder.
package checkers

import "github.com/kingmaker/kingmaker/games"

// Tune suits the classic policy network, which must work everything out from 32 inputs. That takes many
// samples and long steps.
func Tune(s *games.Settings) { s.PolicyReuse, s.PolicyBatch, s.PolicyRate = 8, 2048, 0.035 }
