package train

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/run/cluster"
)

func workerCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker --join URL",
		Short: "Play games for a run on another machine",
		Long: `Play games for a run that was started with --listen or --nats, which prints this command.
A worker keeps nothing, may be stopped at any time, and waits for a coordinator that has gone.
With --run it ends when that run finishes. Without, it serves every run there that has its token, until stopped.

The coordinator replays every game by its own rules, and searches a sample again. It turns away a
worker that plays differently or cannot do its jobs. A job holds only numbers and checksums, so it
cannot make a worker run a command or read a file.

On a NATS server of your own, log in with a credentials file, a client certificate or
nats://USER:PASSWORD@host. Without a file or a password, the token is used to log in too. Only workers
with the token can add games, but anyone whom the server lets in can read the model or hold the run up.`,
		Example: `  train worker --join nats://192.168.1.20:4222 --run checkers-5d41a2 --token-file token.txt
  train worker --join tls://a.example.org,tls://b.example.org --creds worker.creds --token-file token.txt --wait`,
		Args: cobra.NoArgs,
	}
	var f accessFlags
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.given.Servers, "join", "", "the NATS server's `URL`, or several with commas")
	f.add(cmd, "", "the `name` of the one run to play for (default: all)")
	name := flags.String("name", "", "the `name` of this worker in the run (default: the machine's)")
	console.Suggest(cmd, "join")
	console.Suggest(cmd, "name")
	wait := flags.Bool("wait", false, "wait for a server that cannot be reached at the start")
	threads := console.WorkersFlag(cmd)
	console.JSONFlag(cmd)
	console.Require(cmd, "join")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		access, _, err := f.access(cmd, "join")
		if err != nil {
			return err
		}
		if access.Token == "" {
			return console.Usagef("a worker needs the run's token: give --token or --token-file, or set %s", tokenVariable)
		}
		if err := checkName(cmd, "name"); err != nil {
			return err
		}
		addMessageThreads(*threads)
		played, err := cluster.Work(cmd.Context(), cluster.WorkerOptions{
			Access: access, Catalog: catalog, Run: f.run, Name: *name, Threads: *threads, Wait: *wait,
			Version: cmd.Root().Version, Notef: (&progressScreen{cmd: cmd}).notef,
		})
		if err != nil {
			return err
		}
		return console.Report(cmd, map[string]int64{"games": played}, func(w *strings.Builder) { fmt.Fprintf(w, "Played %d games.\n", played) })
	}
	return cmd
}
