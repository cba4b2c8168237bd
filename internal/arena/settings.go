package arena

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/rules"
)

// A setting is something that must stay the same when a tournament is resumed. The
// first game of its file carries each as a tag, unless its value is empty. A setting that is added
// must therefore be empty by default, or older files would not resume.
type setting struct{ tag, what, value string }

func (t Tournament) settings() []setting {
	schedule, test := "round robin", ""
	if t.Gauntlet && len(t.Players) > 2 {
		schedule = "gauntlet"
	}
	if t.SPRT != nil {
		test = fmt.Sprintf("%v,%v", t.SPRT.Elo0, t.SPRT.Elo1)
		if alpha, beta := t.SPRT.Chances(); alpha != stats.UsualError || beta != stats.UsualError {
			test += fmt.Sprintf(",%v,%v", alpha, beta)
		}
	}
	list := []setting{
		{"MatchGame", "the game", t.Game.Rules.Name()},
		{"MatchBots", "the number of bots", strconv.Itoa(len(t.Players))},
		{"MatchSchedule", "the schedule", schedule},
		{"MatchSeed", "the seed", strconv.FormatUint(t.Seed, 10)},
		{"MatchOpenings", "the set of openings", t.openingsSummary()},
		{"MatchSPRT", "the sequential test", test},
	}
	list = slices.Concat(list, t.clockSettings(), adjudicationSettings(t.Adjudication))
	for i, player := range t.Players {
		number := strconv.Itoa(i + 1)
		list = append(list,
			setting{"MatchBot" + number, "bot " + number, tagValue(player.Text)},
			setting{"MatchModel" + number, "the model of bot " + number, tagValue(player.Checksum)},
			setting{"MatchTables" + number, "the set of endgame tables of bot " + number, tagValue(player.Tables)},
			setting{"MatchBook" + number, "the book of bot " + number, tagValue(player.Book.Name())})
	}
	return list
}

func (t Tournament) clockSettings() []setting {
	var control, margin string
	if t.Clock != (clock.Control{}) {
		control = t.Clock.String()
	}
	if t.TimeMargin > 0 {
		margin = t.TimeMargin.String()
	}
	return []setting{{"MatchTimeControl", "the time control", control}, {"MatchTimeMargin", "the margin of time", margin}}
}

func adjudicationSettings(a referee.Adjudication) []setting {
	var resign, draw, tables string
	if a.ResignMoves > 0 {
		resign = fmt.Sprintf("movecount=%d,score=%d,twosided=%t", a.ResignMoves, a.ResignScore, a.TwoSided)
	}
	if a.DrawMoves > 0 {
		draw = fmt.Sprintf("movenumber=%d,movecount=%d,score=%d", a.DrawAfter, a.DrawMoves, a.DrawScore)
	}
	if a.Tables != nil {
		tables = tagValue(a.Tables.Name())
	}
	return []setting{
		{"MatchResign", "the rule for resigning", resign},
		{"MatchDraw", "the rule for draws", draw},
		{"MatchAdjudicationTables", "the set of endgame tables that adjudicates", tables},
	}
}

func (t Tournament) openingsSummary() string {
	if t.OpeningPlies != nil {
		return fmt.Sprintf("%d random plies", *t.OpeningPlies)
	}
	if len(t.Openings) == 0 {
		return "built in"
	}
	// The sum is of their text, since a later version may hash positions otherwise.
	sum, game := crc32.NewIEEE(), t.Game.Rules
	for _, record := range t.Openings {
		fmt.Fprintln(sum, game.FormatPosition(record.Start()), pgn.FormatLine(rules.NewRecord(game, record.Start()), record.Moves()))
	}
	return fmt.Sprintf("%d with checksum %08x", len(t.Openings), sum.Sum32())
}

// tagValue fits any text into a tag that reads back the same, yet keeps different
// texts apart.
func tagValue(text string) string {
	const limit = 160
	fitted := strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, text)
	fitted = strings.TrimSpace(fitted[:min(len(fitted), limit)])
	if fitted == text {
		return text
	}
	return fmt.Sprintf("%s#%08x", fitted, crc32.ChecksumIEEE([]byte(text)))
}

// checkSettings names the first setting that the tags of a file's first game contradict.
func checkSettings(settings []setting, tags pgn.Tags) error {
	if err := tags.CheckFormat(); err != nil {
		return err
	}
	if tags.Get(settings[0].tag) == "" {
		return errForeign
	}
	for _, s := range settings {
		if saved := tags.Get(s.tag); saved != s.value {
			return fmt.Errorf("%s has changed from %q to %q", s.what, cmp.Or(saved, "none"), cmp.Or(s.value, "none"))
		}
	}
	return nil
}
