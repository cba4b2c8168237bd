package client

import (
	"slices"
	"testing"
)

func TestSplitCommand(t *testing.T) {
	for line, want := range map[string][]string{
		"  wine\tcake.exe ":         {"wine", "cake.exe"},
		`'C:\My Games\e.exe' -n ""`: {`C:\My Games\e.exe`, "-n", ""},
		`e --name="it's" $HOME;*`:   {"e", "--name=it's", "$HOME;*"},
		"e 'open":                   nil,
		" ":                         nil,
	} {
		if got, err := SplitCommand(line); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q splits into %q, %v", line, got, err)
		}
	}
}
