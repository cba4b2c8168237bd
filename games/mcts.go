package games

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/nn"
)

// noModel is the model of an mcts bot that plays by no network.
const noModel = "none"

func (d *Definition) buildMCTS(player *Player, options *Options) error {
	settings := options.mcts()
	path, given := options.take("model")
	switch {
	case given && path == "":
		return &SpecError{errors.New("model is empty: give a run's folder, a model file or none")}
	case path == noModel:
		player.New = bots.UCT(d.Rules, settings)
		return nil
	}
	policyNet, valueNet, err := d.bothModels(path)
	if err != nil {
		return err
	}
	policy, err := nn.NewPolicy(policyNet, d.Rules, d.EncoderOf(policyNet))
	if err != nil {
		return err
	}
	value, err := nn.NewValue(valueNet, d.Rules, d.EncoderOf(valueNet))
	if err != nil {
		return err
	}
	player.New, player.Model = bots.MCTS(d.Rules, policy, value, settings), valueNet.Checksum()+"+"+policyNet.Checksum()
	return nil
}

// bothModels loads the networks of a run's folder, or the shipped ones if path is empty. A
// model file takes the place of the shipped network of its kind.
func (d *Definition) bothModels(path string) (policy, value *nn.Network, err error) {
	paths := map[nn.Kind]string{nn.PolicyKind: path, nn.ValueKind: path}
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		net, err := nn.Load(path)
		if err != nil {
			return nil, nil, err
		}
		paths = map[nn.Kind]string{net.Kind: path}
	}
	load := func(kind nn.Kind) (*nn.Network, error) {
		net, err := d.Model(kind, paths[kind])
		if err != nil && paths[kind] == "" {
			err = fmt.Errorf("%w, or play without networks by model=%s", err, noModel)
		}
		return net, err
	}
	if value, err = load(nn.ValueKind); err != nil {
		return nil, nil, err
	}
	policy, err = load(nn.PolicyKind)
	return policy, value, err
}

// mcts takes the limits of a search, exploration and hash.
func (o *Options) mcts() bots.MCTSOptions {
	limits := o.limits(o.duration("pace", 0))
	exploration := read(o, "exploration", 0, "a number above 0, up to 100", func(text string) (float64, bool) {
		value, err := strconv.ParseFloat(text, 64)
		return value, err == nil && value > 0 && value <= 100
	})
	return bots.MCTSOptions{Limits: limits, Exploration: exploration, TreeMB: o.Int("hash", 0, 1, 4096)}
}
