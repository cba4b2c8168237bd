package openings

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/rules"
)

// Pack is how a run stores its openings, and sends them to its workers. Each is its packed start,
// the number of its moves, and the moves. The numbers have 32 bits, and are little-endian.
func Pack(records []*rules.Record) (packed []byte) {
	for _, record := range records {
		packed = binary.LittleEndian.AppendUint32(record.Start().AppendPacked(packed), uint32(len(record.Moves())))
		for _, m := range record.Moves() {
			packed = binary.LittleEndian.AppendUint32(packed, uint32(m))
		}
	}
	return packed
}

// Unpack undoes [Pack]. It takes only legal openings that leave a game to play.
func Unpack(packed []byte, d *games.Definition) (records []*rules.Record, err error) {
	errCut := errors.New("the openings are cut off")
	start := d.Rules.Start()
	size := len(start.AppendPacked(nil))
	for len(packed) > 0 {
		if len(packed) < size+4 {
			return nil, errCut
		}
		if err := start.Unpack(packed[:size]); err != nil {
			return nil, fmt.Errorf("opening %d: %w", len(records)+1, err)
		}
		record, count := d.NewRecord(start), binary.LittleEndian.Uint32(packed[size:])
		packed = packed[size+4:]
		if int64(count) > int64(len(packed)/4) {
			return nil, errCut
		}
		for ; count > 0; count, packed = count-1, packed[4:] {
			if err := record.Play(rules.Move(binary.LittleEndian.Uint32(packed))); err != nil {
				return nil, fmt.Errorf("opening %d: %w", len(records)+1, err)
			}
		}
		if record.Ended() {
			return nil, fmt.Errorf("opening %d leaves no game to play", len(records)+1)
		}
		records = append(records, record)
	}
	return records, nil
}

// Summary tells one set of openings from another, in the metadata of a model or a dataset.
// It is empty for none.
func Summary(records []*rules.Record) string {
	if len(records) == 0 {
		return ""
	}
	return fmt.Sprintf("%d with checksum %.8x", len(records), sha256.Sum256(Pack(records)))
}
