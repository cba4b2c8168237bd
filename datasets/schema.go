package datasets

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/parquet-go/parquet-go"

	"github.com/kingmaker/kingmaker/rules"
)

const (
	formatVersion = 1
	keyPrefix     = "kingmaker."
	// maxRows bounds the memory that one shard can claim.
	maxRows = 16 * ShardRows
	// maxGames keeps sums of games from overflowing.
	maxGames = 1 << 48
)

func resultColumn(seat int) string { return "result_" + strconv.Itoa(seat) }

// schema returns the columns of a game with positions of positionSize bytes.
func schema(seats, positionSize int) *parquet.Schema {
	dictionary := func(node parquet.Node) parquet.Node { return parquet.Encoded(node, &parquet.RLEDictionary) }
	columns := parquet.Group{
		"game":      parquet.Encoded(parquet.Int(64), &parquet.DeltaBinaryPacked),
		"game_hash": parquet.Uint(64),
		"ply":       parquet.Encoded(parquet.Int(32), &parquet.DeltaBinaryPacked),
		"seat":      parquet.Int(32),
		"position":  parquet.Leaf(parquet.FixedLenByteArrayType(positionSize)),
		"move":      parquet.Uint(32),
		"score":     parquet.Optional(parquet.Leaf(parquet.FloatType)),
		"bot":       dictionary(parquet.String()),
	}
	for seat := range seats {
		columns[resultColumn(seat)] = parquet.Leaf(parquet.FloatType)
	}
	return parquet.NewSchema("moves", columns)
}

func (h Header) metadata() map[string]string {
	return map[string]string{
		"version": strconv.Itoa(formatVersion),
		"game":    h.Game, "seats": strconv.Itoa(h.Seats), "keep": string(h.Keep), "source": h.Source,
		"first": strconv.FormatInt(h.First, 10), "played": strconv.FormatInt(h.Played, 10),
	}
}

func parseHeader(file *parquet.File) (Header, error) {
	get := func(key string) string {
		value, _ := file.Lookup(keyPrefix + key)
		return value
	}
	switch version := get("version"); version {
	case strconv.Itoa(formatVersion):
	case "":
		return Header{}, errNoMetadata
	default:
		return Header{}, fmt.Errorf("the dataset has format version %q, and this program reads version %d: upgrade Kingmaker", version, formatVersion)
	}
	h := Header{Game: get("game"), Source: get("source")}
	var errs [4]error
	h.Keep, errs[0] = ParseKeep(get("keep"))
	h.Seats, errs[1] = strconv.Atoi(get("seats"))
	h.First, errs[2] = strconv.ParseInt(get("first"), 10, 64)
	h.Played, errs[3] = strconv.ParseInt(get("played"), 10, 64)
	if errors.Join(errs[:]...) != nil || h.Seats < 2 || h.Seats > rules.MaxSeats || min(h.First, h.Played) < 0 || h.First > maxGames-h.Played {
		return Header{}, errors.New("the dataset's metadata is damaged")
	}
	return h, nil
}
