package gnubg

import (
	"fmt"
	"iter"
	"strings"
	"unicode"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/backgammon"
)

// Extension is that of a match file.
const Extension = ".mat"

// Holds reports whether a match file can hold a record: only backgammon, and only from its opening roll.
func Holds(record *rules.Record) bool {
	start, ok := record.Start().(*backgammon.State)
	return ok && start.Opening()
}

// Mat writes a record that a match file [Holds], with PGN's tags. Their Result names the winner.
func Mat(record *rules.Record, tags iter.Seq2[string, string]) []byte {
	var text []byte
	names, winner := seatTags, -1
	for name, value := range tags {
		value = strings.Map(printable, value)
		for seat := range seatTags {
			if name == seatTags[seat] {
				names[seat] = shortName(value)
			} else if name == "Result" && value == results[seat] {
				winner = seat
			}
		}
		for theirs, ours := range matTags {
			if name == ours {
				name = theirs
			}
		}
		if !strings.HasPrefix(value, "?") && name != "Variant" {
			text = fmt.Appendf(text, "; [%s \"%.200s\"]\n", name, value)
		}
	}
	text = fmt.Appendf(text, "\n 1 point match\n\n Game 1\n %-30s %s : 0\n", names[0]+" : 0", names[1])
	for i, row := range rows(record) {
		text = append(text, strings.TrimRight(fmt.Sprintf("%3d) %-27s %s", i+1, row[0], row[1]), " ")+"\n"...)
	}
	if winner >= 0 {
		text = fmt.Appendf(text, "%*sWins 1 point\n", 6+28*winner, "")
	}
	return text
}

func printable(r rune) rune {
	if !unicode.IsPrint(r) {
		return ' '
	}
	return r
}

// shortName fits a name into the 31 bytes that programs keep, without the signs that would end it.
func shortName(name string) string {
	name = strings.TrimLeft(strings.NewReplacer(":", " ", ",", " ").Replace(name), " ;#")
	if name = strings.ToValidUTF8(name[:min(len(name), 31)], ""); name == "" || strings.HasPrefix(strings.ToLower(name), "game ") {
		return "?"
	}
	return name
}

// rows has each seat's turns side by side, as in "31: 8/5 6/5*".
func rows(record *rules.Record) (rows [][2]string) {
	s := *record.Start().(*backgammon.State)
	for _, m := range record.Moves() {
		before := s
		s.Play(&s, m)
		if high, low := s.Roll(); high != 0 {
			if s.Seat() == backgammon.White || rows == nil {
				rows = append(rows, [2]string{})
			}
			rows[len(rows)-1][s.Seat()] = fmt.Sprint(10*high+low, ":")
			continue
		}
		cell, hit := &rows[len(rows)-1][before.Seat()], map[int]bool{backgammon.Off: true}
		for _, step := range before.AppendSteps(nil, m) {
			if *cell += fmt.Sprint(" ", step.From, "/", step.To); !hit[step.To] && before.Men(s.Seat(), backgammon.Bar-step.To) == 1 {
				*cell, hit[step.To] = *cell+"*", true
			}
		}
	}
	return rows
}
