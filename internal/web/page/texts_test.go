package page_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/web/board"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func texts(t testing.TB, language string) map[string]string {
	t.Helper()
	data, err := os.ReadFile("static/lang/" + language + ".json")
	check(t, err)
	var byKey map[string]string
	check(t, json.Unmarshal(data, &byKey))
	if lines := strings.Count(string(data), "\n  \""); lines != len(byKey) {
		t.Errorf("%s has %d entries but %d keys", language, lines, len(byKey))
	}
	return byKey
}

// matches lists the first group of each match.
func matches(pattern, text string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func placeholders(text string) []string {
	return slices.Sorted(slices.Values(matches(`\{([^}]*)\}`, text)))
}

func TestEveryLanguageHasEveryText(t *testing.T) {
	english := texts(t, "en")
	for _, language := range []string{"en", "de", "es", "fr", "zh"} {
		own := texts(t, language)
		for key, text := range english {
			if strings.TrimSpace(own[key]) == "" {
				t.Errorf("%s lacks %s", language, key)
			} else if got, want := placeholders(own[key]), placeholders(text); !slices.Equal(got, want) {
				t.Errorf("%s: %s has the placeholders %q, and in English %q", language, key, got, want)
			}
		}
		for key := range own {
			if _, known := english[key]; !known {
				t.Errorf("%s has %s, which English lacks", language, key)
			}
		}
	}
}

// keysInScripts are the strings in the page's source that have the form of a key.
func keysInScripts(t *testing.T) []string {
	var keys []string
	check(t, filepath.WalkDir("static/js", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".js" {
			return err
		}
		source, err := os.ReadFile(name)
		keys = append(keys, matches(`"([a-z]+\.[a-z-]+)"`, string(source))...)
		return err
	}))
	return keys
}

func keyOfOption(game, option, value string) string {
	if option == "rules" {
		return "rules." + game + "-" + value
	}
	return "rules." + game + "-" + option + "-" + value
}

// The other languages translate the English file, so that has to keep up with a game's own sentences.
func TestTheRulesAreThoseThatAGameTells(t *testing.T) {
	english := texts(t, "en")
	for _, d := range builtin.Catalog() {
		name, options, err := spec.Parse(d.Rules.Name())
		check(t, err)
		told := english["rules."+name]
		for _, option := range slices.Sorted(maps.Keys(options)) {
			told = strings.TrimSpace(told + "\n" + english[keyOfOption(name, option, options[option])])
		}
		if own := d.Layout.HowToPlay; own != "" && own != told {
			t.Errorf("%s tells %q, and the page %q", d.Rules.Name(), own, told)
		}
	}
}

// keysOfGames are those that the page makes from the server's list of games.
func keysOfGames(t *testing.T) (keys []string) {
	english := texts(t, "en")
	for _, d := range builtin.Catalog() {
		name, options, err := spec.Parse(d.Rules.Name())
		check(t, err)
		keys = append(keys, "game."+name, "about."+name, "rules."+name)
		for option, value := range options {
			keys = append(keys, "option."+option)
			if _, err := strconv.Atoi(value); err != nil {
				keys = append(keys, "variant."+value)
			}
			if key := keyOfOption(name, option, value); option == "rules" || english[key] != "" {
				keys = append(keys, key)
			}
		}
		for _, seat := range d.Rules.Seats() {
			keys = append(keys, "seat."+board.Code(seat))
		}
	}
	return keys
}

// keysOfCodes are those that it makes from the other codes, which the API's reference lists.
func keysOfCodes(t *testing.T) (keys []string) {
	add := func(family, codes string) {
		for code := range strings.SplitSeq(codes, ", ") {
			if !strings.Contains(code, " ") { // or else it is a remark
				keys = append(keys, family+"."+code)
			}
		}
	}
	families := map[string]string{"Pieces": "piece", "Levels": "bot", "Classic": "bot", "Endings": "reason", "Of": "reason", "Refusals": "refusal", "Named": "move", "Counters": "counter"}
	for _, item := range gametest.DocList(t, "../wire/doc.go", "Codes") {
		kind, codes, _ := strings.Cut(item, ": ")
		add(families[strings.Fields(kind)[0]], codes)
	}
	for _, item := range gametest.DocList(t, "../wire/doc.go", "Errors") {
		codes, _, _ := strings.Cut(item, ": ")
		add("error", codes)
	}
	return keys
}

func TestTextsAreThoseThatThePageUses(t *testing.T) {
	english := texts(t, "en")
	used := slices.Concat(keysInScripts(t), keysOfGames(t), keysOfCodes(t), keysOfReasons(t))
	slices.Sort(used)
	for _, key := range slices.Compact(slices.Clone(used)) {
		if _, known := english[key]; !known {
			t.Errorf("the page uses %s, which has no text", key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(english)) {
		if !slices.Contains(used, key) {
			t.Errorf("nothing uses %s", key)
		}
	}
}
