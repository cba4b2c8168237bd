package train

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"maps"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/internal/cluster"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/crew"
	"github.com/kingmaker/kingmaker/internal/lan"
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
	cmd.Flags().StringVar(&f.listen, "listen", "", "let other machines play too, through a NATS server at this address, such as :4222")
	cmd.Flags().StringVar(&f.given.Servers, "nats", "", "the same through an existing NATS server or cluster, by URLs with commas")
	cmd.Flags().BoolVar(&f.noPlay, "no-play", false, "leave self-play to the workers")
	f.add(cmd, ", or else generated", "the run's name on the server (default: made from its folder and this machine)")
	return f
}

// crew is nil for a run on this machine alone.
func (f *clusterFlags) crew(screen *runScreen, o train.RunOptions) (crew.Crew, error) {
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
	spareThreads(o.Workers)
	return cluster.NewCoordinator(cluster.Options{
		Listen: f.listen, Access: access, Dir: o.Dir, Run: f.run, Game: o.Game,
		Threads: o.Workers, Plays: !f.noPlay, Version: cmd.Root().Version, Notef: screen.notef,
		Invite: func(i cluster.Invitation) { f.invite(screen, servers, i) },
	}), nil
}

var withPassword = regexp.MustCompile(`:[^/,@]*@`)

// invite prints the command for the other machines. It shows no secret that the user gave.
func (f *clusterFlags) invite(screen *runScreen, servers string, i cluster.Invitation) {
	files := [][2]string{{"token-file", f.tokenFile}, {"creds", f.given.Credentials}, {"tls-ca", f.given.CA}, {"tls-cert", f.given.Cert}, {"tls-key", f.given.Key}}
	var others []string
	if f.listen != "" {
		var ca string
		servers, others, ca = f.embeddedURL(i.Port)
		files = [][2]string{files[0], {"tls-ca", ca}}
	}
	command := fmt.Sprintf("%s worker --join %s --run %s", program("train"), console.ShellWord(servers), i.Run)
	var needs []string
	if i.Token != "" {
		command += " --token " + i.Token
	} else if f.tokenFile == "" {
		needs = append(needs, "the same token in "+tokenVariable)
	}
	for _, file := range files {
		if file[1] != "" {
			command += " --" + file[0] + " " + console.ShellWord(file[1])
			needs = append(needs, "its own "+file[1])
		}
	}
	if withPassword.MatchString(f.given.Servers) {
		needs = append(needs, "a user and password in the URL")
	}
	with := ""
	if len(needs) > 0 {
		with = ", with " + strings.Join(needs, " and ")
	}
	screen.notef("On each other machine%s, run:", with)
	screen.notef("  %s", command)
	if len(others) > 0 {
		screen.notef("This machine is also at %s.", strings.Join(others, ", "))
	}
}

// embeddedURL is the likeliest way to the embedded server, with the other hosts that
// lead there, and the certificate that workers must be told to trust, if any.
func (f *clusterFlags) embeddedURL(port int) (url string, others []string, ca string) {
	host, _, _ := cluster.SplitListen(f.listen) // which has been checked
	hosts := []string{host}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		hosts = nil
		for _, ip := range lan.Addresses() {
			hosts = append(hosts, ip.String())
		}
		if len(hosts) == 0 {
			hosts = []string{"127.0.0.1"}
		}
	}
	scheme := "nats://"
	if pair, err := tls.LoadX509KeyPair(f.given.Cert, f.given.Key); err == nil && pair.Leaf != nil {
		leaf := pair.Leaf
		if scheme = "tls://"; slices.Equal(leaf.RawIssuer, leaf.RawSubject) {
			ca = f.given.Cert
		}
		valid := slices.DeleteFunc(slices.Concat(hosts, leaf.DNSNames), func(h string) bool { return strings.Contains(h, "*") || leaf.VerifyHostname(h) != nil })
		if len(valid) > 0 {
			hosts = valid
		}
	}
	return scheme + net.JoinHostPort(hosts[0], strconv.Itoa(port)), hosts[1:], ca
}

// describeRates lists the fastest workers, and sums up the rest.
func describeRates(rates map[string]float64) string {
	const mostNamed = 8
	names := slices.SortedFunc(maps.Keys(rates), func(a, b string) int { return cmp.Or(cmp.Compare(rates[b], rates[a]), cmp.Compare(a, b)) })
	rate := func(value float64) string {
		if value < 10 {
			return fmt.Sprintf("%.2g", value)
		}
		return fmt.Sprintf("%.0f", value)
	}
	var parts []string
	for _, name := range slices.Sorted(slices.Values(names[:min(mostNamed, len(names))])) {
		parts = append(parts, name+" "+rate(rates[name]))
	}
	if len(names) > mostNamed {
		rest := names[mostNamed:]
		parts = append(parts, fmt.Sprintf("%d more at %s to %s", len(rest), rate(rates[rest[len(rest)-1]]), rate(rates[rest[0]])))
	}
	return "      games a second: " + strings.Join(parts, ", ")
}
