package roster

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/web/fault"
)

func TestBackgroundWorkGivesWayToAGame(t *testing.T) {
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

func TestFailedBackgroundWorkIsTheServersFault(t *testing.T) {
	var warning string
	r := gametest.Must(New(nil, "", 1, time.Hour, func(err error) { warning = err.Error() }))
	err := fault.Of(r.Background(t.Context(), time.Hour, func(context.Context, time.Duration) error { panic("a cause") }))
	if err.Code != fault.BotFailed || strings.Contains(err.Detail, "a cause") || !strings.Contains(warning, "a cause") {
		t.Errorf("the client hears %q, and the server %q", err, warning)
	}
}
