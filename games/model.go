package games

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/nn"
)

// Encoders lists every encoding that the game can play by, beginning with the one that
// new networks are given: Encoder, or else the default one of the Layout.
func (d *Definition) Encoders() []encode.Encoder {
	if d.Encoder != nil || d.Layout == nil {
		return append([]encode.Encoder{d.Encoder}, d.OtherEncoders...)
	}
	kept, _ := d.layoutEncoders.Load().(layoutEncoders)
	if kept.layout != d.Layout || kept.game != d.Rules.Name() {
		kept = layoutEncoders{d.Layout, d.Rules.Name(), d.Layout.Encoders(d.Rules)}
		d.layoutEncoders.Store(kept)
	}
	return slices.Concat(kept.encoders, d.OtherEncoders)
}

// layoutEncoders are kept, since it takes some games to find their symmetries. They name what
// they were made of, in case the definition is a copy that has been changed.
type layoutEncoders struct {
	layout   *board.Layout
	game     string
	encoders []encode.Encoder
}

// EncoderOf returns the encoding that a network names. If the game lacks it, it returns
// the first, which [nn.Network.Check] then refuses.
func (d *Definition) EncoderOf(net *nn.Network) encode.Encoder {
	all := d.Encoders()
	return all[max(0, slices.IndexFunc(all, func(e encode.Encoder) bool { return e.Shape().Name == net.Encoding }))]
}

// Model loads a network of this game from a model file or a run's folder, or the
// shipped one if path is empty.
func (d *Definition) Model(kind nn.Kind, path string) (net *nn.Network, err error) {
	if path == "" {
		path = "the shipped model"
		net, err = d.shipped(kind)
	} else {
		path = kind.File(path)
		net, err = nn.Load(path)
	}
	if err != nil {
		return nil, err
	}
	if err := net.Check(kind, d.Rules, d.EncoderOf(net)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return net, nil
}

func (d *Definition) shipped(kind nn.Kind) (*nn.Network, error) {
	if d.Models != nil {
		if content, err := fs.ReadFile(d.Models, kind.FileName()); err == nil {
			net := new(nn.Network)
			if err := net.UnmarshalBinary(content); err != nil {
				return nil, fmt.Errorf("the shipped %s: %w", kind.FileName(), err)
			}
			return net, nil
		}
	}
	return nil, fmt.Errorf("no %s model ships with %s: train one, and name it with model=PATH", kind, d.Rules.Name())
}

// Ships reports whether the game comes with a network of some kind.
func (d *Definition) Ships(kind nn.Kind) bool {
	if d.Models == nil {
		return false
	}
	_, err := fs.Stat(d.Models, kind.FileName())
	return err == nil
}

// NetworkBot plays by a network: the policy bot for a policy network, and for a
// value network a search with the options given.
func (d *Definition) NetworkBot(net *nn.Network, options bots.SearchOptions) (bots.Factory, error) {
	if net.Kind == nn.PolicyKind {
		policy, err := nn.NewPolicy(net, d.Rules, d.EncoderOf(net))
		if err != nil {
			return nil, err
		}
		return bots.Policy(policy), nil
	}
	value, err := nn.NewValue(net, d.Rules, d.EncoderOf(net))
	if err != nil {
		return nil, err
	}
	options.Params = cmp.Or(options.Params, d.Search)
	return bots.Search(d.Rules, value, options), nil
}
