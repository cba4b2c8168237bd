package train

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/run/report"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/run/settings"
	"github.com/kingmaker/kingmaker/nn"
)

// storedEntries are those of the version 1 checkpoint: its state, and its four networks.
func storedEntries() (names []string, contents [][]byte) {
	archive := gametest.Must(zip.OpenReader(v1Run.Path(rundir.Checkpoint)))
	defer archive.Close()
	for _, file := range archive.File {
		names, contents = append(names, file.Name), append(contents, gametest.Must(readEntry(&archive.Reader, file.Name)))
	}
	return names, contents
}

// zipped gives any contents the right checksums.
func zipped(method uint16, names []string, contents [][]byte) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i, name := range names {
		gametest.Must(gametest.Must(archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})).Write(contents[i]))
	}
	return gametest.Must(out.Bytes, archive.Close())()
}

func TestCheckpointsThatPassTheirChecksumsAreStillChecked(t *testing.T) {
	names, contents := storedEntries()
	with := func(i int, content []byte) []byte {
		return zipped(zip.Store, names, slices.Replace(slices.Clone(contents), i, i+1, content))
	}
	edited := func(old, now string) []byte { return with(0, bytes.Replace(contents[0], []byte(old), []byte(now), 1)) }
	game := tinyRun(t, 0, nil).Game
	wider := gametest.Must(gametest.Must(nn.New(nn.ValueKind, game.Rules, game.Encoder, []int{3}, 1)).MarshalBinary())
	for cause, content := range map[string][]byte{
		"upgrade":                 edited(`"version":1`, `"version":2`),
		"its version":             edited(`"version":1`, `"version":0`),
		"place in the schedule":   edited(`"head":0`, `"head":-1`),
		"impossible count":        edited(`"total_games":`, `"total_games":-`),
		"out of order":            edited(`"generation":1`, `"generation":7`),
		"policy networks are not": with(1, contents[3]),
		"value networks are not":  with(4, wider),
		"compressed":              zipped(zip.Deflate, names, contents),
		"missing":                 zipped(zip.Store, names[:4], contents),
	} {
		if _, err := parseCheckpoint(content); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

// FuzzCheckpoint takes the bytes for a whole file, and for one entry of a sound one.
func FuzzCheckpoint(f *testing.F) {
	names, contents := storedEntries()
	f.Add(uint8(0), zipped(zip.Store, names[:1], contents))
	for i := range 3 {
		f.Add(uint8(i), contents[i])
	}
	f.Fuzz(func(t *testing.T, entry uint8, content []byte) {
		i := int(entry) % len(names)
		for _, file := range [][]byte{content, zipped(zip.Store, names, slices.Replace(slices.Clone(contents), i, i+1, content))} {
			c, err := parseCheckpoint(file)
			if err != nil {
				continue
			}
			r := &run{RunOptions: tinyRun(t, 0, nil), state: c}
			g := Generation{Generation: len(c.History), SampleBytes: 1000}
			s := r.Settings
			if start, nodes := r.windowStart(g), r.grown(&g, s.Nodes, s.NodeGrowth, s.MaxNodes); start < 1 || start > g.Generation || nodes < s.Nodes || !(r.peakRate(&g, 1) <= 1) {
				t.Errorf("the next generation would learn from %d on, and search %d nodes", start, nodes)
			}
			if named := gaps("run", c, nil); len(named) >= len(c.History) {
				t.Errorf("got %v", named)
			}
			for _, kind := range kinds {
				if c.learners[kind].Check(kind, r.Game.Rules, r.Game.Encoder) == nil {
					gametest.Must(r.candidate(&g, kind).MarshalBinary())
				}
			}
		}
	})
}

// FuzzConfigAndMetrics takes the same bytes for both files.
func FuzzConfigAndMetrics(f *testing.F) {
	f.Add(gametest.Must(os.ReadFile(v1Run.Path(rundir.Config))))
	f.Add([]byte(`{"generation":0,"cpu_seconds":1e308,"elo":-1e308}` + "\n" + `{"generation":1,"cpu_seconds":-1e308,"elo":1e308,"elo_error":5e307}`))
	f.Add([]byte(`{"version":1,"generation":0,"play_seconds":1e-320,"elo":1e17,"worker_games_per_second":{"a":1}}`))
	dir := rundir.Dir(f.TempDir())
	f.Fuzz(func(t *testing.T, content []byte) {
		for _, name := range []string{rundir.Config, rundir.Metrics} {
			if err := os.WriteFile(dir.Path(name), content, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		var config, again Config
		if err := config.Load(string(dir)); err != nil && !strings.Contains(err.Error(), rundir.Config) {
			t.Errorf("%q does not name the file", err)
		} else if err == nil && settings.Check(config.Settings) == nil {
			var written bytes.Buffer
			if config.write(&written) != nil || json.Unmarshal(written.Bytes(), &again) != nil || len(gametest.Must(again.changesFrom(config))) > 0 {
				t.Errorf("%+v is written as %s", config, &written)
			}
		}
		history, err := History(string(dir))
		if err == nil {
			err = report.Sources{gametest.Must(report.NewSource("run", config, history))}.WriteHTML(io.Discard)
		}
		if err != nil && !strings.Contains(err.Error(), rundir.Metrics) {
			t.Errorf("%q does not name the file", err)
		}
	})
}
