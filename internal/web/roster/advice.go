package roster

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/rules"
)

// Advice is a hint and an evaluation, as the page takes them. Where a roll is due it has no move.
type Advice struct {
	Ply  int         `json:"ply"`
	Move *board.Move `json:"move,omitempty"`
	Line []string    `json:"line,omitempty"`
	// Scores are each seat's expected result, where the bot can tell.
	Scores []float32 `json:"scores,omitempty"`
	Mate   int       `json:"mate,omitempty"`
	Depth  int       `json:"depth,omitempty"`
}

// Advise asks a bot about a record's position, for half the time of a move.
func (r *Roster) Advise(ctx context.Context, d *games.Definition, bot *Bot, record *rules.Record) (Advice, error) {
	result, seats := Advice{Ply: len(record.Moves())}, len(d.Rules.Seats())
	if outcome, ended := record.Outcome(); ended {
		result.Scores = outcome.Scores[:seats]
		return result, nil
	}
	var found bots.Analysis
	err := r.withBot(ctx, bot, record.State().Hash(), r.think/2, func(ctx context.Context, thinker *engine.Bot) (err error) {
		if bot.Evaluates { // such a level is careless only in play
			if found, err = thinker.Analyze(ctx, record, bots.Limits{Nodes: mostNodes}); errors.Is(err, ctx.Err()) {
				return nil
			}
			return err
		}
		if !rules.Rolling(record.State()) {
			found.Move, err = choose(ctx, thinker, record)
			found.Line = []rules.Move{found.Move}
		}
		return err
	})
	if err != nil {
		return result, err
	}
	s := d.Rules.Start()
	s.CopyFrom(record.State())
	if result.Mate, result.Depth = found.Mate, found.Depth; !rules.Rolling(s) {
		result.Move = new(board.For(d).Move(s, found.Move))
	}
	for _, m := range found.Line {
		result.Line = append(result.Line, d.Rules.FormatMove(s, m))
		s.Play(s, m)
	}
	if bot.Evaluates {
		result.Scores, err = r.scores(ctx, bot, record.State(), seats, found.Score)
	}
	return result, err
}

// scores spreads the search's score for the mover to all seats. Where there are more
// than two, the search does not tell the rivals apart, and the value network does.
func (r *Roster) scores(ctx context.Context, bot *Bot, s rules.State, seats int, own float32) ([]float32, error) {
	scores := slices.Repeat([]float32{1 - own}, seats)
	if seats > 2 && bot.value != nil {
		value, err := bot.value.get(ctx)
		if err != nil {
			return nil, r.failure(bot, err)
		}
		for after, logit := range value.Clone().Outputs(s)[:seats] {
			scores[(s.Seat()+after)%seats] = search.Expectation(int(logit))
		}
	}
	if scores[s.Seat()] = own; seats > 2 {
		scores = balance(scores, s)
	}
	return scores, nil
}

// balance makes separate guesses average one half, as the scores of every outcome do.
// It multiplies all odds by one factor, and keeps each seat to the places still open.
func balance(guesses []float32, s rules.State) []float32 {
	const sure, widest, halvings = 1 - 1e-6, 30.0, 40
	race, _ := s.(rules.Racer)
	scores := make([]float32, len(guesses))
	shift := 0.0 // the logarithm of the factor
	for i := range halvings {
		excess := -float32(len(scores)) / 2
		for seat, guess := range guesses {
			p := max(1-sure, min(float64(guess), sure))
			scores[seat] = float32(p / (p + (1-p)*math.Exp(-shift)))
			if race != nil {
				lowest, highest := race.ScoreRange(seat)
				scores[seat] = max(lowest, min(scores[seat], highest))
			}
			excess += scores[seat]
		}
		shift -= math.Copysign(math.Ldexp(widest, -i-1), float64(excess))
	}
	return scores
}

// AcceptsDraw answers for the bot in a seat. Early in a game from the start it accepts
// only when it stands badly, and later unless it stands better.
func (r *Roster) AcceptsDraw(ctx context.Context, d *games.Definition, record *rules.Record, seat int) bool {
	const earlyPlies, badly, better = 30, 0.3, 0.54
	adviser, _ := r.Find(d, "")
	advice, err := r.Advise(ctx, d, adviser, record)
	if err != nil || advice.Scores == nil {
		return false
	}
	if len(record.Moves()) < earlyPlies && record.Start().Hash() == d.Rules.Start().Hash() {
		return advice.Scores[seat] < badly
	}
	return advice.Scores[seat] < better
}

// Preferences are the policy network's chances for the legal moves, by their text.
type Preferences struct {
	Ply         int                `json:"ply"`
	Preferences map[string]float64 `json:"preferences"`
}

// Prefer asks a bot's policy network, which is too quick to need a worker.
func (r *Roster) Prefer(ctx context.Context, bot *Bot, record *rules.Record) (Preferences, error) {
	result := Preferences{len(record.Moves()), map[string]float64{}}
	if bot.policy == nil {
		return result, fault.NoModel.Because("there is no policy network to ask")
	}
	policy, err := bot.policy.get(ctx)
	if err != nil || record.Ended() || rules.Rolling(record.State()) {
		return result, r.failure(bot, err)
	}
	for _, m := range policy.Clone().Rank(record.State(), record.Legal()) {
		result.Preferences[record.Game().FormatMove(record.State(), m.Move)] = m.Probability
	}
	return result, nil
}
