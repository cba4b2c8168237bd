package spec

import (
	"maps"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]map[string]string{
		"bot":                              {},
		" Bot : a = 1 , b=two words ,":     {"a": "1", "b": "two words"},
		`bot:model=C:\runs\a=b`:            {"model": `C:\runs\a=b`},
		`bot:cmd="""my engine"" -x, y",n=`: {"cmd": `"my engine" -x, y`, "n": ""},
	} {
		if name, got, err := Parse(text); name != "bot" || !maps.Equal(got, want) || err != nil {
			t.Errorf("%s: got %q %q %v, want %q", text, name, got, err, want)
		}
	}
	for text, cause := range map[string]string{"": "no name", "bot:fast": "key=value", "bot:fast,a=1": `"fast"`, "bot:a=1,a=2": "twice", `bot:a="1`: "never closed"} {
		if _, _, err := Parse(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", text, err, cause)
		}
	}
}

func FuzzQuote(f *testing.F) {
	f.Add(` a,"b" `)
	f.Add(`""`)
	f.Fuzz(func(t *testing.T, value string) {
		_, _, _ = Parse(value)
		if _, got, err := Parse("bot:a=" + Quote(value) + ",b=1"); err != nil || got["a"] != value || got["b"] != "1" {
			t.Errorf("%q came back as %q, %v", value, got, err)
		}
	})
}
