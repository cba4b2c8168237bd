package export

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"
	"strings"
)

// CSV writes a row for each move, with the inputs of one kind of network. Lists
// are written as JSON.
func (d Dataset) CSV(ctx context.Context, w io.Writer) (Totals, error) {
	t, err := d.newTable()
	if err != nil {
		return Totals{}, err
	}
	out, cells := csv.NewWriter(w), t.columns()
	if err := out.Write(cells); err != nil {
		return Totals{}, err
	}
	totals, err := t.each(ctx, func(s *sample) error {
		score := ""
		if s.Scored() {
			score = formatNumber(s.Score)
		}
		cells = append(cells[:0], strconv.FormatInt(s.game.Number, 10), strconv.FormatUint(s.game.Hash, 10),
			strconv.Itoa(int(s.Ply)), strconv.Itoa(int(s.Seat)), s.position, s.move,
			formatList(s.legal), formatList(s.legal[s.target]), strconv.Itoa(s.target), score, strconv.Itoa(s.phase))
		for _, number := range s.numbers {
			cells = append(cells, formatNumber(number))
		}
		return out.Write(cells)
	})
	if err != nil {
		return totals, err
	}
	out.Flush()
	return totals, out.Error()
}

func formatNumber(x float32) string {
	if x == 0 { // most inputs
		return "0"
	}
	return strconv.FormatFloat(float64(x), 'g', -1, 32)
}

func formatList[T int32 | []int32](list []T) string {
	text, _ := json.Marshal(list) // whole numbers cannot fail
	return strings.ReplaceAll(string(text), "null", "[]")
}
