package train

import (
	"fmt"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/nn"
)

// PliesAfterLine is how many random plies follow an opening's line, unless the settings say. They keep
// games of one line apart, and the usual number would leave little of the line.
const PliesAfterLine = 4

// DefaultSettings are the game's, with what suits the Openings and the networks in From.
func (o *RunOptions) DefaultSettings() games.Settings {
	s := o.Game.Settings()
	if len(o.Openings) > 0 {
		s.OpeningPlies, s.LongOpeningPlies = PliesAfterLine, PliesAfterLine
	}
	for _, net := range o.From {
		if net.Kind == nn.ValueKind {
			s.ValueHidden = net.Sizes()[1]
		} else {
			s.Hidden = net.Sizes()[1]
		}
	}
	return s
}

// LoadSettings sets Settings to the defaults. Unless Force is set, it then overlays them and the Seed
// with those of the run in Dir.
func (o *RunOptions) LoadSettings() error {
	if o.Settings = o.DefaultSettings(); o.Force {
		return nil
	}
	config := Config{Game: o.Game.Rules.Name(), Seed: o.Seed, Settings: o.Settings}
	if err := config.Load(o.Dir); err != nil {
		return err
	}
	if config.Game != o.Game.Rules.Name() {
		path := rundir.Dir(o.Dir).Path(rundir.Config)
		return remedy.OtherOutput.For(fmt.Errorf("game cannot change: %s names %s, and this call %s", path, config.Game, o.Game.Rules.Name()))
	}
	o.Seed, o.Settings = config.Seed, config.Settings
	return nil
}
