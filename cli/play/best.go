package play

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/expectimax"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

type bestReport struct {
	positionReport
	Bot   string `json:"bot"`
	Move  string `json:"move"`
	Depth int    `json:"depth"`
	Nodes int64  `json:"nodes"`
	// Score is null where there was no search.
	Score   *float32 `json:"score"`
	Seconds float64  `json:"seconds"`
	// Value and Policy are the networks' own opinions, with no search.
	Value  *float32     `json:"value,omitempty"`
	Policy []likelyMove `json:"policy,omitempty"`
}

type likelyMove struct {
	Move        string  `json:"move"`
	Probability float64 `json:"probability"`
}

func bestCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "best",
		Short: "Print a bot's move",
		Long: `Print a bot's move, or fail if there is none.

--json adds the bot, move, depth, nodes, seconds and score to the keys of 'play position'.
The score is the mover's expected result from 0 to 1, or null for a bot that does not search.

--networks adds what the bot's networks say with no search: the value, which is the mover's
expected result, and the policy's probability for each move. A run's folder has both networks,
and a model file one. In JSON they are value, and policy[] of move and probability.`,
		Example: `  play best
  play best --bot classic:depth=8 --position "W:W18,22,25:B7,10,11" --json
  play best --bot search:model=runs/checkers --networks`,
		Args: cobra.NoArgs,
	}
	flags := setupFlags(cmd, catalog)
	botSpec := botFlag(cmd)
	networks := cmd.Flags().Bool("networks", false, "also print the raw value and the policy's probabilities")
	seed, workers := console.SeedFlag(cmd), console.WorkersFlag(cmd)
	console.JSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		d, record, err := flags.open(*botSpec)
		if err != nil {
			return err
		}
		player, err := playerOrDefault(cmd, d, *botSpec, *workers)
		if err != nil {
			return err
		}
		if *networks && player.Checksum == "" {
			return console.Usagef("--networks needs a bot that has some, and %s has none", player.Name)
		}
		result, err := findBest(cmd.Context(), player, record, *seed)
		if err == nil && *networks {
			err = result.askNetworks(d, player.Model, record)
		}
		if err != nil {
			return err
		}
		return console.Report(cmd, result, result.write)
	}
	return cmd
}

func (r *bestReport) write(w *strings.Builder) {
	w.WriteString(r.Move + "\n")
	if r.Value != nil {
		fmt.Fprintf(w, "\nWith no search, the mover expects to score %s.\n", display.Percent(float64(*r.Value), 1))
	}
	if len(r.Policy) > 0 {
		rows := [][]string{{"move", "policy"}}
		for _, m := range r.Policy {
			rows = append(rows, []string{m.Move, display.Percent(m.Probability, 1)})
		}
		w.WriteString("\n")
		console.WriteTable(w, rows, 1)
	}
}

// askNetworks asks both networks of a run's folder or of the shipped bot, and the one of a model file.
func (r *bestReport) askNetworks(d *games.Definition, model string, record *rules.Record) error {
	var errs []error
	for _, kind := range []nn.Kind{nn.ValueKind, nn.PolicyKind} {
		net, err := d.Model(kind, model)
		if err == nil {
			err = r.ask(d, net, record)
		}
		errs = append(errs, err)
	}
	if model != "" && nn.ValueKind.File(model) == model && slices.Contains(errs, nil) {
		return nil
	}
	return cmp.Or(errs...)
}

func (r *bestReport) ask(d *games.Definition, net *nn.Network, record *rules.Record) error {
	if net.Kind == nn.ValueKind {
		value, err := nn.NewValue(net, d.Rules, d.EncoderOf(net))
		if s := record.State(); err == nil && rules.HasChance(d.Rules) { // whose network may judge only the position after the dice are played
			r.Value = new(expectimax.New(d.Rules, value, 0).Evaluate(s)[s.Seat()])
		} else if err == nil {
			r.Value = new(search.Expectation(value.Evaluate(record.State())))
		}
		return err
	}
	policy, err := nn.NewPolicy(net, d.Rules, d.EncoderOf(net))
	if err != nil {
		return err
	}
	for _, m := range policy.Rank(record.State(), record.Legal()) {
		r.Policy = append(r.Policy, likelyMove{d.Rules.FormatMove(record.State(), m.Move), m.Probability})
	}
	return nil
}

func findBest(ctx context.Context, player players.Player, record *rules.Record, seed uint64) (bestReport, error) {
	result := bestReport{positionReport: describePosition(record), Bot: player.Name}
	if len(record.Legal()) == 0 {
		return result, fmt.Errorf("there is no move, since the game is over: %s", result.Ending)
	}
	if s := record.State(); rules.Rolling(s) {
		return result, fmt.Errorf("%s has still to roll: give the position after a roll such as %s, which 'play position' prints", result.Mover, record.Game().FormatMove(s, record.Legal()[0]))
	}
	bot, err := startBot(ctx, player, seed)
	if err != nil {
		return result, err
	}
	defer bot.Close()
	began := time.Now()
	choice, err := askBot(ctx, bot, record)
	if err != nil {
		return result, err
	}
	result.Seconds = time.Since(began).Seconds()
	result.Move, result.Depth, result.Nodes = record.Game().FormatMove(record.State(), choice.Move), choice.Depth, choice.Nodes
	if choice.Depth > 0 {
		result.Score = &choice.Score
	}
	return result, nil
}
