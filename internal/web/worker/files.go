package worker

import (
	"context"
	"encoding/json"
	"fmt"
	"testing/fstest"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/builtin/endgame"
	"github.com/kingmaker/kingmaker/rules"
)

// The names of published files, beside those of the models.
const (
	SettingsFile = "settings.json"
	TablesFile   = "tables.bin"
)

// Settings say what has been published.
type Settings struct {
	Game string `json:"game"`
	// Think is the longest that a bot thinks about a move.
	Think time.Duration `json:"think"`
	// Models are the names of the files that stand for the game's shipped ones.
	Models []string `json:"models"`
	// Tables says that the game's usual endgame tables are there.
	Tables bool `json:"tables"`
}

// load returns the published game, with the published models and tables.
func load(catalog games.Catalog, host Host) (d *games.Definition, settings Settings, err error) {
	content, err := host.Fetch(SettingsFile)
	if err == nil {
		err = json.Unmarshal(content, &settings)
	}
	if err == nil {
		d, err = catalog.Find(settings.Game)
	}
	if err != nil {
		return nil, settings, err
	}
	models := fstest.MapFS{}
	for _, name := range settings.Models {
		content, err := host.Fetch(name)
		if err != nil {
			return nil, settings, err
		}
		models[name] = &fstest.MapFile{Data: content}
	}
	d = new(*d)
	d.Models = models
	if cache, ok := d.Endgames.(*endgame.Cache); ok && settings.Tables {
		d.Endgames = fetchedEndgames{cache, host}
	}
	return d, settings, nil
}

// fetchedEndgames are downloaded when a bot first needs them. To build them would take a browser some seconds.
type fetchedEndgames struct {
	*endgame.Cache
	host Host
}

func (e fetchedEndgames) Open(ctx context.Context, pieces, workers int, progress func(done, total int64)) (rules.Tables, error) {
	if !e.Built(pieces) {
		content, err := e.host.Fetch(TablesFile)
		if err == nil {
			err = e.Adopt(pieces, content)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", TablesFile, err)
		}
	}
	return e.Cache.Open(ctx, pieces, workers, progress)
}
