package endgame

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/internal/sys/dirlock"
	"github.com/kingmaker/kingmaker/rules"
)

// DirVariable is the environment variable that moves the cache.
const DirVariable = "KINGMAKER_CACHE"

// UserDir is the folder of the user's cache, or empty if the system has none.
func UserDir() string {
	if dir := os.Getenv(DirVariable); dir != "" {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "kingmaker")
}

// A Cache holds the tables of one game that it has opened, and keeps them in a folder that
// processes share. It is safe for concurrent use.
type Cache struct {
	game  *Game
	dir   string
	slots [most + 1]struct {
		opening chan struct{} // a lock that a caller can give up waiting for
		tables  atomic.Pointer[Tables]
	}
}

// NewCache returns a game's cache in a folder, or for "" one in memory alone.
func NewCache(game *Game, dir string) *Cache {
	c := &Cache{game: game, dir: dir}
	for i := range c.slots {
		c.slots[i].opening = make(chan struct{}, 1)
	}
	return c
}

// Pieces gives those of the tables that take a moment to build, and of the largest.
func (c *Cache) Pieces() (int, int) { return c.game.Usual, c.game.Most }

// Path is the file of some tables, or empty without a folder. Each has a folder of its
// own, so that neither another size nor another version waits for its lock.
func (c *Cache) Path(pieces int) string {
	if c.dir == "" {
		return ""
	}
	return filepath.Join(c.dir, fmt.Sprintf("%s-%d-v%d", c.game.folder, pieces, version), "tables.bin")
}

// Built reports whether some tables have been built, though their file may be damaged.
func (c *Cache) Built(pieces int) bool {
	if c.checkPieces(pieces) != nil {
		return false
	}
	info, err := os.Stat(c.Path(pieces))
	return err == nil && info.Mode().IsRegular() || c.slots[pieces].tables.Load() != nil
}

// Open returns the tables of up to so many pieces. If their file is missing or damaged
// it builds them, and saves them if it can. progress, unless nil, hears of that from
// any worker, beginning with 0 positions done.
func (c *Cache) Open(ctx context.Context, pieces, workers int, progress func(done, total int64)) (rules.Tables, error) {
	if err := c.checkPieces(pieces); err != nil {
		return nil, err
	}
	slot := &c.slots[pieces]
	if t := slot.tables.Load(); t != nil {
		return t, nil
	}
	select {
	case slot.opening <- struct{}{}:
		defer func() { <-slot.opening }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if t := slot.tables.Load(); t != nil {
		return t, nil // from the caller that had the lock
	}
	t, _ := c.store(ctx, pieces, workers, progress) // memory will do
	if t == nil {
		var err error
		if t, err = (build{game: c.game, pieces: pieces, workers: workers, progress: progress}).run(ctx); err != nil {
			return nil, err
		}
	}
	slot.tables.Store(t)
	return t, nil
}

// Adopt takes tables from the content of their file, so that Open need not build them.
func (c *Cache) Adopt(pieces int, content []byte) error {
	if err := c.checkPieces(pieces); err != nil {
		return err
	}
	t, err := c.game.parse(content, pieces)
	if err == nil {
		c.slots[pieces].tables.Store(t)
	}
	return err
}

// Store is Open for tables that must be on disk, and fails early where they cannot be.
func (c *Cache) Store(ctx context.Context, pieces, workers int, progress func(done, total int64)) (rules.Tables, error) {
	t, err := c.store(ctx, pieces, workers, progress)
	if err != nil {
		return nil, fmt.Errorf("%w; %s chooses another folder", err, DirVariable)
	}
	return t, nil
}

// store returns the tables with its error if only the saving fails.
func (c *Cache) store(ctx context.Context, pieces, workers int, progress func(done, total int64)) (*Tables, error) {
	if err := c.checkPieces(pieces); err != nil {
		return nil, err
	}
	path := c.Path(pieces)
	if t, err := c.game.load(path, pieces); err == nil {
		return t, nil
	}
	if progress != nil {
		progress(0, int64(c.game.positions(pieces)))
	}
	if path == "" {
		return nil, errors.New("there is no cache folder")
	}
	release, err := dirlock.Wait(ctx, filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	defer release()
	if t, err := c.game.load(path, pieces); err == nil {
		return t, nil // from the process that had the lock
	}
	if err := atomicfile.Check(path); err != nil {
		return nil, err
	}
	t, err := build{game: c.game, pieces: pieces, workers: workers, progress: progress}.run(ctx)
	if err != nil {
		return nil, err
	}
	return t, t.save(path)
}

func (c *Cache) checkPieces(pieces int) error {
	if pieces < fewest || pieces > c.game.Most {
		return fmt.Errorf("%s has endgame tables of %d to %d pieces, not %d", c.game.rules.Name(), fewest, c.game.Most, pieces)
	}
	return nil
}
