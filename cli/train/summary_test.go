package train

import (
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/train"
)

func TestTheAdviceFollowsTheInterval(t *testing.T) {
	for want, gain := range map[string][2]float64{
		"still learning: --time 4m0s": {60, 40}, "too uncertain": {30, 40}, "levelled off": {3, 10}, "getting worse": {-50, 40},
	} {
		history := []train.Generation{{CPUSeconds: 118}, {Seconds: 120, CPUSeconds: 240, DoublingElo: gain[0], DoublingEloError: gain[1]}}
		if got := describeDoubling("run", history); !strings.Contains(got, want) || !strings.Contains(got, "from 118 to 240 seconds") {
			t.Errorf("%v: got %q", gain, got)
		}
	}
}
