// Package sweep trains with each of a grid of settings, and ranks them by the strength of their runs.
package sweep

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/run/rating"
	"github.com/kingmaker/kingmaker/internal/run/settings"
)

// A Cell is one combination of the values that vary.
type Cell struct {
	Settings games.Settings
	// Varied has the values that vary, by their keys.
	Varied map[string]any
	// Name is as in "nodes=20 lambda=0.5".
	Name string
}

var notInAFolderName = regexp.MustCompile(`[^\pL\pN_.-]`)

// Folder is the name in a form that needs no quotes, in a shell or in a bot's spec.
func (c Cell) Folder() string {
	return notInAFolderName.ReplaceAllString(strings.ReplaceAll(c.Name, " ", "_"), "-")
}

// Grid returns every combination of some axes, each written KEY=V1,V2,…, with the other
// settings as in base. A list of bots is written with plus signs.
func Grid(base games.Settings, axes []string) ([]Cell, error) {
	cells := []Cell{{Settings: base}}
	var keys []string
	for _, axis := range axes {
		key, list, found := strings.Cut(axis, "=")
		key = strings.ReplaceAll(strings.TrimSpace(key), "-", "_")
		values := strings.Split(list, ",")
		switch {
		case !found:
			return nil, fmt.Errorf("%q is not of the form KEY=V1,V2, such as nodes=20,100", axis)
		case slices.Contains(keys, key):
			return nil, fmt.Errorf("%s is named twice: give all its values at once", key)
		case len(cells)*len(values) > rating.MaxRuns:
			return nil, fmt.Errorf("the grid has more than %d combinations", rating.MaxRuns)
		}
		keys = append(keys, key)
		var wider []Cell
		for _, cell := range cells {
			for _, value := range values {
				next, err := cell.with(key, strings.TrimSpace(value))
				if err != nil {
					return nil, err
				}
				if slices.ContainsFunc(wider, func(c Cell) bool { return strings.EqualFold(c.Folder(), next.Folder()) }) {
					return nil, fmt.Errorf("%s has the value %s twice", key, value)
				}
				wider = append(wider, next)
			}
		}
		cells = wider
	}
	for _, cell := range cells {
		if err := settings.Check(cell.Settings); err != nil {
			return nil, err
		}
	}
	return cells, nil
}

// with returns a copy of the cell that has one more setting.
func (c Cell) with(key, text string) (Cell, error) {
	fields := settings.Fields(&c.Settings)
	i := slices.IndexFunc(fields, func(f settings.Field) bool { return f.Key == key })
	if key == "seed" {
		return c, errors.New("seed is not a setting: a sweep tries several seeds by itself")
	} else if i < 0 {
		return c, fmt.Errorf("there is no setting %q: the help of train lists them, from %s on", key, strings.ReplaceAll(fields[0].Key, "_", "-"))
	}
	var value any
	var err error
	switch pointer := fields[i].Pointer.(type) {
	case *int:
		*pointer, err = strconv.Atoi(text)
		value = *pointer
	case *float64:
		*pointer, err = strconv.ParseFloat(text, 64)
		value = *pointer
	case *[]string:
		*pointer = strings.Split(text, "+")
		value = *pointer
	default:
		return c, fmt.Errorf("%s cannot be varied", key)
	}
	if err != nil || text == "" {
		return c, fmt.Errorf("%s cannot be %q", key, text)
	}
	if _, isList := value.([]string); !isList {
		text = fields[i].String() // so that 0.50 and .5 are one run
	}
	varied := map[string]any{key: value}
	maps.Copy(varied, c.Varied)
	c.Varied, c.Name = varied, strings.TrimSpace(c.Name+" "+key+"="+text)
	return c, nil
}

// OnlyPolicy reports whether all that varies is the policy network's, which the search does not use.
func (c Cell) OnlyPolicy() bool {
	for key := range c.Varied {
		if key != "hidden" && !strings.HasPrefix(key, "policy_") {
			return false
		}
	}
	return true
}
