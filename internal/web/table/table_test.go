package table

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kingmaker/kingmaker/games/builtin"
)

var catalog = builtin.Catalog()

var env = Env{
	Online: func(member int) bool { return member != 2 },
	HasBot: func(id string) bool { return strings.HasPrefix(id, "level-") },
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func marshal(t rapid.TB, value any) []byte {
	content, err := json.Marshal(value)
	must(t, err)
	return content
}

func newRoom(t rapid.TB, game int) *Table {
	table, err := New(catalog[game%len(catalog)], Setup{Name: "Ada", Room: &Room{Name: "Sunday"}}, "a", env.HasBot)
	must(t, err)
	must(t, table.Join("Bo", "b", false, env))
	must(t, table.Join("Cy", "c", true, env))
	return table
}

// shown is all that members can see of a table.
func shown(t rapid.TB, table *Table) []byte {
	first, err := table.Frame(0)
	must(t, err)
	return marshal(t, []any{table.State("", env), first, table.Save(), table.BotToMove()})
}

// act checks that a refused message changes nothing, that a change of the game is a
// new revision, and that the table looks the same after it has been stored and read.
func act(t rapid.TB, table *Table, member int, m Message) {
	table.Roll()
	game := func() []byte { return marshal(t, []any{table.Moves, table.Ply, table.Outcome()}) }
	stored, seen, played, rev := marshal(t, table), shown(t, table), game(), table.Rev
	plies, ended := len(table.Moves), table.Outcome() != nil
	err := table.Act(member, m, env)
	if len(table.Members) == 0 {
		return
	}
	if kept := table.TakeEffects().Kept; kept != nil {
		earlier, err := Decode(kept.Content, catalog)
		must(t, err)
		if got := marshal(t, []any{earlier.Moves, earlier.Ply, earlier.Outcome()}); !bytes.Equal(got, played) {
			t.Fatalf("%s kept %s of %s", marshal(t, m), got, played)
		}
	} else if len(table.Moves) < plies && m.Type != "move" {
		t.Fatalf("%s erased moves", marshal(t, m))
	} else if ended && plies > 0 && table.Outcome() == nil {
		t.Fatalf("%s erased a result", marshal(t, m))
	}
	if err != nil && (!bytes.Equal(marshal(t, table), stored) || !bytes.Equal(shown(t, table), seen)) {
		t.Fatalf("%s was refused (%v), but changed the table", marshal(t, m), err)
	}
	if !bytes.Equal(game(), played) && table.Rev <= rev {
		t.Fatalf("%s changed the game within revision %d", marshal(t, m), rev)
	}
	again, err := Decode(marshal(t, table), catalog)
	must(t, err)
	if before, after := shown(t, table), shown(t, again); !bytes.Equal(before, after) {
		t.Fatalf("stored\n%s\nand read\n%s", before, after)
	}
}

func TestAnyEvening(t *testing.T) {
	kinds := append([]string{"move", "move", "move", "move", "answer", "answer", "answer", "resign", "seat", "bots", "leave"}, offerKinds...)
	rapid.Check(t, func(t *rapid.T) {
		table := newRoom(t, rapid.IntRange(0, len(catalog)-1).Draw(t, "game"))
		for step := 0; step < 30 && len(table.Members) > 0; step++ {
			small := func(name string) *int { return new(rapid.IntRange(-1, 3).Draw(t, name)) }
			m := Message{
				Type: kinds[rapid.Uint32().Draw(t, "type")%uint32(len(kinds))], Rev: new(table.Rev), Offer: table.Offers,
				Ply: small("ply"), Seat: small("seat"), DelayMS: small("pace"), Accept: *small("accept") < 3, Rotate: *small("rotate") > 0,
				Player: rapid.SampledFrom([]string{me, open, "level-1", "uci"}).Draw(t, "player"),
			}
			member := rapid.IntRange(1, 3).Draw(t, "member")
			if frame := table.present(); m.Type == "move" && len(frame.Legal) > 0 {
				m.Move, member = rapid.SampledFrom(frame.Legal).Draw(t, "move").Text, table.Seats[frame.Mover].Member
			}
			act(t, table, member, m)
		}
	})
}

// Each line of the input is a message, of the three members in turn.
func FuzzMessages(f *testing.F) {
	f.Add(uint8(0), `{"type":"move","rev":0,"move":"11-15"}
{"type":"draw","rev":1}
{"type":"seat","seat":1,"player":"me"}
{"type":"answer","offer":1,"accept":true}
{"type":"seek","rev":2,"ply":0}`)
	f.Add(uint8(2), `{"type":"resign","rev":0,"seat":0}
{"type":"restart","rev":0,"rotate":true}
{"type":"leave"}
{"type":"bots","pace":5,"paused":true}`)
	f.Add(uint8(6), `{"type":"move","rev":0,"move":"e4"}
{"type":"move","rev":1,"move":"e7e5"}
{}
{"type":"undo","rev":2}
{"type":"redo","rev":2}`)
	f.Fuzz(func(t *testing.T, game uint8, script string) {
		table := newRoom(t, int(game))
		for i, line := range strings.Split(script, "\n") {
			var m Message
			if json.Unmarshal([]byte(line), &m) == nil && len(table.Members) > 0 {
				act(t, table, 1+i%3, m)
			}
		}
	})
}

// A stored game that is read can be shown and played on.
func FuzzStored(f *testing.F) {
	for game := range catalog {
		table := newRoom(f, game)
		if table.rolling() {
			table.Roll()
		} else {
			must(f, table.Play(table.record.Legal()[0]))
		}
		act(f, table, 1, Message{Type: []string{Undo, Draw, "resign"}[game%3], Rev: new(1), Seat: new(0)})
		f.Add(marshal(f, table))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		table, err := Decode(content, catalog)
		if err != nil {
			return
		}
		for _, member := range table.State("", env).Members {
			act(t, table, member.ID, Message{Type: "answer", Offer: table.Offers, Accept: true})
			act(t, table, member.ID, Message{Type: Undo, Rev: new(table.Rev)})
			act(t, table, member.ID, Message{Type: "leave"})
			if len(table.Members) == 0 {
				return
			}
		}
	})
}
