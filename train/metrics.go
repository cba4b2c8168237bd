package train

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
)

// metricsVersion is on every line of the metrics. A line that names none has this one.
const metricsVersion = 1

// maxMetricsBytes holds some 300,000 generations.
const maxMetricsBytes = 256 << 20

type metricsLine struct {
	Version int `json:"version"`
	Generation
}

// A Generation is the record of one turn of the loop, and a line of a run's metrics.jsonl.
type Generation struct {
	Generation int `json:"generation"`

	// The run's totals so far. Time between resumes does not count, and the CPU time of
	// a cluster's workers does.
	Seconds    float64 `json:"seconds"`
	CPUSeconds float64 `json:"cpu_seconds"`
	TotalGames int64   `json:"total_games"`

	// This generation's games.
	Games          int64   `json:"games"`
	Rows           int64   `json:"rows"`
	Nodes          int     `json:"nodes"` // a move
	DrawRate       float64 `json:"draw_rate"`
	GameLength     float64 `json:"game_length"`
	DistinctShare  float64 `json:"distinct_share"`
	GamesPerSecond float64 `json:"games_per_second"`
	// WorkerGamesPerSecond divides that among the workers of a cluster, by name. It is
	// nil where one process played.
	WorkerGamesPerSecond map[string]float64 `json:"worker_games_per_second,omitempty"`

	// The window held the generations since WindowStart. Fresh figures
	// are from games that the network had not seen.
	WindowStart     int     `json:"window_start"`
	SampleBytes     int64   `json:"sample_bytes"` // that this generation added
	ValueLoss       float64 `json:"value_loss"`
	ValueFreshLoss  float64 `json:"value_fresh_loss"`
	PolicyLoss      float64 `json:"policy_loss"`
	PolicyFreshLoss float64 `json:"policy_fresh_loss"`
	PolicyAccuracy  float64 `json:"policy_accuracy"`

	// Elo is the published value network's lead over generation 0, with its 95% margin. It comes
	// from a fit to the matches of all generations, so later ones revise it. This one's match was
	// against the snapshot of generation Anchor, and AnchorRounds counts its rounds by their
	// score, as [arena.Result] does.
	Elo          float64 `json:"elo"`
	EloError     float64 `json:"elo_error"`
	Anchor       int     `json:"anchor"`
	AnchorRounds []int   `json:"anchor_rounds,omitempty"`
	// DoublingElo is what that fit's trend had gained since generation DoublingFrom, at about half
	// the CPU time. It is never revised. The margin is 0 where that was not measured.
	DoublingElo      float64 `json:"doubling_elo"`
	DoublingEloError float64 `json:"doubling_elo_error"`
	DoublingFrom     int     `json:"doubling_from"`
	// The generations whose networks were the published ones after this.
	ValuePublished  int `json:"value_published"`
	PolicyPublished int `json:"policy_published"`

	// Where this generation's time went. Its games may have been played beside the last one's other stages.
	PlaySeconds  float64 `json:"play_seconds"`
	FitSeconds   float64 `json:"fit_seconds"`
	RateSeconds  float64 `json:"rate_seconds"`
	OtherSeconds float64 `json:"other_seconds"`
}

// History reads the generations of the run in dir, which may be at work.
func History(dir string) ([]Generation, error) {
	path := rundir.Dir(dir).Path(rundir.Metrics)
	file, err := textfile.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds no whole run: %w", dir, err)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	const advice = "resuming the run writes it again"
	var history []Generation
	for decoder := json.NewDecoder(io.LimitReader(file, maxMetricsBytes)); ; {
		var line metricsLine
		switch err := decoder.Decode(&line); {
		case errors.Is(err, io.EOF):
			if err := checkHistory(history); err != nil {
				return nil, fmt.Errorf("%s is damaged: %w; %s", path, err, advice)
			}
			return history, nil
		case line.Version > metricsVersion:
			return nil, fmt.Errorf("%s: %w", path, errNewer)
		case err != nil || line.Generation.Generation != len(history):
			return nil, fmt.Errorf("%s is damaged at line %d (%w): %s", path, len(history)+1, cmp.Or(err, errors.New("it is out of order")), advice)
		}
		history = append(history, line.Generation)
	}
}

// checkHistory makes sure that a history can be indexed by the generations that it names,
// and that its counts can be added to.
func checkHistory(history []Generation) error {
	if len(history) == 0 {
		return errors.New("it lists no generation")
	}
	for i, g := range history {
		if g.Generation != i || min(g.WindowStart, g.ValuePublished, g.Anchor, g.DoublingFrom) < 0 || max(g.WindowStart, g.ValuePublished, g.Anchor, g.DoublingFrom) > i {
			return fmt.Errorf("generation %d is missing or out of order", i)
		}
		if min(g.TotalGames, g.Games, g.SampleBytes) < 0 || max(g.TotalGames, g.Games, g.SampleBytes) > 1<<44 || g.Seconds < 0 || g.Seconds > 1e9 {
			return fmt.Errorf("generation %d has an impossible count or time", i)
		}
		if rounds := g.AnchorRounds; rounds != nil && (len(rounds) < 2 || slices.Min(rounds) < 0 || slices.Max(rounds) > 1e6) {
			return fmt.Errorf("generation %d has an impossible match", i)
		}
	}
	return nil
}

func writeHistory(w io.Writer, history []Generation) error {
	encoder := json.NewEncoder(w)
	for _, g := range history {
		if err := encoder.Encode(metricsLine{metricsVersion, g}); err != nil {
			return err
		}
	}
	return nil
}
