package roster

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
)

func TestSpareWorkGivesWayToAGame(t *testing.T) {
	catalog := fixture.Catalog()
	r := gametest.Must(New(catalog, "", 1, time.Hour, func(err error) { t.Error(err) }))
	working, ended := make(chan struct{}), make(chan error)
	go func() {
		ended <- r.Background(t.Context(), time.Hour, func(ctx context.Context, _ time.Duration) error {
			close(working)
			<-ctx.Done()
			return ctx.Err()
		})
	}()
	<-working
	if _, err := r.Move(t.Context(), gametest.Must(r.Find(catalog[0], "random")), catalog[0].NewRecord(nil), 1, time.Hour); err != nil {
		t.Error(err)
	}
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("the background work ended with %v", err)
	}
}
