package parallel

import (
	"strings"
	"testing"
)

func TestATeamDoesEachJobOnce(t *testing.T) {
	for workers := range 5 {
		team := NewTeam(workers)
		var counts [7]int
		for range 200 {
			if err := team.Do(len(counts), func(i int) error { counts[i]++; return nil }); err != nil {
				t.Fatal(err)
			}
		}
		if counts != [7]int{200, 200, 200, 200, 200, 200, 200} {
			t.Errorf("%d workers did %v", workers, counts)
		}
		if err := team.Do(3, func(i int) error { return []error{nil, nil}[i] }); err == nil || !strings.Contains(err.Error(), "crashed") {
			t.Errorf("a panic gave %v", err)
		}
		team.Stop()
	}
}
