package train

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"

	"github.com/kingmaker/kingmaker/nn"
)

const (
	checkpointVersion = 1
	stateEntry        = "state.json"
)

var kinds = [...]nn.Kind{nn.PolicyKind, nn.ValueKind}

// networks holds one of each kind.
type networks map[nn.Kind]*nn.Network

// A checkpoint is a run's whole state. Renaming its file into place commits a
// generation: the rest of the folder, the shards aside, is written from it.
type checkpoint struct {
	Version int    `json:"version"`
	Config  Config `json:"config"`
	// From is the checksums of the models that the run began with, and Head the
	// generations that they had behind them, by which the schedule is ahead.
	From    string       `json:"from"`
	Head    int          `json:"head"`
	History []Generation `json:"history"`

	// The learners go on from one generation to the next, whatever is published.
	learners, published networks
}

var errNewer = errors.New("a newer Kingmaker wrote this run: upgrade to go on with it")

func (c *checkpoint) last() Generation { return c.History[len(c.History)-1] }

// entries calls visit with the name in the file of each network.
func (c *checkpoint) entries(visit func(name string, set networks, kind nn.Kind) error) error {
	for _, kind := range kinds {
		err := errors.Join(
			visit(path.Join("learning", kind.FileName()), c.learners, kind),
			visit(path.Join("published", kind.FileName()), c.published, kind))
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *checkpoint) write(w io.Writer) error {
	archive := zip.NewWriter(w)
	add := func(name string, content []byte, err error) error {
		if err != nil {
			return err
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = entry.Write(content)
		}
		return err
	}
	state, err := json.Marshal(c)
	if err := add(stateEntry, state, err); err != nil {
		return err
	}
	if err := c.entries(func(name string, set networks, kind nn.Kind) error {
		content, err := set[kind].MarshalBinary()
		return add(name, content, err)
	}); err != nil {
		return err
	}
	return archive.Close()
}

func readCheckpoint(file string) (*checkpoint, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	c := &checkpoint{learners: networks{}, published: networks{}}
	state, err := fs.ReadFile(archive, stateEntry)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(state, c)
	if c.Version > checkpointVersion {
		return nil, fmt.Errorf("%s: %w", file, errNewer)
	}
	if err := errors.Join(err, checkHistory(c.History)); err != nil {
		return nil, err
	}
	err = c.entries(func(name string, set networks, kind nn.Kind) error {
		content, err := fs.ReadFile(archive, name)
		if err != nil {
			return err
		}
		set[kind] = new(nn.Network)
		return set[kind].UnmarshalBinary(content)
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}
