package display

import "testing"

func TestPercentNeverRoundsToAllOrNothing(t *testing.T) {
	for _, c := range []struct {
		share    float64
		decimals int
		want     string
	}{
		{0, 1, "0.0%"}, {0.0004, 1, "0.1%"}, {0.7425, 0, "74%"}, {0.996, 0, "99%"}, {0.9995, 1, "99.9%"}, {1, 1, "100.0%"},
	} {
		if got := Percent(c.share, c.decimals); got != c.want {
			t.Errorf("%v is %s, want %s", c.share, got, c.want)
		}
	}
}
