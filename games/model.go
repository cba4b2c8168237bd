package games

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/nn"
)

// Encoders lists every encoding that the game can play by, beginning with the one that
// new networks are given: Encoder, or else the default one of the Layout.
func (d *Definition) Encoders() []encode.Encoder {
	first := d.Encoder
	if first == nil && d.Layout != nil {
		first = d.Layout.Encoder(d.Rules)
	}
	return append([]encode.Encoder{first}, d.OtherEncoders...)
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
		path = modelFile(path, kind)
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

func modelFile(path string, kind nn.Kind) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, kind.FileName())
	}
	return path
}

// ForBots is Find for a command that seats bots: where gameSpec is empty, the game
// is that of the first model that they name. Its error is a [*SpecError].
func (c Catalog) ForBots(gameSpec string, botSpecs ...string) (*Definition, error) {
	for _, botSpec := range botSpecs {
		// A bad spec or model is left for Player to report.
		if name, options, err := spec.Parse(botSpec); gameSpec == "" && err == nil && options["model"] != "" {
			kind := nn.PolicyKind
			if name == "search" {
				kind = nn.ValueKind
			}
			if net, err := nn.Load(modelFile(options["model"], kind)); err == nil {
				gameSpec = net.Game
			}
		}
	}
	d, err := c.Find(gameSpec)
	if err != nil {
		return nil, &SpecError{err}
	}
	return d, nil
}
