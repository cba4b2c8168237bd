package arena

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/rules"
)

func saving(t testing.TB, count int, specs ...string) Tournament {
	t.Helper()
	tour := tournament(t, count, specs...)
	tour.File = filepath.Join(t.TempDir(), "games.pdn")
	return tour
}

func load(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func store(t testing.TB, path string, content []byte) {
	t.Helper()
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

// clockTags match all that depends on the time, which includes where a line is wrapped.
var clockTags = regexp.MustCompile(`\[(Date|MatchEffort) .*|\d+(\.\d+)?s\}|\s`)

// gameOffsets has where each game begins.
func gameOffsets(content []byte) (offsets []int) {
	for _, match := range regexp.MustCompile(`\[Event `).FindAllIndex(content, -1) {
		offsets = append(offsets, match[0])
	}
	return offsets
}

func TestEveryBeginningOfARoundIsKnownAsTorn(t *testing.T) {
	for _, game := range builtin.Catalog() {
		short := *game
		short.MoveCap = 16
		random, _ := players.Load(&short, "random")
		tour := saving(t, 2*len(game.Rules.Seats()))
		tour.Game, tour.Players = &short, []players.Player{random, random}
		mustPlay(t, tour)
		whole := load(t, tour.File)
		offsets := gameOffsets(whole)
		round := whole[offsets[len(offsets)/2]:offsets[len(offsets)/2+1]]
		for cut := len(round); cut > 0; cut -= 1 + (len(round)-cut)/20 {
			if !isTorn(string(round[:cut]), 1, game.Rules) {
				t.Fatalf("%s: not known as torn:\n%s", game.Rules.Name(), round[:cut])
			}
		}
	}
}

func TestAnEditedMatchResumesAndLosesNothing(t *testing.T) {
	tour := saving(t, 6, "greedy", "random")
	want := mustPlay(t, tour)
	whole := load(t, tour.File)
	saved := string(whole[:gameOffsets(whole)[4]])
	for name, edited := range map[string]string{
		"no blank lines": strings.ReplaceAll(saved, "\n\n", "\n"),
		"no last end":    strings.TrimSpace(saved),
		"Windows":        "\ufeff" + strings.ReplaceAll(saved, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(saved, "\n", "\r"),
		"annotated":      strings.ReplaceAll(saved, "{book}", "! {Mine.\n\n\nAnd more.}"),
		"notes":          "My match\n\n" + saved + "To be continued",
	} {
		store(t, tour.File, []byte(edited))
		for range 2 {
			if got := mustPlay(t, tour); !reflect.DeepEqual(got.Pairings, want.Pairings) || !bytes.HasPrefix(load(t, tour.File), []byte(edited)) {
				t.Errorf("%s: resumed %+v\nwant %+v", name, got, want)
			}
		}
	}
}

func TestTwoMatchesNeverShareAFileByAHardLink(t *testing.T) {
	first, second := saving(t, 6, "greedy", "random"), saving(t, 8, "greedy", "random")
	first.Progress = func(s Standings) {
		if s.Games() == 2 {
			if err := os.Link(first.File, second.File); err != nil {
				t.Skip("no hard link can be made")
			}
			mustPlay(t, second)
		}
	}
	mustPlay(t, first)
	for _, tour := range []Tournament{first, second} {
		if saved := len(gameOffsets(load(t, tour.File))); saved != tour.Games {
			t.Errorf("a match of %d games has saved %d", tour.Games, saved)
		}
	}
}

func TestAFileCutAnywhereResumesToTheSameEnd(t *testing.T) {
	tour := saving(t, 6, "first", "first", "classic:depth=1")
	tour.Openings = []*rules.Record{line(t, "9-13 22-17"), line(t, "9-13 22-17 13x22")} // one round repeats
	want := mustPlay(t, tour)
	whole := load(t, tour.File)
	if saved := bytes.Count(whole, []byte("[Result ")); saved != 18 || want.Games() != 18 || want.Repeats == 0 {
		t.Fatalf("%d games saved of %+v", saved, want)
	}
	rapid.Check(t, func(r *rapid.T) {
		cut := rapid.IntRange(gameOffsets(whole)[2], len(whole)).Draw(r, "cut")
		zeros := rapid.SampledFrom([]int{0, 100}).Draw(r, "zeros")
		store(t, tour.File, append(whole[:cut:cut], make([]byte, zeros)...))
		if got := mustPlay(t, tour); !reflect.DeepEqual(got, want) {
			r.Fatalf("resumed %+v\nwant %+v", got, want)
		}
		if !bytes.Equal(clockTags.ReplaceAll(load(t, tour.File), nil), clockTags.ReplaceAll(whole, nil)) {
			r.Fatal("the files differ")
		}
	})
}

func TestEveryGameReadsBackItsMatch(t *testing.T) {
	for _, game := range builtin.Catalog() {
		short := *game
		short.MoveCap = 60
		greedy, _ := players.Load(&short, "greedy")
		tour := saving(t, 8)
		tour.Game, tour.Players = &short, []players.Player{faulty(crash, 2), greedy}
		tour.Players[1].Name = " é \"odd\"\\\n" + strings.Repeat("name", 1000)
		tour.Players[1].Text = tour.Players[1].Name
		want := mustPlay(t, tour)
		tour.Players[0].Factory = func(uint64) (bots.Bot, error) { return nil, errors.New("nothing is left to play") }
		if got := mustPlay(t, tour); !reflect.DeepEqual(got, want) || len(got.Forfeits) != 1 {
			t.Errorf("%s reads back %+v\nwant %+v", game.Rules.Name(), got, want)
		}
	}
}

func TestAChangeIsRefused(t *testing.T) {
	for want, change := range map[string]func(*Tournament){
		`the model of bot 2 has changed from "a1" to "b2"`: func(t *Tournament) { t.Players[1].Checksum = "b2" },
		"bot 1 has changed":         func(t *Tournament) { t.Players[0].Text = "first" },
		"the seed has changed":      func(t *Tournament) { t.Seed++ },
		"the number of bots has":    func(t *Tournament) { t.Players = append(t.Players, t.Players[0]) },
		"the sequential test has":   func(t *Tournament) { t.SPRT = &stats.SPRT{Elo0: 0, Elo1: 5} },
		"the set of openings has":   func(t *Tournament) { t.Openings = []*rules.Record{t.Game.NewRecord(nil)} },
		"the game has changed":      func(t *Tournament) { t.Game, _ = builtin.Catalog().Find("chess") },
		"more than the 2 asked for": func(t *Tournament) { t.Games = 2 },
	} {
		tour := saving(t, 4, "greedy", "random")
		tour.Players[1].Checksum = "a1"
		mustPlay(t, tour)
		change(&tour)
		refuses(t, tour, want)
		tour.Overwrite = true
		if s := mustPlay(t, tour); bytes.Count(load(t, tour.File), []byte("[Result ")) != s.Games() {
			t.Error("overwriting keeps earlier games")
		}
	}
}

func refuses(t *testing.T, tour Tournament, want string) {
	t.Helper()
	before := load(t, tour.File)
	if _, err := tour.Play(t.Context()); !errors.Is(err, ErrCannotResume) || !strings.Contains(err.Error(), want) {
		t.Errorf("error %v, want %s", err, want)
	}
	if entries, _ := os.ReadDir(filepath.Dir(tour.File)); len(entries) != 1 || !bytes.Equal(load(t, tour.File), before) {
		t.Errorf("%s: the folder is not as it was", want)
	}
}

func TestAnotherFileIsLeftAlone(t *testing.T) {
	tour := saving(t, 4, "greedy", "random")
	mustPlay(t, tour)
	whole, own := string(load(t, tour.File)), "[Event \"Club night\"]\n\n1. 11-15 *\n"
	starts := gameOffsets([]byte(whole))
	round, third := whole[:starts[2]], whole[starts[2]:starts[3]]
	for _, c := range [][2]string{
		{third[:len(third)-1], "not written by a match"},
		{whole[:starts[1]], "line 1 lacks a game"},
		{whole[:starts[1]-20], "game 1, line 1"},
		{round + strings.Replace(third, "{book}", "{mine}", 1), "lacks a game"},
		{round + strings.Replace(third, "[Site", "[Annotator \"me\"]\n[Site", 1), "lacks a game"},
		{round + third + "my notes", "lacks a game"},
		{round + third[:len(third)-4] + " and so on", "game 3, line"},
		{whole + third[:len(third)-20], "out of order"},
		{"my notes", "not written by a match"},
		{own + "\n", "not written by a match"},
		{whole + own, "game 5, line"},
		{strings.Replace(whole, `Format "1"`, `Format "2"`, 1), `format version "2"`},
		{whole + whole, "game 5, line"},
		{strings.Replace(whole, "\n1. ", "\n1. 1-2 ", 1), "game 1, line 1: at move 1"},
		{strings.Repeat("x", 5<<20), "not written by a match"},
	} {
		store(t, tour.File, []byte(c[0]))
		refuses(t, tour, c[1])
	}
}

func FuzzResume(f *testing.F) {
	tour := saving(f, 2, "greedy", "random", "first")
	tour.Game = new(*tour.Game)
	tour.Game.MoveCap = 12 // short games leave more of the changes to the tags
	mustPlay(f, tour)
	f.Add(load(f, tour.File))
	f.Fuzz(func(t *testing.T, content []byte) {
		a, y := &archive{settings: tour.settings()}, newTally(tour)
		saved, err := a.read(t.Context(), bytes.NewReader(content), tour, y)
		if err == nil && (saved.end > int64(len(content)) || y.Games() > bytes.Count(content[:saved.end], []byte("[")) || saved.torn && y.Games() == 0) {
			t.Errorf("%d games in %d bytes of %d", y.Games(), saved.end, len(content))
		}
		for _, rating := range y.Ratings() {
			if math.IsNaN(rating.Elo+rating.Margin) || math.IsInf(rating.Elo+rating.Margin, 0) {
				t.Errorf("a rating of %+v", rating)
			}
		}
	})
}
