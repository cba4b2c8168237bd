package train

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
)

func TestTheReportKeepsUpWithARunUntilItEnds(t *testing.T) {
	t.Parallel()
	o := tinyRun(t, 2, nil)
	read := func() string { return string(gametest.Must(os.ReadFile(filepath.Join(o.Dir, "report.html")))) }
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	o.OnGeneration = func(g Generation) {
		if live := strings.Contains(read(), "location.reload"); live != (g.Generation < 2) {
			t.Errorf("after generation %d the page reloads: %v", g.Generation, live)
		}
		if g.Generation == 1 {
			stop()
		}
	}
	if _, err := Run(ctx, o); err == nil || strings.Contains(read(), "location.reload") || !strings.Contains(read(), "networks of generation 1 ") {
		t.Errorf("a run that ended with %v has left a page that reloads, or is behind", err)
	}
	gametest.Must(Run(t.Context(), o))
	page := read()
	for _, part := range []string{"<h2>Strength", "networks of generation 2 ", "What a piece is worth", "<td>man", "s man</b>", "Generation 0</b>", "Generation 2</b>", "<h2>Diagnostics"} {
		var found bool
		if _, page, found = strings.Cut(page, part); !found {
			t.Fatalf("%q is missing, or out of order", part)
		}
	}
}
