package play

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/console/consoletest"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/players"
)

func TestHelpExamples(t *testing.T) {
	consoletest.Examples(t, func() *cobra.Command { return program(builtin.Catalog()) })
}

func TestHelpNamesOnlyBotsThatTheGameHas(t *testing.T) {
	all := ""
	for _, cmd := range console.Commands(program(games.Catalog{bareGame()})) {
		all += cmd.Example + "\n"
	}
	if strings.Contains(all, "classic") || !strings.Contains(all, "--bot mcts:model=none,depth=4") {
		t.Errorf("the examples are\n%s", all)
	}
}

// A bot lists the options that it takes when it is given another.
func TestCompletionOffersWhatBotsTake(t *testing.T) {
	d, err := builtin.Catalog().Find("checkers")
	if err != nil {
		t.Fatal(err)
	}
	complete := console.Bots(games.Catalog{d})
	names, _ := complete(new(cobra.Command), nil, "")
	for _, name := range names {
		more := ""
		if name == "uci" || name == "hub" {
			more = ",cmd=" + spec.Quote(os.Args[0])
		}
		_, err := players.Load(d, name+":unheard=1"+more)
		_, list, found := strings.Cut(fmt.Sprint(err), name+" takes ")
		if !found {
			t.Fatalf("%s: %v", name, err)
		}
		offered, _ := complete(new(cobra.Command), nil, name+":")
		for key := range strings.SplitSeq(list, ", ") {
			if key != "option.NAME" && !slices.Contains(offered, name+":"+key+"=") {
				t.Errorf("%s takes %s, but completion offers only %v", name, key, offered)
			}
		}
	}
}

func TestProgramOfOneGameSpeaksOnlyOfIt(t *testing.T) {
	d, err := builtin.Catalog().Find("yali")
	if err != nil {
		t.Fatal(err)
	}
	d.Bots = map[string]func(*games.Options) bots.Factory{"timid": func(*games.Options) bots.Factory { return bots.First() }}
	for _, cmd := range console.Commands(program(games.Catalog{d})) {
		if strings.Contains(cmd.Example, "--game chess") || strings.Contains(cmd.Example, ":W") {
			t.Errorf("%s suggests\n%s", cmd.Name(), cmd.Example)
		}
	}
	if names, _ := console.Bots(games.Catalog{d})(new(cobra.Command), nil, ""); !slices.Contains(names, "timid") {
		t.Errorf("completion offers %v", names)
	}
}
