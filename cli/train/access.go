package train

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/internal/run/cluster"
)

const (
	tokenVariable = "KINGMAKER_TOKEN"
	// A token must fit in the line with which a NATS client connects.
	maxTokenBytes = 1024
)

// accessFlags are those that a coordinator and a worker share.
type accessFlags struct {
	given          cluster.Access
	tokenFile, run string
}

func (f *accessFlags) add(cmd *cobra.Command, tokenDefault, runUsage string) {
	flags := cmd.Flags()
	flags.StringVar(&f.run, "run", "", runUsage)
	flags.StringVar(&f.given.Token, "token", "", "the `secret` that admits workers (default: $"+tokenVariable+tokenDefault+")")
	flags.StringVar(&f.tokenFile, "token-file", "", "a `file` that holds the token")
	flags.StringVar(&f.given.Credentials, "creds", "", "a NATS credentials `file`")
	flags.StringVar(&f.given.CA, "tls-ca", "", "a PEM `file` of the authority to trust for the server's certificate")
	flags.StringVar(&f.given.Cert, "tls-cert", "", "a PEM `file` of this machine's certificate")
	flags.StringVar(&f.given.Key, "tls-key", "", "a PEM `file` of that certificate's key")
	console.Suggest(cmd, "run")
	console.Suggest(cmd, "token")
}

// access checks the flags, of which the one named has the servers, if there are any.
// It also returns their URLs without secrets.
func (f *accessFlags) access(cmd *cobra.Command, serversFlag string) (a cluster.Access, shown string, err error) {
	a = f.given
	switch {
	case cmd.Flags().Changed("token") && a.Token == "":
		return a, "", console.Usagef("--token is empty")
	case a.Token != "" && f.tokenFile != "":
		return a, "", console.Usagef("give --token or --token-file, not both")
	case (a.Cert == "") != (a.Key == ""):
		return a, "", console.Usagef("--tls-cert and --tls-key go together")
	}
	if err := checkName(cmd, "run"); err != nil {
		return a, "", err
	}
	if f.tokenFile != "" {
		if a.Token, err = readToken(f.tokenFile); err != nil {
			return a, "", err
		}
	}
	a.Token = cmp.Or(a.Token, os.Getenv(tokenVariable))
	if cmd.Flags().Changed(serversFlag) {
		if shown, err = a.Resolve(); err != nil {
			return a, "", console.Usagef("--%s is no address: %w", serversFlag, err)
		}
	}
	if len(a.Token) > maxTokenBytes {
		return a, "", console.Usagef("the token is longer than %d bytes", maxTokenBytes)
	}
	return a, shown, nil
}

func checkName(cmd *cobra.Command, flag string) error {
	name := cmd.Flag(flag).Value.String()
	if err := cluster.CheckName(name); err != nil && cmd.Flags().Changed(flag) {
		return console.Usagef("--%s is %q: %w", flag, name, err)
	}
	return nil
}

func readToken(path string) (string, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return "", fmt.Errorf("cannot read the token: %w", err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, 2*maxTokenBytes))
	if err != nil {
		return "", fmt.Errorf("cannot read the token: %w", err)
	}
	token := strings.TrimSpace(string(content))
	if token == "" || strings.ContainsAny(token, "\r\n") {
		return "", fmt.Errorf("%s must hold the token, on one line", path)
	}
	return token, nil
}

// addMessageThreads lets messages through while every core searches. Go would otherwise
// leave each waiting for up to 10 ms, until it interrupts a search.
func addMessageThreads(searching int) {
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), searching+2))
}
