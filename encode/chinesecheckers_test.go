package encode_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

func chineseRange(first, count int) (list []int) {
	for i := range count {
		list = append(list, first+i)
	}
	return list
}

func TestChineseWorkedExample(t *testing.T) {
	game, _ := cc.New(3)
	// Green is to move, and sees its corner as holes 0–9. Purple has hopped two rows,
	// from its hole 5 to its hole 18, and Red is home.
	s := gametest.Position(t, game, "G:R=n1-q1:G=j1,k1,k2,l1-l3,m1-m4:P=j10,k10,k11,l10-l12,m9,m10,m12,m13:finished=R")
	want := slices.Concat(
		chineseRange(0, 10), []int{128},
		chineseRange(192, 5), chineseRange(192+6, 4), []int{192 + 18, 192 + 128}, chineseRange(192+145, 2),
		chineseRange(384+111, 10), []int{384 + 121},
	)
	if _, got := features(encode.ChineseCheckers(game), s); !slices.Equal(got, want) {
		t.Errorf("the features are\n%v, want\n%v", got, want)
	}
}

// The policy network must see the board as the mover does, from any seat of any table.
func TestChineseIsSeenFromTheMover(t *testing.T) {
	for players := 2; players <= 6; players++ {
		game, _ := cc.New(players)
		e, record, rng := encode.ChineseCheckers(game), rules.NewRecord(game, nil), seed.Rand(1)
		inputs := mlp.PolicyInputs(e)
		turnsByPlane := map[int]int{}
		for range 300 {
			s := record.State().(*cc.State)
			set, _ := features(e, s)
			want := map[int32]bool{}
			for seen := range cc.Hole(cc.Holes) {
				if seat, occupied := s.At(seen.Turn(game.Corner(s.Seat()))); occupied && seat == s.Seat() {
					want[int32(seen)] = true
				} else if occupied {
					want[cc.Holes+int32(seen)] = true
				}
			}
			got, _ := inputs.Append(nil, nil, set)
			got = slices.DeleteFunc(got, func(input int32) bool { return input >= 2*cc.Holes })
			if slices.Sort(got); !slices.Equal(got, slices.Sorted(maps.Keys(want))) {
				t.Fatalf("in %s the inputs are %v", game.FormatPosition(s), got)
			}
			chinesePlanesKeepTheirSeats(t, s, players, set, turnsByPlane)

			m := record.Legal()[rng.IntN(len(record.Legal()))]
			outputs := e.AppendOutputs(nil, s, m)
			from, to := cc.Hole(outputs[0]), cc.Hole(outputs[1]-cc.Holes)
			if !want[int32(from)] || want[int32(to)] || from.Distance()-to.Distance() != s.Gain(m) {
				t.Fatalf("in %s, %s has the outputs %v", game.FormatPosition(s), game.FormatMove(s, m), outputs)
			}
			if err := record.Play(m); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// A plane must always belong to the same output of the value network.
func chinesePlanesKeepTheirSeats(t *testing.T, s *cc.State, players int, set []uint64, turnsByPlane map[int]int) {
	t.Helper()
	turns := 0
	for plane := range len(set) / 3 {
		army := cc.Army{set[3*plane], set[3*plane+1]}
		if army == (cc.Army{}) {
			continue
		}
		if before, used := turnsByPlane[plane]; army != s.Army((s.Seat()+turns)%players) || used && before != turns {
			t.Fatalf("%d players: plane %d does not keep to the seat %d after the mover", players, plane, turns)
		}
		turnsByPlane[plane] = turns
		turns++
	}
}

func TestChineseReachWorkedExample(t *testing.T) {
	game, _ := cc.New(3)
	// Purple has finished, so Green, one turn after Red, is the last seat still racing. Of its men
	// at the start, the three of the third row can hop two steps nearer, from 14 steps away, and the
	// others cannot hop at all.
	s := gametest.Position(t, game, "R:R=a1-d4:G=j1,k1,k2,l1-l3,m1-m4:P=e1-e4,f1-f3,g1,g2,h1:finished=P")
	_, planes := features(encode.ChineseCheckers(game), s)
	const block = 3 * 192
	want := append(planes, block+2, block+16+2, block+32+2, block+48, block+64+8*6, block+64+8*7, block+64+8*7+1)
	if _, got := features(encode.ChineseCheckersReach(game), s); !slices.Equal(got, want) {
		t.Errorf("the features are\n%v, want\n%v", got, want)
	}
}
