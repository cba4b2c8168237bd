package train

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
)

const (
	checkpointVersion = 1
	openingsEntry     = "openings.bin"
	nextFolder        = "next/"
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
	// Openings is the summary of packedOpenings, if the run has any.
	Openings       string `json:"openings,omitempty"`
	packedOpenings []byte
	// Rules is a digest of the rules, for a game on the kit.
	Rules string `json:"rules,omitempty"`

	// The learners go on from one generation to the next, whatever is published.
	learners, published networks
	// next, unless nil, plays the next generation in place of the published networks.
	next networks
}

var errNewer = errors.New("a newer Kingmaker wrote this run: upgrade to go on with it")

func (c *checkpoint) last() Generation { return c.History[len(c.History)-1] }

// entries calls visit with the name in the file of each network.
func (c *checkpoint) entries(visit func(name string, set networks, kind nn.Kind) error) error {
	for _, kind := range kinds {
		err := errors.Join(
			visit("learning/"+kind.FileName(), c.learners, kind),
			visit("published/"+kind.FileName(), c.published, kind))
		if err == nil && c.next != nil {
			err = visit(nextFolder+kind.FileName(), c.next, kind)
		}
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
	if c.Openings != "" {
		if err := add(openingsEntry, c.packedOpenings, nil); err != nil {
			return err
		}
	}
	if err := c.entries(func(name string, set networks, kind nn.Kind) error {
		content, err := set[kind].MarshalBinary()
		return add(name, content, err)
	}); err != nil {
		return err
	}
	return archive.Close()
}

func readCheckpoint(path string) (*checkpoint, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c, err := parseCheckpoint(content)
	if errors.Is(err, errNewer) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return c, err
}

func parseCheckpoint(content []byte) (*checkpoint, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, err
	}
	c := &checkpoint{learners: networks{}, published: networks{}}
	state, err := readEntry(archive, stateEntry)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(state, c)
	if c.Version > checkpointVersion {
		return nil, errNewer
	}
	if err == nil && c.Openings != "" {
		c.packedOpenings, err = readEntry(archive, openingsEntry)
	}
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.HasPrefix(f.Name, nextFolder) }) {
		c.next = networks{}
	}
	err = c.entries(func(name string, set networks, kind nn.Kind) error {
		content, err := readEntry(archive, name)
		if err != nil {
			return err
		}
		set[kind] = new(nn.Network)
		return set[kind].UnmarshalBinary(content)
	})
	if err == nil {
		err = c.check()
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

// readEntry takes no compressed entry, and so never more memory than the file's size.
func readEntry(archive *zip.Reader, name string) ([]byte, error) {
	i := slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("%s is missing from it", name)
	}
	if archive.File[i].Method != zip.Store {
		return nil, fmt.Errorf("%s is compressed", name)
	}
	entry, err := archive.File[i].Open()
	if err != nil {
		return nil, err
	}
	defer entry.Close()
	return io.ReadAll(entry)
}

// check makes sure that the parts belong together, which no checksum can.
func (c *checkpoint) check() error {
	if c.Version < 1 || c.Head < 0 || c.Head > maxAge {
		return errors.New("its version or its place in the schedule is impossible")
	}
	for _, kind := range kinds {
		a := c.learners[kind]
		for _, b := range []*nn.Network{c.published[kind], cmp.Or(c.next[kind], a)} {
			if a.Kind != kind || b.Kind != kind || a.Game != c.Config.Game || b.Game != a.Game || b.Encoding != a.Encoding ||
				!mlp.Of(b).Alike(mlp.Of(a)) {
				return fmt.Errorf("its %s networks are not of one run", kind)
			}
		}
	}
	return checkHistory(c.History)
}

// isDamage tells a checkpoint that is lost from one that this program or user cannot read.
func isDamage(err error) bool {
	_, unreadable := errors.AsType[*fs.PathError](err)
	return err != nil && !errors.Is(err, errNewer) && (!unreadable || errors.Is(err, fs.ErrNotExist))
}
