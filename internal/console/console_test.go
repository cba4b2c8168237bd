package console

import (
	"runtime/debug"
	"testing"
)

func TestPercentNeverRoundsToAllOrNothing(t *testing.T) {
	for _, c := range []struct {
		share    float64
		decimals int
		want     string
	}{
		{0, 1, "0.0%"}, {0.0004, 1, "0.1%"}, {0.7425, 0, "74%"}, {0.996, 0, "99%"}, {0.9995, 1, "99.9%"}, {1, 1, "100.0%"},
	} {
		if got := Percent(c.share, c.decimals); got != c.want {
			t.Errorf("%v is %s, want %s", c.share, got, c.want)
		}
	}
}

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
