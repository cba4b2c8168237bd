package console

import (
	"runtime/debug"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/reversi"
)

func TestWindowsWord(t *testing.T) {
	for text, want := range map[string]string{
		`search:model=C:\runs\é`: `search:model=C:\runs\é`,
		`W:W21,22:B1`:            `"W:W21,22:B1"`,
		`Jo's game.pdn`:          `"Jo's game.pdn"`,
		`Jo's $5`:                `'Jo''s $5'`,
		``:                       `""`,
	} {
		if got := windowsWord(text); got != want {
			t.Errorf("%s is quoted as %s", text, got)
		}
	}
}

func TestBuildVersion(t *testing.T) {
	checkout := []debug.BuildSetting{{Key: "vcs.revision", Value: "0123456789abcdef0123"}, {Key: "vcs.modified", Value: "true"}}
	for want, info := range map[string]*debug.BuildInfo{
		"v1.2.3":             {Main: debug.Module{Version: "v1.2.3"}, Settings: checkout},
		"0123456789ab+dirty": {Main: debug.Module{Version: "(devel)"}, Settings: checkout},
		"devel":              nil,
	} {
		if got := buildVersion(info); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAGameThatNoNetworkCouldSeeIsRefused(t *testing.T) {
	catalog := games.Catalog{{Rules: reversi.Game{}, Layout: reversi.Layout()}}
	if err := checkCatalog(catalog); err != nil {
		t.Fatal(err)
	}
	err := checkCatalog(append(catalog, &games.Definition{Rules: reversi.Game{}}))
	if err == nil || !strings.Contains(err.Error(), "reversi needs a Layout or an Encoder") {
		t.Errorf("got %v", err)
	}
}
