package train

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/run/settings"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/nn"
)

// A Config is all that decides a run's models, and what its config.json holds.
type Config struct {
	Game string `json:"game"`
	Seed uint64 `json:"seed"`
	games.Settings
}

const mendConfig = "mend it, or delete it to have it written again"

// Load overlays c with the config of the run in dir, if there is one: that of its
// checkpoint or else its model, and on top that of its config.json, which the user may have edited.
func (c *Config) Load(dir string) error {
	if err := atomicfile.Finish(dir); err != nil {
		return err
	}
	folder := rundir.Dir(dir)
	if stored, err := readCheckpoint(folder.Path(rundir.Checkpoint)); err == nil {
		*c = stored.Config
	} else if net, err := nn.Load(folder.Path(nn.ValueKind.FileName())); err == nil {
		if stored, err := configOf(net); err == nil {
			stored.DiskMB = c.DiskMB
			*c = stored
		}
	}
	path := folder.Path(rundir.Config)
	if _, err := os.Lstat(path); err != nil {
		return nil // whatever ails the folder is for its user to report
	}
	values, err := settings.ReadFile(path)
	if err != nil {
		return fmt.Errorf("%w: %s", err, mendConfig)
	}
	content, err := json.Marshal(values)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(c)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s cannot be this %s", strings.TrimPrefix(wrong.Field, "Settings."), wrong.Value)
	}
	if err != nil {
		return fmt.Errorf("%s: %w: %s", path, err, mendConfig)
	}
	return nil
}

func (c Config) write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Version int `json:"version"`
		Config
	}{settings.FileVersion, c})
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
		return remedy.Replace.For(fmt.Errorf("%s cannot change from %v to %v in a run that has begun", key, was, now))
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
