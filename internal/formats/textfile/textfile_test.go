package textfile_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/kingmaker/kingmaker/internal/formats/textfile"
)

func wide(text string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func zipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text)) // a buffer cannot fail
	_ = w.Close()
	return out.String()
}

func decode(stored, encoding string) (text string, warnings int, err error) {
	d := textfile.Decoder{Undecodable: func(string) { warnings++ }}
	if err := d.SetEncoding(encoding); err != nil {
		return "", 0, err
	}
	r, err := d.NewReader(iotest.OneByteReader(strings.NewReader(stored)), "f")
	if err != nil {
		return "", 0, err
	}
	content, err := io.ReadAll(r)
	return string(content), warnings, err
}

func TestSavedForms(t *testing.T) {
	const text = "Müller – “Zoë”\n½-½"
	for name, c := range map[string]struct{ stored, encoding string }{
		"plain":             {text, "utf-8"},
		"CRLF":              {strings.ReplaceAll(text, "\n", "\r\n"), "utf-8"},
		"CR":                {strings.ReplaceAll(text, "\n", "\r"), "utf-8"},
		"mark":              {"\ufeff" + text, "windows-1251"},
		"joined files":      {text[:3] + "\ufeff" + text[3:], "utf-8"},
		"UTF-16LE":          {wide("\ufeff"+text, binary.LittleEndian), "utf-8"},
		"UTF-16BE":          {wide("\ufeff"+text, binary.BigEndian), "utf-8"},
		"UTF-16LE, no mark": {wide(text, binary.LittleEndian), "UTF-16LE"},
		"Windows-1252":      {"M\xfcller \x96 \x93Zo\xeb\x94\n\xbd-\xbd", "cp1252"},
		"gzip in parts":     {zipped(text[:9]) + zipped(text[9:]), "utf-8"},
		"gzip of UTF-16":    {zipped(wide("\ufeff"+text, binary.LittleEndian)), "utf-8"},
	} {
		if got, warnings, err := decode(c.stored, c.encoding); got != text || warnings != 0 || err != nil {
			t.Errorf("%s: got %q, %d warnings, %v", name, got, warnings, err)
		}
	}
}

func TestTheWrongEncodingWarnsOnce(t *testing.T) {
	for stored, want := range map[string]string{
		"M\xfcller, Zo\xeb.":                 "M\ufffdller, Zo\ufffd.",
		wide("1. e4 *", binary.LittleEndian): "1. e4 *",
	} {
		if got, warnings, err := decode(stored, "utf-8"); got != want || warnings != 1 || err != nil {
			t.Errorf("%q: got %q, %d warnings, %v", stored, got, warnings, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for stored, want := range map[string]string{
		"\x82\x3c\x9b\x50\xfd\x11\x41\x96\x0d\x24\x00\x05\x00\x00\x00\x00": "it is a Polyglot opening book, which is not text: give the games or lines that it was made from, as PGN",
		"PK\x03\x04\x14\x00":                     "it is a zip file: unpack it first",
		zipped(strings.Repeat("moves", 99))[:20]: "its compressed data is cut off",
	} {
		path := filepath.Join(t.TempDir(), "games")
		if err := os.WriteFile(path, []byte(stored), 0o666); err != nil {
			t.Fatal(err)
		}
		file, err := textfile.Open(path)
		if err == nil {
			_, err = io.ReadAll(file)
			_ = file.Close()
		}
		if err == nil || err.Error() != "cannot read "+path+": "+want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, stored := range []string{"a\r\nb\xfc", "\xff\xfea\x00\x00\xd8", zipped("text")} {
		f.Add(stored)
	}
	f.Fuzz(func(t *testing.T, stored string) {
		if text, _, _ := decode(stored, "utf-8"); !utf8.ValidString(text) {
			t.Errorf("got %q", text)
		}
	})
}
