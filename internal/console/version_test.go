package console

import (
	"runtime/debug"
	"testing"
)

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
