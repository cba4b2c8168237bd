package datasets

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/parquet-go/parquet-go"

	"github.com/kingmaker/kingmaker/rules"
)

// readGames finds a file's games, and the order of its rows by game and ply. It returns the plies as well.
func readGames(r *reader) (games []Game, order []int, plies []int64, err error) {
	numbers, err := readColumn(r, "game", parquet.Int64, r.integers, nil)
	if err != nil {
		return nil, nil, nil, err
	}
	hashes, err := readColumn(r, "game_hash", parquet.Int64, r.integers, nil)
	if err != nil {
		return nil, nil, nil, err
	}
	if plies, err = r.narrow("ply"); err != nil {
		return nil, nil, nil, err
	}
	order = make([]int, len(numbers))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		if numbers[a] == numbers[b] && hashes[a] == hashes[b] {
			return cmp.Or(int(plies[a]-plies[b]), a-b)
		}
		return cmp.Or(cmp.Compare(numbers[a], numbers[b]), cmp.Compare(hashes[a], hashes[b]))
	})
	for i, row := range order {
		if i == 0 || numbers[row] != numbers[order[i-1]] || hashes[row] != hashes[order[i-1]] {
			games = append(games, Game{Number: numbers[row], Hash: uint64(hashes[row]), Start: i})
		}
		games[len(games)-1].End = i + 1
	}
	return games, order, plies, nil
}

// readRows fills an empty shard, whatever the order of the file's rows.
func (s *Shard) readRows(r *reader, positionSize int) error {
	games, order, plies, err := readGames(r)
	if err != nil {
		return err
	}
	s.Games, s.rows = games, make([]Row, len(order))
	if err := s.readPositions(r, order, positionSize); err != nil {
		return err
	}
	none := float32(math.NaN())
	moves, moveErr := r.narrow("move")
	seats, seatErr := r.narrow("seat")
	scores, scoreErr := readColumn(r, "score", parquet.Float, floats, &none)
	bots, botErr := readColumn(r, "bot", parquet.ByteArray, byteStrings(s.botNamer()), nil)
	if err := cmp.Or(moveErr, seatErr, scoreErr, botErr); err != nil {
		return err
	}
	for i, row := range order {
		if uint64(seats[row]) >= uint64(s.Seats) {
			return fmt.Errorf("row %d has a move by seat %d, and %s has %d seats", row, seats[row], s.Game, s.Seats)
		}
		s.rows[i] = Row{Ply: int32(plies[row]), Move: rules.Move(moves[row]), Score: scores[row], Seat: uint8(seats[row]), bot: bots[row]}
	}
	return s.readResults(r, order)
}

// botNamer returns a function that gives the place of a name among the shard's bots.
func (s *Shard) botNamer() func(name []byte) (uint32, error) {
	places := map[string]uint32{}
	return func(name []byte) (uint32, error) {
		place, known := places[string(name)]
		if !known {
			place, s.bots = uint32(len(s.bots)), append(s.bots, string(name))
			places[s.bots[place]] = place
		}
		return place, nil
	}
}

func (s *Shard) readPositions(r *reader, order []int, size int) error {
	stored := make([]byte, 0, size*len(order)) // as the file has them
	starts, err := readColumn(r, "position", parquet.FixedLenByteArray, byteStrings(func(position []byte) (uint32, error) {
		if len(position) != size {
			return 0, unfit{fmt.Errorf("is of another game: its positions are not of %d bytes, as those of %s are", size, s.Game)}
		}
		stored = append(stored, position...)
		return uint32(len(stored) - size), nil
	}), nil)
	if err != nil {
		return err
	}
	s.positions = make([]byte, 0, size*len(order))
	for _, row := range order {
		s.positions = append(s.positions, stored[starts[row]:][:size]...)
	}
	return nil
}

func (s *Shard) readResults(r *reader, order []int) error {
	for seat := range s.Seats {
		results, err := readColumn(r, resultColumn(seat), parquet.Float, floats, nil)
		if err != nil {
			return err
		}
		for i := range s.Games {
			g := &s.Games[i]
			g.Results[seat] = results[order[g.Start]]
			for _, row := range order[g.Start:g.End] {
				if math.Float32bits(results[row]) != math.Float32bits(g.Results[seat]) {
					return fmt.Errorf("the rows of game %d differ in %s", g.Number, resultColumn(seat))
				}
			}
		}
	}
	return nil
}
