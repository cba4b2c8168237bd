package builtin_test

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/nn"
)

// withModels leaves out the other sizes of Hex, which ship none.
func withModels() games.Catalog {
	return slices.DeleteFunc(fixture.Catalog(), func(d *games.Definition) bool {
		name := d.Rules.Name()
		return strings.HasPrefix(name, "hex") && !strings.Contains(name, "size=9")
	})
}

func TestEveryGameShipsModelsAndTheirCard(t *testing.T) {
	const mostBytes = 30e6
	var bytes int
	for _, d := range withModels() {
		for _, name := range []string{"policy.safetensors", "value.safetensors", "README.md"} {
			bytes += len(gametest.Must(fs.ReadFile(d.Models, name)))
		}
	}
	if bytes > mostBytes {
		t.Errorf("the models take %d bytes", bytes)
	}
}

func TestACardDescribesItsNetworks(t *testing.T) {
	for _, d := range withModels() {
		card := string(gametest.Must(fs.ReadFile(d.Models, "README.md")))
		for _, kind := range []nn.Kind{nn.PolicyKind, nn.ValueKind} {
			var net nn.Network
			if err := net.UnmarshalBinary(gametest.Must(fs.ReadFile(d.Models, kind.FileName()))); err != nil {
				t.Fatal(err)
			}
			shape := strings.ReplaceAll(strings.Trim(fmt.Sprint(net.Sizes()), "[]"), " ", "-")
			for _, fact := range []string{kind.FileName() + "` | " + shape, "--generations " + net.Training["generation"]} {
				if !regexp.MustCompile(regexp.QuoteMeta(fact) + `\b`).MatchString(card) {
					t.Errorf("the card of %s does not say %q", d.Rules.Name(), fact)
				}
			}
		}
	}
}

// Even an untrained network beats random play once it searches, so the search meets the
// hand-written bot, and the policy the greedy one.
func TestShippedModelsBeatTheHandWrittenBots(t *testing.T) {
	for _, d := range withModels() {
		t.Run(d.Rules.Name(), func(t *testing.T) {
			t.Parallel()
			mustScore(t, d, "policy", "greedy", 0.65)
			opponent := "classic:nodes=600"
			if d.Classic == nil {
				opponent = "mcts:model=none,nodes=200"
			} else if len(d.Rules.Seats()) > 2 {
				opponent = "greedy" // since so few nodes do not see a whole round
			} else if _, err := players.Load(d, opponent); err != nil {
				opponent = "classic" // which does not search
			}
			mustScore(t, d, "search:nodes=600", opponent, 0.6)
		})
	}
}

func mustScore(t *testing.T, d *games.Definition, bot, opponent string, least float64) {
	t.Helper()
	players := fixture.Job(t, d, 1, bot, opponent).Players
	score := gametest.Must(arena.Match{Game: d, A: players[0], B: players[1], Games: 40, Seed: 1}.Play(t.Context())).Score()
	if score < least {
		t.Errorf("%s scores %.2f against %s, and needs %.2f", bot, score, opponent, least)
	}
}
