package lines

import (
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func readAll(stream io.Reader) (all []string, err error) {
	r := NewReader(stream)
	defer r.Close()
	for {
		line, err := r.Next(context.Background())
		if err != nil {
			return all, err
		}
		all = append(all, line)
	}
}

func TestAnyLineEndsInAnyPieces(t *testing.T) {
	ends := regexp.MustCompile("\r\n|\r|\n")
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching("[a\r\n]{0,12}").Draw(t, "text")
		want := ends.Split(text, -1)
		if want[len(want)-1] == "" {
			want = want[:len(want)-1]
		}
		for _, stream := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got, err := readAll(stream); !slices.Equal(got, want) || !errors.Is(err, io.EOF) {
				t.Fatalf("got %q and %v, want %q", got, err, want)
			}
		}
	})
}

func TestLongLineIsRefused(t *testing.T) {
	if got, err := readAll(strings.NewReader("a\n" + strings.Repeat("b", maxBytes+1))); len(got) != 1 || !errors.Is(err, ErrTooLong) {
		t.Errorf("got %d lines and %v", len(got), err)
	}
}

func TestContextEndsTheWait(t *testing.T) {
	stream, writer := io.Pipe()
	defer writer.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if _, err := NewReader(stream).Next(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
