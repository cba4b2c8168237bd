package arena

import (
	"reflect"
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/players"
)

func checkersGame() *games.Definition { return builtin.Catalog()[0] }

func loaded(t testing.TB, spec string) players.Player {
	t.Helper()
	p, err := players.Load(checkersGame(), spec)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestWorkersDoNotChangeTheResult(t *testing.T) {
	m := Match{Game: checkersGame(), A: loaded(t, "classic:nodes=30,noise=0.3"), B: loaded(t, "classic:depth=1"), Games: 59, Seed: 7}
	var results []Result
	for _, m.Workers = range []int{1, 5} {
		result, err := m.Play(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, result)
	}
	if r := results[0]; !reflect.DeepEqual(r, results[1]) || r.Games != 60 || r.Wins+r.Draws+r.Losses != 60 || r.Wins*r.Losses == 0 {
		t.Errorf("results %+v", results)
	}
	m.Seed++
	if other, _ := m.Play(t.Context()); reflect.DeepEqual(other, results[0]) {
		t.Error("the seed changes nothing")
	}
}

func BenchmarkMatchOfInstantBots(b *testing.B) {
	m := Match{Game: checkersGame(), A: loaded(b, "greedy"), B: loaded(b, "random"), Games: 2000, Workers: 1}
	for b.Loop() {
		if _, err := m.Play(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}
