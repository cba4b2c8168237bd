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

func decode(stored string) (string, error) {
	r, err := textfile.NewReader(iotest.OneByteReader(strings.NewReader(stored)))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(r)
	return string(text), err
}

func TestSavedForms(t *testing.T) {
	const text = "Müller – “Zoë”\n½-½\n\nend"
	for name, stored := range map[string]string{
		"plain":             text,
		"mark":              "\ufeff" + text,
		"CRLF":              strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(text, "\n", "\r"),
		"UTF-16LE":          wide("\ufeff"+text, binary.LittleEndian),
		"UTF-16BE":          wide("\ufeff"+text, binary.BigEndian),
		"UTF-16LE, no mark": wide(text, binary.LittleEndian),
		"UTF-16BE, no mark": wide(text, binary.BigEndian),
		"Windows-1252":      "M\xfcller \x96 \x93Zo\xeb\x94\n\xbd-\xbd\n\nend",
		"joined files":      "M\xfcller \x96 \x93Zo\xeb\x94\r\n\ufeff½-½\n\nend",
		"gzip":              zipped(text),
		"gzip in parts":     zipped(text[:9]) + zipped(text[9:]),
		"gzip of UTF-16":    zipped(wide("\ufeff"+text, binary.LittleEndian)),
	} {
		if got, err := decode(stored); got != text || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestCharactersAcrossBuffers(t *testing.T) {
	got, err := decode(strings.Repeat("高½\r\n", 5000))
	if got != strings.Repeat("高½\n", 5000) || err != nil {
		t.Errorf("the text changed (%v)", err)
	}
}

func TestRefusals(t *testing.T) {
	for stored, want := range map[string]string{
		"PK\x03\x04\x14\x00":                     "it is a zip file: unpack it first",
		"\x7fELF\x02\x01\x00\x00\x00\x00":        "it is not a text file",
		zipped(strings.Repeat("moves", 99))[:20]: "its compressed data is cut off",
	} {
		path := filepath.Join(t.TempDir(), "games")
		if err := os.WriteFile(path, []byte(stored), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := textfile.Open(path); err == nil || err.Error() != "cannot read "+path+": "+want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, stored := range []string{"a\r\nb\xfc", "\xff\xfea\x00\x00\xd8", zipped("text")} {
		f.Add(stored)
	}
	f.Fuzz(func(t *testing.T, stored string) {
		if text, _ := decode(stored); !utf8.ValidString(text) || strings.Contains(text, "\r") {
			t.Errorf("got %q", text)
		}
	})
}
