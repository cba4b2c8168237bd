package arena

import (
	"maps"
	"testing"

	"github.com/kingmaker/kingmaker/rules"
)

func TestOverviewCountsAnOpeningOnce(t *testing.T) {
	var o Overview
	for opening := range 50 { // each decides all its games
		for range 12 {
			o.Add(opening, line(t, "9-13 22-17"), rules.Win(min(opening%5, 1), "resignation"))
		}
	}
	o.Add(50, line(t, "9-13"), rules.Draw(2, "agreement"))
	near(t, "the first seat's score", o.Seat(0).Mean(), 10.5/51, 1e-9)
	near(t, "its margin", o.Seat(0).Margin(), 0.12, 0.01)
	near(t, "the length", o.Plies(), 1201./601, 1e-9)
	if o.Draws != 1 || !maps.Equal(o.Endings, map[string]int{"resignation": 600, "agreement": 1}) || o.Reasons()[0] != "resignation" {
		t.Errorf("got %+v", o.Endings)
	}
}
