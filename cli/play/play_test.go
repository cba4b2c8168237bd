package play

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/console/consoletest"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
)

func TestHelpExamples(t *testing.T) {
	consoletest.Examples(t, func() *cobra.Command { return program(games.Builtin()) })
}

// A bot lists the options that it takes when it is given another.
func TestCompletionOffersWhatBotsTake(t *testing.T) {
	d, err := games.Builtin().Find("chess")
	if err != nil {
		t.Fatal(err)
	}
	names, _ := console.Bots()(nil, nil, "")
	for _, name := range names {
		more := map[string]string{"uci": ",cmd=" + spec.Quote(os.Args[0])}[name]
		_, err := d.Player(name + ":unheard=1" + more)
		_, list, found := strings.Cut(fmt.Sprint(err), name+" takes ")
		if !found {
			t.Fatalf("%s: %v", name, err)
		}
		offered, _ := console.Bots()(nil, nil, name+":")
		for key := range strings.SplitSeq(list, ", ") {
			if key != "option.NAME" && !slices.Contains(offered, name+":"+key+"=") {
				t.Errorf("%s takes %s, but completion offers only %v", name, key, offered)
			}
		}
	}
}
