package analysis

import "context"

// A Stepwise is the analysis of one game, made a search at a time by a caller who has other
// things to do in between. Its report is the one that [Judge.Run] gives.
type Stepwise struct {
	review *review
	round  []task
}

// Begin prepares the analysis of a game, whose tree must not change until it is done.
func (j Judge) Begin(g Game) *Stepwise { return &Stepwise{review: newReview(j, g)} }

// Step does the next search, and returns the report once there is none left. After an
// error the analysis cannot go on.
func (s *Stepwise) Step(ctx context.Context) (*Report, error) {
	if len(s.round) == 0 {
		s.round = s.review.backUp()
	}
	if len(s.round) == 0 {
		return s.review.report(), nil
	}
	next := s.round[0]
	s.round = s.round[1:]
	return nil, next(ctx)
}
