package rating

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

const (
	// FileName is that of the results in a run's folder. They name networks by their weights, so
	// that they hold true when a run is moved, extended or begun again.
	FileName     = "ratings.json"
	fileVersion  = 1
	maxFileBytes = 64 << 20
)

type file struct {
	Version int `json:"version"`
	// Scale is that of the last job that was finished.
	Scale  *Scale  `json:"scale,omitempty"`
	Speeds speeds  `json:"speeds,omitempty"`
	Blocks []block `json:"blocks"`
}

// A blockKey decides the games of a block. A and B are a network's ID and its nodes.
type blockKey struct {
	A    string `json:"a"`
	B    string `json:"b"`
	Seed uint64 `json:"seed"`
}

type block struct {
	blockKey
	// Rounds counts the rounds by A's score, in equal steps from none of the points to all.
	Rounds []int `json:"rounds"`
}

var errNewer = errors.New("a newer Kingmaker wrote it")

// readFile returns an empty file for a folder that has none.
func readFile(dir string) (file, error) {
	r, err := os.Open(filepath.Join(dir, FileName))
	if errors.Is(err, fs.ErrNotExist) {
		return file{}, nil
	} else if err != nil {
		return file{}, err
	}
	defer r.Close()
	return parseFile(io.LimitReader(r, maxFileBytes))
}

func parseFile(r io.Reader) (f file, err error) {
	err = json.NewDecoder(r).Decode(&f)
	if f.Version > fileVersion {
		return file{}, errNewer
	} else if err != nil {
		return file{}, err
	}
	for _, b := range f.Blocks {
		if len(b.Rounds) < 2 || slices.Min(b.Rounds) < 0 || slices.Max(b.Rounds) > blockGames {
			return file{}, fmt.Errorf("the result %.60s is impossible", fmt.Sprint(b.Rounds))
		}
	}
	for _, speed := range f.Speeds {
		if speed < 1 || speed > 1e10 {
			return file{}, fmt.Errorf("the speed %g is impossible", speed)
		}
	}
	return f, nil
}

// A store is the files of some runs, taken together. It can always be made again, so
// trouble with a file is only worth a warning.
type store struct {
	runs     []Run
	files    []file
	readOnly []bool
	notef    func(format string, args ...any)

	blocks map[blockKey][]int
	// These replace what the files have, unless they are nil.
	speeds speeds
	scale  *Scale
}

func openStore(runs []Run, notef func(string, ...any)) *store {
	s := &store{runs: runs, notef: notef, blocks: map[blockKey][]int{}}
	for _, run := range runs {
		f, err := readFile(run.Dir)
		if err != nil {
			notef("warning: cannot use %s (%v), so its games are played again", filepath.Join(run.Dir, FileName), err)
		}
		s.files, s.readOnly = append(s.files, f), append(s.readOnly, errors.Is(err, errNewer))
		for _, b := range f.Blocks {
			s.blocks[b.blockKey] = b.Rounds
		}
	}
	return s
}

// findSpeeds looks for one measurement that covers all the shapes.
func (s *store) findSpeeds(shapes []string) (speeds, bool) {
	for _, f := range s.files {
		if !slices.ContainsFunc(shapes, func(shape string) bool { return f.Speeds[shape] == 0 }) {
			return f.Speeds, true
		}
	}
	return nil, false
}

// save writes a run's file, with the blocks that it had and those of some networks.
func (s *store) save(run int, ids []string) {
	if s.readOnly[run] {
		return
	}
	f := s.files[run]
	f.Version, f.Scale = fileVersion, cmp.Or(s.scale, f.Scale)
	if s.speeds != nil {
		f.Speeds = s.speeds
	}
	own := map[blockKey]bool{}
	for _, b := range f.Blocks {
		own[b.blockKey] = true
	}
	for key := range s.blocks {
		if slices.ContainsFunc(ids, func(id string) bool { return strings.HasPrefix(key.A, id) || strings.HasPrefix(key.B, id) }) {
			own[key] = true
		}
	}
	f.Blocks = nil
	for _, key := range slices.SortedFunc(maps.Keys(own), func(x, y blockKey) int {
		return cmp.Or(cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B), cmp.Compare(x.Seed, y.Seed))
	}) {
		f.Blocks = append(f.Blocks, block{key, s.blocks[key]})
	}
	path := filepath.Join(s.runs[run].Dir, FileName)
	if err := atomicfile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(f) }); err != nil {
		s.readOnly[run] = true
		s.notef("warning: the games of %s are not kept: %v", s.runs[run].Dir, err)
	}
}
