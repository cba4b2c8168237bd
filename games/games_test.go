package games_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/players"
)

func TestFind(t *testing.T) {
	for spec, want := range map[string]string{
		"":                           "checkers",
		"draughts":                   "draughts:rules=international",
		"International":              "draughts:rules=international",
		"russian":                    "draughts:rules=russian",
		"checkers:rules=pool":        "draughts:rules=pool",
		"draughts:rules=english":     "checkers",
		"YALi":                       "yali:rules=basic",
		"yali:rules=Advanced":        "yali:rules=advanced",
		"chinese-checkers:players=5": "chinese-checkers:players=5",
	} {
		if d, err := builtin.Catalog().Find(spec); err != nil || d.Rules.Name() != want {
			t.Errorf("%q does not give %s: %v", spec, want, err)
		}
	}
	for spec, cause := range map[string]string{
		"go":              "choose from checkers, chinese-checkers, chess, yali",
		"yali:rules=mine": "choose from yali:rules=basic, yali:rules=advanced",
		"chess:size=9":    "chess takes none",
	} {
		if _, err := builtin.Catalog().Find(spec); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("%q: got %v, want %q", spec, err, cause)
		}
	}
	if _, err := (games.Catalog{}).Find(""); err == nil {
		t.Error("an empty catalog has a default game")
	}
}

func TestAGamesOwnModelsAreNamed(t *testing.T) {
	d := builtin.Catalog()[0]
	d.Models = fstest.MapFS{"policy.safetensors": {Data: []byte("no model")}}
	for bot, cause := range map[string]string{"policy": "the shipped policy.safetensors: not a model", "search": "no value model ships"} {
		if _, err := players.Load(d, bot); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("%s: got %v, want %q", bot, err, cause)
		}
	}
}

func TestAnUnfinishedLayoutIsNamed(t *testing.T) {
	catalog := builtin.Catalog()
	catalog[0].Layout.At = nil
	if _, err := catalog.Find(""); err == nil || !strings.Contains(err.Error(), "layout of checkers needs") {
		t.Errorf("got %v", err)
	}
}
