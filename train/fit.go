// Package train teaches the networks: [Fit] fits one to recorded games, and [Run]
// is the loop of generations, in which the bot learns from its own games.
package train

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/nn"
)

// FitOptions say what to fit, and how.
type FitOptions struct {
	Game *games.Definition
	// Files are the shards to learn from, as [datasets.List] gives them.
	Files []datasets.File
	Kind  nn.Kind
	// Keep says whose moves to learn. If empty, it is all that the files hold.
	Keep datasets.Keep
	// Hidden has the width of each hidden layer. It, Batch and Rate are the game's settings unless given.
	Hidden []int
	Batch  int
	Rate   float64
	// From, unless nil, is a network to go on from in place of random weights. It is not changed.
	From *nn.Network
	// Epochs is the number of passes over the data, at least 1.
	Epochs int
	Seed   uint64
	// Workers is how many threads to work on; 0 means 1.
	Workers int
	// Progress is told what share of the work is done, and OnEpoch of each
	// epoch's end. Either may be nil.
	Progress func(share float64)
	OnEpoch  func(Epoch)
}

// An Epoch is one pass over the data.
type Epoch struct {
	Epoch int `json:"epoch"`
	// Samples were trained on, with this mean loss and accuracy as it went.
	Samples  int64   `json:"samples"`
	Loss     float64 `json:"loss"`
	Accuracy float64 `json:"accuracy"`
	// One game in twenty is held out by the hash of its moves, so that a repeated
	// game is never on both sides. A few games may leave no sample here.
	HeldOutSamples  int64   `json:"held_out_samples"`
	HeldOutLoss     float64 `json:"held_out_loss"`
	HeldOutAccuracy float64 `json:"held_out_accuracy"`
	// Games gave samples, and DistinctGames of them differ.
	Games         int64 `json:"games"`
	DistinctGames int64 `json:"distinct_games"`
}

// Fit trains a network on datasets of any size, in bounded memory. The weights depend on
// the games and the seed, and not on how the games are sharded or on the number of workers.
func Fit(ctx context.Context, o FitOptions) (*nn.Network, []Epoch, error) {
	return fit(ctx, o, o.Game.Settings())
}

func fit(ctx context.Context, o FitOptions, settings games.Settings) (*nn.Network, []Epoch, error) {
	if err := o.complete(settings); err != nil {
		return nil, nil, err
	}
	net, err := o.network(settings)
	if err != nil {
		return nil, nil, err
	}
	if err := checkMemory(learningBytes(net, o.Batch)); err != nil {
		return nil, nil, err
	}
	learner, err := learn.New(net, o.Game.Rules, o.Game.EncoderOf(net), o.Batch, o.Workers, kernel.Best())
	if err != nil {
		return nil, nil, err
	}
	learner.Decay = settings.WeightDecay
	epochs, err := o.train(ctx, learner, newStream(o, labeller(net, o.Keep, settings)))
	if err != nil {
		return nil, nil, err
	}
	net.Training, err = o.describe(epochs)
	if err == nil {
		err = checkIntegers(net, o.Game)
	}
	return net, epochs, err
}

// network is the one to begin with.
func (o *FitOptions) network(settings games.Settings) (*nn.Network, error) {
	if o.From == nil {
		return newNetwork(o.Kind, o.Game, o.Hidden, settings, o.Seed)
	}
	net, err := adopt(o.From, o.Kind, o.Game)
	if err != nil {
		return nil, err
	}
	if sizes := o.From.Sizes(); len(o.Hidden) > 0 && !slices.Equal(o.Hidden, sizes[1:len(sizes)-1]) {
		return nil, fmt.Errorf("the model to start from has the hidden layers %v, not %v", sizes[1:len(sizes)-1], o.Hidden)
	}
	return net, nil
}

func newNetwork(kind nn.Kind, game *games.Definition, hidden []int, s games.Settings, seed uint64) (*nn.Network, error) {
	enc := game.Encoders()[0]
	net, err := nn.New(kind, game.Rules, enc, hidden, seed)
	if err == nil {
		net.AddPatterns(game.Rules, enc, s.PatternWeights)
	}
	return net, err
}

func labeller(net *nn.Network, keep datasets.Keep, s games.Settings) learn.Labeller {
	guides := net.Kind == nn.ValueKind && mlp.Of(net).Moves != nil
	return learn.Labeller{Kind: net.Kind, Keep: keep, Lambda: float32(s.Lambda), Discount: float32(s.Discount), Guides: guides}
}

// complete fills in the defaults, and checks that the files hold what is asked for.
func (o *FitOptions) complete(settings games.Settings) error {
	hidden := settings.Hidden
	if o.Kind == nn.ValueKind {
		hidden = settings.ValueHidden
	}
	if o.From == nil && len(o.Hidden) == 0 {
		o.Hidden = []int{hidden}
	}
	o.Batch, o.Rate = cmp.Or(o.Batch, settings.Batch), cmp.Or(o.Rate, settings.Rate)
	if o.Epochs < 1 || o.Batch < 1 || !(o.Rate > 0) {
		return errors.New("the epochs, the batch size and the learning rate must be positive")
	}
	if o.Keep != "" {
		if _, err := datasets.ParseKeep(string(o.Keep)); err != nil {
			return err
		}
	}
	const oneSided = "a value network must see losers as well as winners"
	if o.Kind == nn.ValueKind && o.Keep != "" && o.Keep != datasets.All {
		return fmt.Errorf("%s: it cannot be fitted to the moves of the %s alone", oneSided, o.Keep)
	}
	for _, file := range o.Files {
		switch {
		case o.Kind == nn.ValueKind && file.Keep != datasets.All:
			return remedy.Keep.For(fmt.Errorf("%s keeps only the rows of the %s, and %s", file.Path, file.Keep, oneSided), datasets.All)
		case o.Keep != "" && !includes(file.Keep, o.Keep):
			return remedy.Keep.For(fmt.Errorf("%s keeps only the rows of the %s", file.Path, file.Keep), o.Keep)
		}
	}
	if o.Keep == "" {
		o.Keep = datasets.Winners
		for _, file := range o.Files {
			if includes(file.Keep, o.Keep) {
				o.Keep = file.Keep
			}
		}
	}
	return nil
}

// includes reports whether one choice keeps every row that another does.
func includes(keep, other datasets.Keep) bool {
	return keep == datasets.All || other == datasets.Winners || keep == other
}

// train runs every epoch.
func (o *FitOptions) train(ctx context.Context, learner *learn.Learner, data *stream) (epochs []Epoch, _ error) {
	var trained learn.Tally
	for c, err := range data.chunks(ctx) {
		if err != nil {
			return nil, err
		}
		tally, err := learner.Train(ctx, c.Samples, o.schedule(c))
		if err != nil {
			return nil, err
		}
		trained.Add(tally)
		if !c.last {
			continue
		}
		heldOut, err := learner.Measure(ctx, data.heldOut)
		if err != nil {
			return nil, err
		}
		epoch := Epoch{
			Epoch: c.epoch, Samples: trained.Samples, Loss: trained.Loss(), Accuracy: trained.Accuracy(),
			HeldOutSamples: heldOut.Samples, HeldOutLoss: heldOut.Loss(), HeldOutAccuracy: heldOut.Accuracy(),
			Games: data.games, DistinctGames: data.distinct.Count(data.games),
		}
		epochs, trained = append(epochs, epoch), learn.Tally{}
		if o.OnEpoch != nil {
			o.OnEpoch(epoch)
		}
	}
	return epochs, nil
}

// schedule gives the learning rate after so many samples of a chunk, and reports the progress.
func (o *FitOptions) schedule(c chunk) func(done int) float64 {
	var mu sync.Mutex // the phases of a network are at different places in a chunk
	var farthest float64
	return func(done int) float64 {
		share := (float64(c.epoch-1) + c.from + (c.to-c.from)*float64(done)/float64(c.Len())) / float64(o.Epochs)
		mu.Lock()
		defer mu.Unlock()
		if o.Progress != nil && share > farthest {
			farthest = share
			o.Progress(share)
		}
		return o.Rate * (1 - share)
	}
}

// describe returns what the model file says about its training.
func (o *FitOptions) describe(epochs []Epoch) (map[string]string, error) {
	var sources []string
	for _, file := range o.Files {
		if !slices.Contains(sources, file.Source) {
			sources = append(sources, file.Source)
		}
	}
	history, err := json.Marshal(epochs)
	training := map[string]string{
		"method": "fit", "data": strings.Join(sources, "; "), "keep": string(o.Keep),
		"games": strconv.FormatInt(epochs[0].Games, 10), "epochs": strconv.Itoa(o.Epochs), "batch": strconv.Itoa(o.Batch),
		"rate": fmt.Sprint(o.Rate), "seed": strconv.FormatUint(o.Seed, 10), historyKey: string(history),
	}
	if o.From != nil {
		training["from"] = o.From.Checksum()
	}
	return training, err
}

const historyKey = "history"

// Epochs returns how the fit of a network went, or nothing if [Fit] did not make it.
func Epochs(net *nn.Network) []Epoch {
	var epochs []Epoch
	if json.Unmarshal([]byte(net.Training[historyKey]), &epochs) != nil {
		return nil
	}
	return epochs
}
