// Package report draws how runs and fits went, one or several on the same plots.
package report

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/internal/run/chart"
	"github.com/kingmaker/kingmaker/internal/run/rating"
)

// A Source is one run or fit.
type Source struct {
	Name string
	// Group, unless empty, is shared by neighbours that are drawn as one, such as the seeds of a setting.
	Group string
	// Learned is what [Learned] gave, and Live says that the run goes on. They count for a source that stands alone.
	Learned  []chart.Section
	Live     bool
	settings map[string]json.RawMessage
	rows     []row // by generation or epoch
	// ratings, unless nil, are on the scale that all the runs share, which scaleText describes.
	ratings   []rating.Rating
	scaleText string
}

// A row has the keys of metrics.jsonl, or of a fit's epochs.
type row map[string]float64

// UnmarshalJSON flattens an object within the row into keys such as "outer.inner".
func (r *row) UnmarshalJSON(content []byte) error {
	var values map[string]any
	err := json.Unmarshal(content, &values)
	*r = row{}
	for key, value := range values {
		switch value := value.(type) {
		case float64:
			(*r)[key] = value
		case map[string]any:
			for inner, number := range value {
				(*r)[key+"."+inner], _ = number.(float64)
			}
		}
	}
	return err
}

// Sources are reported together.
type Sources []Source

// NewSource takes settings that marshal to a JSON object, and rows that marshal to
// a list of objects of numbers.
func NewSource(name string, settings, rows any) (Source, error) {
	s := Source{Name: name}
	if err := recast(settings, &s.settings); err != nil {
		return s, err
	}
	return s, recast(rows, &s.rows)
}

func recast(from, to any) error {
	content, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(content, to)
}

func (s Source) isRun() bool {
	_, ok := s.rows[0]["generation"]
	return ok
}

func (sources Sources) runs() Sources {
	return slices.DeleteFunc(slices.Clone(sources), func(s Source) bool { return !s.isRun() })
}

// series begins the line of one of several sources.
func (sources Sources) series(i int) chart.Series {
	if s := sources[i]; s.Group == "" || i == 0 || s.Group != sources[i-1].Group {
		return chart.Series{Name: cmp.Or(s.Group, s.Name)}
	}
	return chart.Series{Alike: true}
}

func (s Source) setting(key string) string {
	var text string
	if json.Unmarshal(s.settings[key], &text) == nil {
		return text
	}
	return string(s.settings[key])
}

// Differences lists the settings that are not the same in all sources, each as its
// key and then its values. Of a single source it lists them all.
func (sources Sources) Differences() [][]string {
	keys := map[string]json.RawMessage{}
	for _, s := range sources {
		maps.Copy(keys, s.settings)
	}
	var table [][]string
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		var values []string
		for _, s := range sources {
			values = append(values, s.setting(key))
		}
		if len(sources) == 1 || slices.Min(values) != slices.Max(values) {
			table = append(table, append([]string{key}, values...))
		}
	}
	return table
}

// WriteCSV writes a line for each generation or epoch of each source.
func (sources Sources) WriteCSV(w io.Writer) error {
	all := row{}
	for _, s := range sources {
		for _, r := range s.rows {
			maps.Copy(all, r)
		}
	}
	var keys []string
	for _, key := range append([]string{"generation", "epoch"}, slices.Sorted(maps.Keys(all))...) {
		if _, present := all[key]; present && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	records := [][]string{append([]string{"name"}, keys...)}
	for _, s := range sources {
		name := s.Name
		if name != "" && strings.ContainsRune("=+-@\t\r", rune(name[0])) {
			name = "./" + name // the same path, and no formula to a spreadsheet
		}
		for _, r := range s.rows {
			record := []string{name}
			for _, key := range keys {
				cell := ""
				if value, present := r[key]; present {
					cell = strconv.FormatFloat(value, 'f', -1, 64)
				}
				record = append(record, cell)
			}
			records = append(records, record)
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}
