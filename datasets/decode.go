package datasets

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/format"

	"github.com/kingmaker/kingmaker/rules"
)

// A shard of our own has one encoding for each column, so its pages are decoded as they are
// vetted. The library's reader would unpack each a second time, and box every value.

// A columnDecoder takes the pages of one column, each with the number of its first row.
type columnDecoder struct {
	name     string
	encoding format.Encoding
	take     func(row int, p page) error
}

var (
	errShortPage = errors.New("a page does not hold the values that it claims")
	// errOtherEncoding leaves a shard to the slower reader of foreign ones.
	errOtherEncoding = errors.New("it is not encoded as Kingmaker writes it")
)

func decodeColumns(file *parquet.File, decoders []columnDecoder) error {
	v, err := newVetter(file)
	if err != nil {
		return err
	}
	defer v.close()
	for _, d := range decoders {
		column, found := file.Schema().Lookup(d.name)
		if !found {
			return fmt.Errorf("the column %q is missing", d.name)
		}
		err := v.column(column, func(row int, p page) error {
			if p.dictionary && d.encoding != format.RLEDictionary || !p.dictionary && p.encoding != d.encoding {
				return errOtherEncoding
			}
			return d.take(row, p)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// decoders begins with the game column, which divides the rows for the others.
func (s *Shard) decoders(positionSize int) []columnDecoder {
	byGame := func(name string, size int, set func(*Game, []byte)) columnDecoder {
		next := 0
		return plainDecoder(name, size, func(row int, p page) {
			for ; next < len(s.Games) && s.Games[next].Start < row+p.count; next++ {
				set(&s.Games[next], p.data[(s.Games[next].Start-row)*size:])
			}
		})
	}
	decoders := []columnDecoder{
		s.gameDecoder(), s.plyDecoder(), s.scoreDecoder(), s.botDecoder(),
		plainDecoder("position", positionSize, func(_ int, p page) { s.positions = append(s.positions, p.data...) }),
		plainDecoder("seat", 4, func(row int, p page) {
			for i := range p.count {
				s.rows[row+i].Seat = p.data[4*i]
			}
		}),
		plainDecoder("move", 4, func(row int, p page) {
			for i := range p.count {
				s.rows[row+i].Move = rules.Move(binary.LittleEndian.Uint32(p.data[4*i:]))
			}
		}),
		byGame("game_hash", 8, func(g *Game, value []byte) { g.Hash = binary.LittleEndian.Uint64(value) }),
	}
	for seat := range s.Seats {
		decoders = append(decoders, byGame(resultColumn(seat), 4, func(g *Game, value []byte) { g.Results[seat] = plainFloat(value) }))
	}
	return decoders
}

func plainFloat(value []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(value)) }

// plainDecoder is for values of size bytes, end to end.
func plainDecoder(name string, size int, take func(row int, p page)) columnDecoder {
	return columnDecoder{name, format.Plain, func(row int, p page) error {
		if len(p.data) != size*p.count {
			return errShortPage
		}
		take(row, p)
		return nil
	}}
}

func (s *Shard) gameDecoder() columnDecoder {
	var numbers []int64
	return columnDecoder{"game", format.DeltaBinaryPacked, func(row int, p page) (err error) {
		if numbers, err = parquet.DeltaBinaryPacked.DecodeInt64(numbers, p.data); err != nil || len(numbers) != p.count {
			return errShortPage
		}
		for i, number := range numbers {
			if len(s.Games) == 0 || s.Games[len(s.Games)-1].Number != number {
				s.Games = append(s.Games, Game{Number: number, Start: row + i})
			}
			s.Games[len(s.Games)-1].End = row + i + 1
		}
		return nil
	}}
}

func (s *Shard) plyDecoder() columnDecoder {
	var plies []int32
	return columnDecoder{"ply", format.DeltaBinaryPacked, func(row int, p page) (err error) {
		if plies, err = parquet.DeltaBinaryPacked.DecodeInt32(plies, p.data); err != nil || len(plies) != p.count {
			return errShortPage
		}
		for i, ply := range plies {
			s.rows[row+i].Ply = ply
		}
		return nil
	}}
}

// scoreDecoder reads a level of 1 for each row that has a score, and the scores of those alone.
func (s *Shard) scoreDecoder() columnDecoder {
	var levels []byte
	none := float32(math.NaN())
	return columnDecoder{"score", format.Plain, func(row int, p page) (err error) {
		if levels, err = (&rle.Encoding{BitWidth: 1}).DecodeLevels(levels, p.levels); err != nil || len(levels) < p.count {
			return errShortPage
		}
		for i, level := range levels[:p.count] {
			switch {
			case level == 0:
				s.rows[row+i].Score = none
			case len(p.data) < 4:
				return errShortPage
			default:
				s.rows[row+i].Score, p.data = plainFloat(p.data), p.data[4:]
			}
		}
		return nil
	}}
}

func (s *Shard) botDecoder() columnDecoder {
	var indexes []int32
	first := 0 // of the row group's dictionary, among the bots
	return columnDecoder{"bot", format.RLEDictionary, func(row int, p page) (err error) {
		if p.dictionary {
			first = len(s.bots)
			return s.appendBots(p)
		}
		if indexes, err = parquet.RLEDictionary.DecodeInt32(indexes, p.data); err != nil || len(indexes) < p.count {
			return errShortPage
		}
		for i, index := range indexes[:p.count] {
			if index < 0 || int(index) >= len(s.bots)-first {
				return errors.New("it names a bot that its dictionary lacks")
			}
			s.rows[row+i].bot = uint32(first + int(index))
		}
		return nil
	}}
}

// appendBots reads names that each follow their length.
func (s *Shard) appendBots(p page) error {
	for range p.count {
		if len(p.data) < 4 || int64(binary.LittleEndian.Uint32(p.data)) > int64(len(p.data)-4) {
			return errShortPage
		}
		end := 4 + binary.LittleEndian.Uint32(p.data)
		s.bots, p.data = append(s.bots, string(p.data[4:end])), p.data[end:]
	}
	return nil
}
