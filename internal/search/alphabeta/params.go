package alphabeta

import "cmp"

// Params shape the pruning. Package bots explains them. Zero stands for the default, and
// all but Reduction are in hundredths of [Units.Unit].
type Params struct {
	ReverseFutility, Futility, Razoring, Singular, Delta, Aspiration, Correction, Reduction int
}

// Tune fits the search to its evaluation. It must come before AddThread.
func (s *Searcher) Tune(units Units, p Params) {
	s.unit = units.Unit
	scaled := func(given, usual int) int { return cmp.Or(given, usual) * s.unit / 100 }
	s.params = Params{
		ReverseFutility: scaled(p.ReverseFutility, 70), Futility: scaled(p.Futility, 110), Razoring: scaled(p.Razoring, 150),
		Singular: scaled(p.Singular, 25), Delta: scaled(p.Delta, 80), Aspiration: max(scaled(p.Aspiration, 20), 1),
		Reduction: cmp.Or(p.Reduction, 45),
	}
	if s.stack[0].structured != nil {
		s.params.Correction = scaled(p.Correction, 125)
	}
}
