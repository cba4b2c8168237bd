package train

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// MetricsFile is the name in a run's folder of its generations, one a line.
const MetricsFile = "metrics.jsonl"

// A Generation is the record of one turn of the loop.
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
	// WorkerRates divides that among the workers of a cluster, by name.
	WorkerRates map[string]float64 `json:"worker_games_per_second,omitempty"`

	// The window held the generations since WindowStart. Fresh figures
	// are from games that the network had not seen.
	WindowStart     int     `json:"window_start"`
	SampleBytes     int64   `json:"sample_bytes"` // that this generation added
	ValueLoss       float64 `json:"value_loss"`
	ValueFreshLoss  float64 `json:"value_fresh_loss"`
	PolicyLoss      float64 `json:"policy_loss"`
	PolicyFreshLoss float64 `json:"policy_fresh_loss"`
	PolicyAccuracy  float64 `json:"policy_accuracy"`

	// Elo is the value network's lead over generation 0, found by a match against
	// the snapshot of generation Anchor. Its 95% margin includes the anchor's own.
	Elo      float64 `json:"elo"`
	EloError float64 `json:"elo_error"`
	Anchor   int     `json:"anchor"`
	// The generations whose networks were the published ones after this.
	ValuePublished  int `json:"value_published"`
	PolicyPublished int `json:"policy_published"`

	// Where this generation's time went.
	PlaySeconds  float64 `json:"play_seconds"`
	FitSeconds   float64 `json:"fit_seconds"`
	RateSeconds  float64 `json:"rate_seconds"`
	OtherSeconds float64 `json:"other_seconds"`
}

// History reads the generations of the run in dir.
func History(dir string) ([]Generation, error) {
	path := filepath.Join(dir, MetricsFile)
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the run: %w", err)
	}
	var history []Generation
	for decoder := json.NewDecoder(bytes.NewReader(content)); decoder.More(); {
		history = append(history, Generation{})
		if err := decoder.Decode(&history[len(history)-1]); err != nil {
			return nil, fmt.Errorf("%s is damaged at line %d: %w", path, len(history), err)
		}
	}
	if err := checkHistory(history); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	return history, nil
}

// checkHistory makes sure that a history can be indexed by the generations that it names.
func checkHistory(history []Generation) error {
	if len(history) == 0 {
		return errors.New("it lists no generation")
	}
	for i, g := range history {
		if g.Generation != i || min(g.WindowStart, g.ValuePublished) < 0 || max(g.WindowStart, g.ValuePublished) > i {
			return fmt.Errorf("generation %d is missing or out of order", i)
		}
	}
	return nil
}

func writeHistory(w io.Writer, history []Generation) error {
	encoder := json.NewEncoder(w)
	for _, g := range history {
		if err := encoder.Encode(g); err != nil {
			return err
		}
	}
	return nil
}
