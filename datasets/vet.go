package datasets

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// The Parquet library allocates whatever size a file claims, and a program cannot recover
// from running out of memory. So every such claim is vetted here first.

const (
	maxFooterBytes = 256 << 10
	maxListItems   = 1 << 13 // in all of a footer or a page's header
	maxColumns     = 256
	maxColumnBytes = 512 << 20 // packed or not
	maxPageBytes   = 64 << 20
)

// oldDictionary is the name that DuckDB still gives to dictionary encoding.
const oldDictionary = format.PlainDictionary //nolint:staticcheck // deprecated for writers only

var errClaim = errors.New("it claims an impossible size")

// vetFooter comes before the library opens a file.
func vetFooter(file io.ReaderAt, size int64) error {
	var tail [8]byte
	if _, err := file.ReadAt(tail[:], size-8); err != nil || string(tail[4:]) != "PAR1" {
		return errors.New("it has no footer")
	}
	length := int64(binary.LittleEndian.Uint32(tail[:]))
	footer := make([]byte, min(length, maxFooterBytes))
	if _, err := file.ReadAt(footer, size-8-length); err != nil {
		return errClaim
	}
	// An exported table can pass every limit here. The name of its schema opens its footer.
	if bytes.Contains(footer[:min(len(footer), 24)], []byte("samples")) {
		return errTable
	}
	if length > maxFooterBytes {
		return errClaim
	}
	var metadata format.FileMetaData
	if _, err := decodeThrift(footer, &metadata); err != nil {
		return err
	}
	if len(metadata.Schema) > maxColumns {
		return errClaim
	}
	return nil
}

// decodeThrift returns what follows the value.
func decodeThrift(content []byte, value any) (rest []byte, err error) {
	r := &boundedReader{bytesReader: new(thrift.CompactProtocol).NewReaderFromBytes(content[:min(len(content), maxFooterBytes)]).(bytesReader)}
	err = thrift.NewDecoder(r).Decode(value)
	return content[r.BytesRead():], err
}

type bytesReader interface {
	thrift.Reader
	Discard(int) (int, error) // without which the decoder would not skip an unknown field
}

type boundedReader struct {
	bytesReader
	items int64
}

func (r *boundedReader) ReadList() (thrift.List, error) {
	list, err := r.bytesReader.ReadList()
	r.items += int64(list.Size)
	if r.items > maxListItems {
		return thrift.List{}, errClaim
	}
	return list, err
}

// Parquet has neither sets nor maps.
func (*boundedReader) ReadSet() (thrift.Set, error) { return thrift.Set{}, errClaim }
func (*boundedReader) ReadMap() (thrift.Map, error) { return thrift.Map{}, errClaim }

// A page is unpacked and vetted, but its values are not yet decoded.
type page struct {
	dictionary   bool
	encoding     format.Encoding
	count        int // of its values, with nulls
	levels, data []byte
}

// A reader vets and decodes the pages of a file.
type reader struct {
	file           *parquet.File
	zstd           *zstd.Decoder
	packed, opened []byte
	openedBytes    int // of the column so far
	int32s         []int32
}

// unfit is the error of a sound page whose values are not those of a dataset. It reads on from the column's name.
type unfit struct{ error }

// pages gives use each page of a column.
func (r *reader) pages(column parquet.LeafColumn, use func(page) error) (err error) {
	defer func() {
		if _, sound := errors.AsType[unfit](err); sound {
			err = fmt.Errorf("the column %q %w", column.Path[0], err)
		} else if err != nil {
			err = fmt.Errorf("the column %q is damaged (%w)", column.Path[0], err)
		}
	}()
	rows := int64(0)
	r.openedBytes = 0
	for _, group := range r.file.Metadata().RowGroups {
		err := r.chunk(&group.Columns[column.ColumnIndex].MetaData, column.MaxDefinitionLevel > 0, func(p page) error {
			if !p.dictionary {
				rows += int64(p.count)
			}
			if rows > r.file.NumRows() {
				return fmt.Errorf("it has more than the shard's %d rows", r.file.NumRows())
			}
			return use(p)
		})
		if err != nil {
			return err
		}
	}
	if rows != r.file.NumRows() {
		return fmt.Errorf("it has %d of %d rows", rows, r.file.NumRows())
	}
	return nil
}

// chunk vets a column's pages in one row group.
func (r *reader) chunk(meta *format.ColumnMetaData, optional bool, use func(page) error) (err error) {
	start, length := cmp.Or(meta.DictionaryPageOffset, meta.DataPageOffset), meta.TotalCompressedSize
	if start < 0 || length < 0 || length > min(r.file.Size()-start, maxColumnBytes) {
		return errClaim
	}
	r.packed = resized(r.packed, int(length))
	if _, err := r.file.ReadAt(r.packed, start); err != nil {
		return err
	}
	for rest := r.packed; len(rest) > 0; {
		var header format.PageHeader
		if rest, err = decodeThrift(rest, &header); err != nil {
			return err
		}
		if header.CompressedPageSize < 0 || int(header.CompressedPageSize) > len(rest) {
			return errClaim
		}
		packed := rest[:header.CompressedPageSize]
		if header.CRC != 0 && uint32(header.CRC) != crc32.ChecksumIEEE(packed) {
			return errors.New("a page fails its checksum")
		}
		p, err := r.page(&header, packed, meta.Codec, optional)
		if err == nil {
			err = use(p)
		}
		if err != nil {
			return err
		}
		rest = rest[len(packed):]
	}
	return nil
}

func resized(buffer []byte, size int) []byte {
	if cap(buffer) < size {
		return make([]byte, size)
	}
	return buffer[:size]
}

// page takes the kinds that Kingmaker writes, and those of the defaults of pyarrow and DuckDB.
func (r *reader) page(header *format.PageHeader, data []byte, codec format.CompressionCodec, optional bool) (p page, err error) {
	var count int32
	var levels []byte
	var encoding format.Encoding
	switch size := int(header.UncompressedPageSize); header.Type {
	case format.DictionaryPage:
		h := header.DictionaryPageHeader.V
		if data, err = r.open(data, codec, size); err == nil && (int(h.NumValues) > min(len(data), maxRows) || h.Encoding != format.Plain && h.Encoding != oldDictionary) {
			err = errClaim
		}
		return page{dictionary: true, count: int(h.NumValues), data: data}, err
	case format.DataPage:
		h := header.DataPageHeader.V
		count, encoding = h.NumValues, h.Encoding
		if data, err = r.open(data, codec, size); err == nil && optional {
			if len(data) < 4 || h.DefinitionLevelEncoding != format.RLE || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-4) {
				return p, errClaim
			}
			end := 4 + binary.LittleEndian.Uint32(data)
			levels, data = data[4:end], data[end:]
		}
	case format.DataPageV2:
		h := header.DataPageHeaderV2.V
		end := int(h.DefinitionLevelsByteLength)
		if h.RepetitionLevelsByteLength != 0 || end < 0 || end > len(data) {
			return p, errClaim
		}
		if h.IsCompressed.Valid && !h.IsCompressed.V {
			codec = format.Uncompressed
		}
		count, encoding, levels = h.NumValues, h.Encoding, data[:end]
		data, err = r.open(data[end:], codec, size-end)
	default:
		err = fmt.Errorf("it has a page of type %v", header.Type)
	}
	if err != nil {
		return p, err
	}
	if count < 0 || count > maxRows || !runsFit(levels, 1, count) {
		return p, errClaim
	}
	return page{encoding: encoding, count: int(count), levels: levels, data: data}, vetValues(data, encoding, count)
}

// open unpacks a page that claims a size.
func (r *reader) open(data []byte, codec format.CompressionCodec, size int) ([]byte, error) {
	r.openedBytes += size
	if size < 0 || size > maxPageBytes || r.openedBytes > maxColumnBytes {
		return nil, errClaim
	}
	switch codec {
	case format.Uncompressed:
		return data, nil
	case format.Zstd:
		r.opened = resized(r.opened, size)
		return r.zstd.DecodeAll(data, r.opened[:0:size]) // which stays within that capacity
	case format.Snappy:
		if length, err := snappy.DecodedLen(data); err != nil || length != size {
			return nil, errClaim
		}
		r.opened = resized(r.opened, size)
		return snappy.Decode(r.opened, data)
	}
	return nil, fmt.Errorf("it is compressed with %v: write it with zstd or snappy", codec)
}

// vetValues looks into the encodings in which a few bytes can stand for any number of values.
func vetValues(data []byte, encoding format.Encoding, count int32) error {
	switch encoding {
	case format.Plain, format.ByteStreamSplit:
	case format.RLEDictionary, oldDictionary:
		if len(data) > 0 && !runsFit(data[1:], uint64(data[0]), count) {
			return errClaim
		}
	case format.DeltaBinaryPacked, format.DeltaLengthByteArray:
		var number uint64
		for range 3 { // a block's size, its miniblocks, and the values in all
			var n int
			number, n = binary.Uvarint(data)
			data = data[max(n, 0):]
		}
		if number > uint64(count) {
			return errClaim
		}
	default:
		return fmt.Errorf("it is encoded as %v", encoding)
	}
	return nil
}

// runsFit reports whether Parquet's run-length encoding of values of some bits holds about
// count of them at most: a writer may pad the last run.
func runsFit(data []byte, bits uint64, count int32) bool {
	const padding = 1024
	for left := uint64(count) + padding; len(data) > 0; {
		header, n := binary.Uvarint(data)
		if n <= 0 || header>>1 > left {
			return false
		}
		values, bytes := header>>1, min(header>>1, 1)*((bits+7)/8)
		if header&1 != 0 { // groups of eight, packed
			values, bytes = 8*values, values*bits
		}
		if values > left || bytes > uint64(len(data)-n) {
			return false
		}
		left, data = left-values, data[n+int(bytes):]
	}
	return true
}
