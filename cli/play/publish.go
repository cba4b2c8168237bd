package play

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/web"
	"github.com/kingmaker/kingmaker/internal/web/publish"
	"github.com/kingmaker/kingmaker/nn"
)

type publishReport struct {
	Game string `json:"game"`
	Out  string `json:"out"`
	// Models are the networks' checksums, by their kinds.
	Models map[nn.Kind]string `json:"models"`
	Bytes  int                `json:"bytes"`
}

func publishCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "publish",
		Short: "Write a page that plays with no server",
		Long: `Write a folder that any static host can serve, such as GitHub Pages. It holds the page of
play web, without rooms, for one game. The bots think in the visitor's browser.

With a value network, the levels, the hints and the study board search with it, and the game's usual
endgame tables come too. Without one, the levels are the game's classic bot. A policy network is a bot
of its own, and shows its favourite moves.

Unless this play came from a release archive, it needs Go and its own source. It looks for
that where it was built. If that has moved, or Go was given -trimpath, run it within the clone.
After you change the source, build play again too. The page's program has the rules of every game
in the catalog, and the licences of its parts are published as licenses.txt.

--force replaces index.html, embed.html, embed.js, kingmaker-offline.js and the folder kingmaker-…,
which is named after its contents. Your other files stay.

--json gives the game, out, bytes, and models, which has the checksum of each network that it was given.`,
		Example: `  play publish --out site
  play publish --model runs/chess --out site --force`,
		Args: cobra.NoArgs,
	}
	gameSpec, flags := console.GameFlag(cmd), cmd.Flags()
	model := flags.String("model", "", "a run's folder or a model `file`, for the levels and hints to play by (default: the shipped models)")
	out := flags.String("out", "", "the `folder` to write index.html and its files in")
	think := flags.Duration("think", web.DefaultThink, "the longest that a bot thinks about a move")
	console.Require(cmd, "out")
	console.ForceFlag(cmd)
	console.JSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := checkThink(*think); err != nil {
			return err
		}
		game, err := publish.Choose(catalog, *gameSpec, *model)
		if err != nil {
			return err
		}
		game.Think = *think
		return writeSite(cmd, game, *out)
	}
	return cmd
}

func writeSite(cmd *cobra.Command, game publish.Game, out string) error {
	if info, err := os.Stat(out); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, and --out names a folder", out)
	}
	if _, err := os.Lstat(out); errors.Is(err, fs.ErrNotExist) {
		defer os.Remove(out) // the check makes it, and a failure would leave it there empty
	}
	var outputs []console.Output
	for _, name := range publish.TopFiles() {
		outputs = append(outputs, console.Output{Path: filepath.Join(out, name)})
	}
	release, err := console.ClaimAll(cmd, outputs...)
	if err != nil {
		return err
	}
	defer release()
	program, err := publish.Program(cmd.Context(), func() {
		console.Notef(cmd, "compiling to WebAssembly, which takes about a minute the first time")
	})
	if err != nil {
		return err
	}
	site, err := publish.New(cmd.Context(), game, program)
	if err == nil {
		err = site.Write(out)
	}
	if err != nil {
		return err
	}
	if !game.Has(nn.ValueKind) {
		console.Notef(cmd, "there is no value network, so the levels use a hand-written bot: to publish your own, give --model a run's folder")
	}
	report := publishReport{game.Rules.Name(), out, map[nn.Kind]string{}, site.Size()}
	for _, net := range game.Models {
		report.Models[net.Kind] = net.Checksum()
	}
	return console.Report(cmd, report, func(w *strings.Builder) {
		fmt.Fprintf(w, "Wrote %s for %s, %.1f MB on disk.\n", out, report.Game, float64(report.Bytes)/1e6)
		w.WriteString("Copy that folder to any static host. To try it first, run this in it and open http://localhost:8000\n")
		w.WriteString("  python3 -m http.server --bind 127.0.0.1\n")
	})
}
