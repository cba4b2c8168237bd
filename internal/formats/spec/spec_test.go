package spec

import (
	"maps"
	"strings"
	"testing"
	"unicode"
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

func FuzzSpec(f *testing.F) {
	for _, text := range []string{` a,"b" `, `""`, "search:time=50ms, depth = 3,", `uci:cmd="""my engine"" -x, y",option.Skill Level=`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, got, err := Parse("bot:a=" + Quote(text) + ",b=1"); err != nil || got["a"] != text || got["b"] != "1" {
			t.Errorf("the value %q came back as %q, %v", text, got, err)
		}
		name, options, err := Parse(text)
		if err != nil {
			if strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Errorf("the error %q is not one plain line", err)
			}
			return
		}
		written := name + ":"
		for key, value := range options {
			written += key + "=" + Quote(value) + ","
		}
		if sameName, same, err := Parse(written); err != nil || sameName != name || !maps.Equal(same, options) {
			t.Errorf("%q is written %q, which reads as %q %q, %v", text, written, sameName, same, err)
		}
	})
}
