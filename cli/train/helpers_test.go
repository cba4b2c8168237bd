package train

import (
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
)

// execute runs train, and returns what it printed on both streams.
func execute(t *testing.T, args ...string) (string, error) {
	root, out := commandTree(fixture.Catalog()), new(strings.Builder)
	root.SetArgs(args)
	root.SetOut(out)
	root.SetErr(out)
	err := root.ExecuteContext(t.Context())
	return out.String(), err
}

func mustExecute(t *testing.T, args ...string) string {
	t.Helper()
	out, err := execute(t, args...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}
