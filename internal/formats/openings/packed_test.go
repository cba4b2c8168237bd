package openings_test

import (
	"bytes"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/formats/openings"
	"github.com/kingmaker/kingmaker/rules"
)

func FuzzUnpack(f *testing.F) {
	d := fixture.Game(f, "checkers")
	line := d.NewRecord(nil)
	if err := line.Play(line.Legal()[1]); err != nil {
		f.Fatal(err)
	}
	good := openings.Pack([]*rules.Record{line, d.NewRecord(line.State())})
	if got := gametest.Must(openings.Unpack(good, d)); len(got) != 2 || got[0].State().Hash() != line.State().Hash() || got[1].Start().Hash() != line.State().Hash() {
		f.Fatalf("got %v", got)
	}
	f.Add(good)
	f.Add(good[:len(good)-1])
	f.Add(good[:20])
	f.Fuzz(func(t *testing.T, content []byte) {
		if records, err := openings.Unpack(content, d); err == nil && !bytes.Equal(openings.Pack(records), content) {
			t.Error("what was accepted packs to other bytes")
		}
	})
}
