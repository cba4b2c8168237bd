package datasets_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// loadWithin fails if loading allocates more than some megabytes.
func loadWithin(t *testing.T, megabytes uint64, content []byte) (*datasets.Shard, error) {
	allocated := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	before := allocated()
	shard, err := load(t, content)
	if used := (allocated() - before) >> 20; used > megabytes {
		t.Errorf("loading %d bytes took %d MB", len(content), used)
	}
	return shard, err
}

func withFooter(body, footer []byte) []byte {
	return slices.Concat(body, footer, binary.LittleEndian.AppendUint32(nil, uint32(len(footer))), []byte("PAR1"))
}

// withPage gives a column of a shard one other page, which no checksum guards.
func withPage(good []byte, column string, header format.PageHeader, levels, values []byte) []byte {
	metadata := gametest.Must(parquet.OpenFile(bytes.NewReader(good), int64(len(good)))).Metadata()
	data := gametest.Must(zstd.NewWriter(nil)).EncodeAll(values, slices.Clone(levels))
	if header.CompressedPageSize == 0 {
		header.CompressedPageSize = int32(len(data))
	}
	if header.UncompressedPageSize == 0 {
		header.UncompressedPageSize = int32(len(levels) + len(values))
	}
	page := append(gametest.Must(thrift.Marshal(new(thrift.CompactProtocol), &header)), data...)
	for i := range metadata.RowGroups[0].Columns {
		if meta := &metadata.RowGroups[0].Columns[i].MetaData; meta.PathInSchema[0] == column {
			meta.DictionaryPageOffset, meta.DataPageOffset, meta.TotalCompressedSize = 0, int64(len(good)), int64(len(page))
		}
	}
	return withFooter(slices.Concat(good, page), gametest.Must(thrift.Marshal(new(thrift.CompactProtocol), metadata)))
}

func TestClaimedSizesAreNotAllocated(t *testing.T) {
	const huge = 1<<31 - 1
	good := gametest.Must(os.ReadFile(v1Shard("checkers")))
	rows := int32(gametest.Must(load(t, good)).Len())
	number := func(n uint64) []byte { return binary.AppendUvarint(nil, n) }
	page := func(values int32, encoding format.Encoding, levels int) format.PageHeader {
		return format.PageHeader{Type: format.DataPageV2, DataPageHeaderV2: thrift.New(format.DataPageHeaderV2{
			NumValues: values, NumRows: values, Encoding: encoding, DefinitionLevelsByteLength: int32(levels),
		})}
	}
	plain, zeros := page(rows, format.Plain, 0), make([]byte, 4*rows)
	if _, err := load(t, withPage(good, "ply", plain, nil, zeros)); err != nil {
		t.Fatalf("a sound page: %v", err)
	}
	long, wide, short := plain, plain, plain
	long.CompressedPageSize, wide.UncompressedPageSize, short.UncompressedPageSize = huge, huge, 100
	longRun := append(number(huge<<1), 1)
	for name, content := range map[string][]byte{
		"a list in the footer":  withFooter([]byte("PAR1"), append([]byte{0x15, 2, 0x19, 0xfc}, number(huge)...)),
		"a page's length":       withPage(good, "ply", long, nil, zeros),
		"its unpacked length":   withPage(good, "ply", wide, nil, zeros),
		"more than that length": withPage(good, "ply", short, nil, make([]byte, 48<<20)),
		"its values":            withPage(good, "game", page(huge, format.DeltaBinaryPacked, 0), nil, nil),
		"its deltas":            withPage(good, "game", page(rows, format.DeltaBinaryPacked, 0), nil, slices.Concat(number(128), number(4), number(huge), number(0))),
		"a run of nulls":        withPage(good, "score", page(rows, format.Plain, len(longRun)), longRun, zeros),
		"a run of names":        withPage(good, "bot", page(rows, format.RLEDictionary, 0), nil, append([]byte{1}, longRun...)),
		"a dictionary":          withPage(good, "bot", format.PageHeader{Type: format.DictionaryPage, DictionaryPageHeader: thrift.New(format.DictionaryPageHeader{NumValues: huge})}, nil, zeros),
	} {
		if _, err := loadWithin(t, 16, content); err == nil || !strings.Contains(err.Error(), "impossible size") && !errors.Is(err, zstd.ErrDecoderSizeExceeded) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// The shard of version 1 has been through pyarrow's read_table and write_table: as they
// are by default, and with no compression, deltas and pages of version 2.
var rewritten = []string{"testdata/pyarrow.parquet", "testdata/pyarrow-plain.parquet"}

func TestAShardThatPyarrowHasWrittenAgain(t *testing.T) {
	want := gametest.Must(datasets.Load(v1Shard("checkers"), checkers.Game{}))
	for _, path := range rewritten {
		if got, err := datasets.Load(path, checkers.Game{}); err != nil || !sameRows(got, want) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// The pages of pyarrow have no checksums, so changes to them reach the decoders.
func FuzzLoad(f *testing.F) {
	for _, path := range append(rewritten, v1Shard("checkers")) {
		f.Add(gametest.Must(os.ReadFile(path)))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		shard, err := loadWithin(t, 400, content)
		if err != nil {
			return
		}
		s := checkers.Game{}.Start()
		for i := range shard.Len() {
			if s.Unpack(shard.Position(i)) != nil || !slices.Contains(s.AppendMoves(nil), shard.Row(i).Move) {
				t.Fatalf("row %d was accepted, and is illegal", i)
			}
		}
	})
}
