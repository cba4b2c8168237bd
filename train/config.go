package train

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strconv"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/settings"
	"github.com/kingmaker/kingmaker/internal/textfile"
	"github.com/kingmaker/kingmaker/nn"
)

// A Config is all that decides a run's models, and what its config.json holds.
type Config struct {
	Game string `json:"game"`
	Seed uint64 `json:"seed"`
	games.Settings
}

// ConfigFile is the name of the config in a run's folder.
const ConfigFile = "config.json"

// Load overlays c with the config of the run in dir, if there is one: that of its
// checkpoint or else its model, and on top that of its config.json, which the user may have edited.
func (c *Config) Load(dir string) error {
	if stored, err := readCheckpoint(filepath.Join(dir, checkpointFile)); err == nil {
		*c = stored.Config
	} else if net, err := nn.Load(filepath.Join(dir, nn.ValueKind.FileName())); err == nil {
		if stored, err := configOf(net); err == nil {
			stored.DiskMB = c.DiskMB
			*c = stored
		}
	}
	path := filepath.Join(dir, ConfigFile)
	file, err := textfile.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	decoder := json.NewDecoder(file)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(c); err != nil {
		return fmt.Errorf("%s: %w: mend it, or delete it to have it written again", path, err)
	}
	return nil
}

func (c Config) write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(c)
}

// configOf reads back what a run's model says of its config: all but the disk budget.
func configOf(net *nn.Network) (c Config, err error) {
	c.Game = net.Game
	c.Seed, err = strconv.ParseUint(net.Training["seed"], 10, 64)
	if err != nil || json.Unmarshal([]byte(net.Training["settings"]), &c.Settings) != nil {
		return c, errors.New("the published model is not one that a run made")
	}
	return c, nil
}

// changesFrom describes how c differs from the config that a run has had so far,
// and refuses a change that cannot be applied.
func (c Config) changesFrom(old Config) (changes []string, err error) {
	refuse := func(key string, was, now any) error {
		return fmt.Errorf("%s cannot change from %v to %v in a run that has begun: choose another --out, or start afresh with --force", key, was, now)
	}
	if c.Game != old.Game {
		return nil, refuse("game", old.Game, c.Game)
	}
	if c.Seed != old.Seed {
		return nil, refuse("seed", old.Seed, c.Seed)
	}
	before := settings.Fields(&old.Settings)
	for i, field := range settings.Fields(&c.Settings) {
		switch {
		case field.String() == before[i].String():
		case field.Fixed:
			return nil, refuse(field.Key, before[i], field)
		default:
			changes = append(changes, fmt.Sprintf("%s changes from %s to %s", field.Key, before[i], field))
		}
	}
	return changes, nil
}
