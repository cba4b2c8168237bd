package gnubg

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A match file has a column for each player, and anything that begins past leftColumn is the second's.
const leftColumn = 15

var (
	headerTag  = regexp.MustCompile(`^\s*[;#]\s*\[([^"\]]*?) +"(.*)"\]\s*$`)
	lengthLine = regexp.MustCompile(`(?i)^\s*(\d+) point match`)
	gameLine   = regexp.MustCompile(`(?i)^\s*game \d+\s*$`)
	scoreLine  = regexp.MustCompile(`^\s*(.*?)\s*:\s*\d+\s+(.*?)\s*:\s*\d+\s*$`)
	turnNumber = regexp.MustCompile(`^\s*\d+\)`)
	action     = regexp.MustCompile(`(?i)\b([1-6][1-6]:|doubles|takes|drops|beavers|wins|losses|resigns)`)
	repeated   = regexp.MustCompile(`^(.*)\(([1-4])\)$`)
)

// Other programs' names for tags, and PGN's.
var matTags = map[string]string{"Player 1": "White", "Player 2": "Black", "EventDate": "Date"}

// A matReader turns each line of a match file into one of PGN.
type matReader struct {
	moveText
	header  []string
	named   [2]bool // by the header, which has no limits on a name
	expects bool    // the line with the players' names
	playing bool
	result  string
}

func fromMat(text string) (string, error) {
	var r matReader
	for number, line := range strings.Split(text, "\n") {
		if err := r.read(line); err != nil {
			return "", fmt.Errorf("line %d: %w", number+1, err)
		}
		r.WriteByte('\n')
	}
	r.finish()
	return r.String(), nil
}

func (r *matReader) read(line string) error {
	if parts := headerTag.FindStringSubmatch(line); parts != nil {
		name := cmp.Or(matTags[parts[1]], strings.ReplaceAll(parts[1], " ", ""))
		if seat := slices.Index(seatTags[:], name); seat >= 0 {
			r.named[seat] = true
		}
		if name == "Variation" {
			return checkVariant(parts[2])
		}
		r.header = append(r.header, tag(name, parts[2]))
		return nil
	}
	switch trimmed := strings.TrimSpace(line); {
	case trimmed == "" || trimmed[0] == ';' || trimmed[0] == '#':
	case r.expects:
		names := scoreLine.FindStringSubmatch(line)
		if names == nil {
			return fmt.Errorf("%.60q should have each player's name and score", trimmed)
		}
		r.WriteString(strings.Join(r.header, "") + tag("Variant", "backgammon"))
		for seat, name := range names[1:] {
			if !r.named[seat] {
				r.WriteString(tag(seatTags[seat], name))
			}
		}
		r.header, r.named, r.expects, r.playing = nil, [2]bool{}, false, true
	case lengthLine.MatchString(line):
		return checkLength(lengthLine.FindStringSubmatch(line)[1])
	case gameLine.MatchString(line):
		r.finish()
		r.expects = true
	default:
		return r.readActions(line)
	}
	return nil
}

func (r *matReader) finish() {
	if r.playing {
		r.end(cmp.Or(r.result, "*") + " ")
	}
	r.playing, r.result = false, ""
}

func (r *matReader) readActions(line string) error {
	found, from := action.FindAllStringIndex(line, -1), len(turnNumber.FindString(line))
	first := len(line)
	if found != nil {
		first = found[0][0]
	}
	if !r.playing || strings.TrimSpace(line[min(from, first):first]) != "" {
		return fmt.Errorf("%.60q is no line of a match file", strings.TrimSpace(line))
	}
	for i, at := range found {
		seat, end := 0, len(line)
		if i > 0 || at[0] > leftColumn {
			seat = 1
		}
		if i+1 < len(found) {
			end = found[i+1][0]
		}
		switch word := strings.ToLower(line[at[0]:at[1]]); word {
		case "doubles", "takes", "drops", "beavers":
			return errCube
		case "wins":
			r.result = results[seat]
		case "losses", "resigns":
			r.result = results[1-seat]
		default:
			r.turn(seat, word, stepsOf(line[at[1]:end]))
		}
	}
	return nil
}

// stepsOf drops the stars and spells out the counts, which mean other things in PGN.
func stepsOf(play string) (steps []string) {
	if strings.Contains(strings.ToLower(play), "cannot move") || strings.Contains(play, "???") {
		return nil
	}
	for word := range strings.FieldsSeq(strings.ReplaceAll(play, "*", "")) {
		count := 1
		if parts := repeated.FindStringSubmatch(word); parts != nil {
			word = parts[1]
			count, _ = strconv.Atoi(parts[2])
		}
		steps = append(steps, slices.Repeat([]string{word}, count)...)
	}
	return steps
}
