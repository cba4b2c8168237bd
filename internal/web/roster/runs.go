package roster

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/nn"
)

const modelExtension = ".safetensors"

// runs are the user's own models: the folder itself if it is a run, the runs in it,
// and its loose model files.
type runs struct {
	catalog games.Catalog
	dir     string
	warn    func(error)

	scanning sync.Mutex
	known    map[string]*run // by name
	listed   atomic.Pointer[[]*run]
}

type run struct {
	// stamp changes when the files do, as they will while the run is being trained.
	stamp string
	def   *games.Definition
	bots  []*Bot
}

func (r *runs) of(d *games.Definition) (list []*Bot) {
	if listed := r.listed.Load(); listed != nil {
		for _, run := range *listed {
			if run.def == d {
				list = append(list, run.bots...)
			}
		}
	}
	return list
}

func (r *runs) scan() error {
	if r.dir == "" || !r.scanning.TryLock() {
		return nil
	}
	defer r.scanning.Unlock()
	dir, err := filepath.Abs(r.dir)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("cannot read the folder of models: %w", err)
	}
	var listed []*run
	known := map[string]*run{}
	add := func(name string, paths ...string) {
		paths, stamp := existing(paths)
		if len(paths) == 0 {
			return
		}
		for known[name] != nil {
			name += "+"
		}
		if known[name] = r.known[name]; known[name] == nil || known[name].stamp != stamp {
			known[name] = r.load(name, stamp, paths)
		}
		listed = append(listed, known[name])
	}
	addFolder := func(path string) {
		add(filepath.Base(path), filepath.Join(path, nn.ValueKind.FileName()), filepath.Join(path, nn.PolicyKind.FileName()))
	}
	addFolder(dir)
	for _, entry := range entries {
		name, loose := strings.CutSuffix(entry.Name(), modelExtension)
		if path := filepath.Join(dir, entry.Name()); !loose {
			addFolder(path)
		} else if entry.Name() != nn.ValueKind.FileName() && entry.Name() != nn.PolicyKind.FileName() {
			add(name, path)
		}
	}
	r.known = known
	r.listed.Store(&listed)
	return nil
}

func existing(paths []string) (found []string, stamp string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			found, stamp = append(found, path), fmt.Sprintln(stamp, path, info.Size(), info.ModTime())
		}
	}
	return found, stamp
}

// load leaves out, with a warning, the files that cannot be played.
func (r *runs) load(name, stamp string, paths []string) *run {
	loaded := &run{stamp: stamp}
	shared, files := Bot{Kind: "run", Name: name}, map[nn.Kind]string{}
	for _, path := range paths {
		net, err := nn.Load(path)
		if err == nil && loaded.def == nil {
			if loaded.def, err = r.catalog.Find(net.Game); err != nil {
				err = fmt.Errorf("%s: %w", path, err)
			}
		}
		if err == nil {
			_, err = loaded.def.Model(net.Kind, path)
		}
		if err != nil {
			r.warn(fmt.Errorf("not offering a model: %w", err))
			continue
		}
		if files[net.Kind] = path; net.Kind == nn.PolicyKind {
			shared.setPolicy(loaded.def, path)
		} else {
			shared.setValue(loaded.def, path)
		}
	}
	add := func(plays string, kind nn.Kind) {
		if bot := shared; files[kind] != "" {
			s := players.Spec{Text: name, Kind: plays, Model: files[kind], Searches: kind == nn.ValueKind}
			bot.ID, bot.Plays, bot.Evaluates = "run-"+plays+":"+name, plays, s.Searches
			if bot.player = lazyPlayer(loaded.def, limited(s, mostNodes)); s.Searches {
				bot.analyst = lazyAnalyst(loaded.def, s)
			}
			loaded.bots = append(loaded.bots, &bot)
		}
	}
	add(players.Search, nn.ValueKind)
	add(players.Policy, nn.PolicyKind)
	return loaded
}
