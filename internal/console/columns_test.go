package console

import (
	"strings"
	"testing"
)

func TestATableAllowsForWideCharacters(t *testing.T) {
	var got strings.Builder
	WriteTable(&got, [][]string{{"run", "Elo"}, {"runs/跳棋", "+5"}}, 1)
	if want := "run        Elo\nruns/跳棋   +5\n"; got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}
