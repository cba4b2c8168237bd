package play

import (
	"math"
	"strings"

	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/stats"
)

// A matchSummary is what a match reports, and its JSON. The result at the top is the
// first bot's, against all the others. Bots are numbered from 0.
type matchSummary struct {
	Game string `json:"game"`
	matchResult
	overview
	SPRT        *matchTest     `json:"sprt,omitempty"`
	Bots        []matchBot     `json:"bots"`
	Pairings    []matchPairing `json:"pairings"`
	Forfeits    []matchForfeit `json:"forfeits"`
	Repeats     int            `json:"repeats"`
	Extended    int            `json:"extended_games"`
	TimeControl string         `json:"time_control,omitempty"`
	Interrupted bool           `json:"interrupted"`

	strengths stats.Strengths
	// short says that the game ran out of openings.
	short bool
}

type matchResult struct {
	Games           int     `json:"games"`
	Wins            int     `json:"wins"`
	Draws           int     `json:"draws"`
	Losses          int     `json:"losses"`
	Score           float64 `json:"score"`
	FirstPlaces     float64 `json:"first_places"`
	Pairs           []int   `json:"pairs"`
	Elo             float64 `json:"elo"`
	EloError        float64 `json:"elo_error"`
	NormalizedElo   float64 `json:"normalized_elo"`
	NormalizedError float64 `json:"normalized_elo_error"`
	NormalizedLow   float64 `json:"normalized_elo_low"`
	NormalizedHigh  float64 `json:"normalized_elo_high"`
	Superiority     float64 `json:"los"`
}

type matchTest struct {
	Elo0     float64        `json:"elo0"`
	Elo1     float64        `json:"elo1"`
	Alpha    float64        `json:"alpha"`
	Beta     float64        `json:"beta"`
	LLR      float64        `json:"llr"`
	Lower    float64        `json:"lower_bound"`
	Upper    float64        `json:"upper_bound"`
	Decision stats.Decision `json:"verdict"`
}

type matchBot struct {
	Name         string  `json:"name"`
	Model        string  `json:"model,omitempty"`
	Games        int     `json:"games"`
	Points       float64 `json:"points"`
	Rating       float64 `json:"rating"`
	RatingError  float64 `json:"rating_error"`
	MoveSeconds  float64 `json:"seconds_per_move"`
	NodesPerMove float64 `json:"nodes_per_move"`
}

type matchPairing struct {
	A int `json:"a"`
	B int `json:"b"`
	matchResult
}

type matchForfeit struct {
	Game   int    `json:"game"`
	Player int    `json:"bot"`
	Reason string `json:"reason"`
}

func summarizeMatch(t arena.Tournament, s arena.Standings, interrupted bool) *matchSummary {
	m := &matchSummary{
		Game: t.Game.Rules.Name(), Forfeits: []matchForfeit{}, Repeats: s.Repeats, Extended: s.Extended, TimeControl: strings.TrimPrefix(t.Clock.String(), "-"), Interrupted: interrupted,
		strengths: s.Strengths(), short: !interrupted && s.Games() < t.Games*len(s.Pairings),
	}
	m.overview = newOverview(s.Overview, t.Game.Rules.Seats(), func(seat int) (score, margin float64) {
		scores := s.Overview.Seat(seat)
		return scores.Mean(), scores.Margin()
	})
	for i, rating := range s.Ratings() {
		moves := float64(max(s.Efforts[i].Moves, 1))
		m.Bots = append(m.Bots, matchBot{
			Name: t.Players[i].Name, Model: t.Players[i].Checksum, Rating: rating.Elo, RatingError: rating.Margin,
			MoveSeconds: s.Efforts[i].Time.Seconds() / moves, NodesPerMove: float64(s.Efforts[i].Nodes) / moves,
		})
	}
	first := arena.Result{Rounds: make([]int, len(s.Pairings[0].Rounds))}
	for _, p := range s.Pairings {
		m.Pairings = append(m.Pairings, matchPairing{p.A, p.B, newMatchResult(p.Result)})
		m.Bots[p.A].addGames(p.Games, p.Score())
		m.Bots[p.B].addGames(p.Games, 1-p.Score())
		if p.A == 0 {
			addMatchResult(&first, p.Result)
		}
	}
	m.matchResult = newMatchResult(first)
	for _, forfeit := range s.Forfeits {
		m.Forfeits = append(m.Forfeits, matchForfeit(forfeit))
	}
	if test := t.SPRT; test != nil {
		alpha, beta := test.Chances()
		lower, upper := test.Bounds()
		m.SPRT = &matchTest{test.Elo0, test.Elo1, alpha, beta, test.LLR(first.Rounds), lower, upper, test.Decide(first.Rounds)}
		m.short = m.short && m.SPRT.Decision == stats.Undecided
	}
	return m
}

func (b *matchBot) addGames(games int, score float64) {
	b.Games += games
	b.Points = math.Round((b.Points+score*float64(games))*1e6) / 1e6
}

func addMatchResult(sum *arena.Result, r arena.Result) {
	sum.Games += r.Games
	sum.Wins += r.Wins
	sum.Draws += r.Draws
	sum.Losses += r.Losses
	sum.Firsts += r.Firsts
	for i, count := range r.Rounds {
		sum.Rounds[i] += count
	}
}

func newMatchResult(r arena.Result) matchResult {
	m := matchResult{
		Games: r.Games, Wins: r.Wins, Draws: r.Draws, Losses: r.Losses,
		Score: r.Score(), FirstPlaces: r.FirstPlaces(), Pairs: r.Rounds, Superiority: r.Superiority(),
	}
	m.Elo, m.EloError = r.Elo()
	m.NormalizedElo, m.NormalizedLow, m.NormalizedHigh = r.NormalizedElo()
	m.NormalizedError = max(m.NormalizedElo-m.NormalizedLow, m.NormalizedHigh-m.NormalizedElo)
	return m
}
