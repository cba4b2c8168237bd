package players

import (
	"fmt"
	"os"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/nn"
)

func (p *Player) loadNetwork(d *games.Definition, kind nn.Kind, search bots.SearchOptions) error {
	net, err := d.Model(kind, p.Model)
	if err != nil {
		return err
	}
	if search.Tables, err = p.openTables(d); err != nil {
		return err
	}
	if p.Checksum = net.Checksum(); search.Tables != nil {
		p.Tables = search.Tables.Name()
	}
	p.Factory, err = d.NetworkBot(net, search)
	return err
}

func (p *Player) loadMCTS(d *games.Definition) error {
	settings := bots.MCTSOptions{Limits: p.Limits(), Exploration: p.Exploration, TreeMB: p.HashMB}
	if p.Model == NoModel {
		p.Factory = bots.UCT(d.Rules, settings)
		return nil
	}
	policyNet, valueNet, err := bothNetworks(d, p.Model)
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
	p.Factory, p.Checksum = bots.MCTS(d.Rules, policy, value, settings), valueNet.Checksum()+"+"+policyNet.Checksum()
	return nil
}

// bothNetworks loads those of a run's folder, or the shipped ones if path is empty. A
// model file takes the place of the shipped network of its kind.
func bothNetworks(d *games.Definition, path string) (policy, value *nn.Network, err error) {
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
			err = fmt.Errorf("%w, or play without networks by model=%s", err, NoModel)
		}
		return net, err
	}
	if value, err = load(nn.ValueKind); err != nil {
		return nil, nil, err
	}
	policy, err = load(nn.PolicyKind)
	return policy, value, err
}
