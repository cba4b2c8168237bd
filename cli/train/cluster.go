package train

import (
	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/run/cluster"
	"github.com/kingmaker/kingmaker/selfplay"
	"github.com/kingmaker/kingmaker/train"
)

// clusterFlags make plain train a coordinator.
type clusterFlags struct {
	accessFlags
	listen string
	noPlay bool
}

func addClusterFlags(cmd *cobra.Command) *clusterFlags {
	f := new(clusterFlags)
	cmd.Flags().StringVar(&f.listen, "listen", "", "let other machines play too, through a NATS server at this `address`, such as :4222")
	cmd.Flags().StringVar(&f.given.Servers, "nats", "", "the same through an existing NATS server or cluster, by `URLs` with commas")
	cmd.Flags().BoolVar(&f.noPlay, "no-play", false, "leave self-play to the workers")
	console.Suggest(cmd, "listen", ":4222")
	console.Suggest(cmd, "nats")
	f.add(cmd, ", or else generated", "the run's `name` on the server (default: made from its folder and this machine)")
	return f
}

// actors are nil for a run on this machine alone.
func (f *clusterFlags) actors(screen *progressScreen, o train.RunOptions) (selfplay.Actors, error) {
	cmd, given := screen.cmd, screen.cmd.Flags().Changed
	switch {
	case given("listen") && given("nats"):
		return nil, console.Usagef("give --listen to embed a server or --nats to use one, not both")
	case given("listen") && (given("creds") || given("tls-ca")):
		return nil, console.Usagef("--creds and --tls-ca are for --nats: --listen takes a token, --tls-cert and --tls-key")
	case given("listen"):
		if _, _, err := cluster.SplitListen(f.listen); err != nil {
			return nil, console.Usagef("--listen is %q: %w", f.listen, err)
		}
	case !given("nats"):
		for _, name := range []string{"no-play", "run", "token", "token-file", "creds", "tls-ca", "tls-cert", "tls-key"} {
			if given(name) {
				return nil, console.Usagef("--%s needs --listen or --nats", name)
			}
		}
		return nil, nil
	}
	access, servers, err := f.access(cmd, "nats")
	if err != nil {
		return nil, err
	}
	addMessageThreads(o.Workers)
	return cluster.NewCoordinator(cluster.Options{
		Listen: f.listen, Access: access, Dir: o.Dir, Run: f.run, Game: o.Game,
		Threads: o.Workers, Plays: !f.noPlay, Version: cmd.Root().Version, Notef: screen.notef,
		Invite: func(i cluster.Invitation) { f.invite(screen, servers, i) },
	}), nil
}
