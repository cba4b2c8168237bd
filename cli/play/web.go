package play

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/sys/lan"
	"github.com/kingmaker/kingmaker/internal/web"
	"github.com/kingmaker/kingmaker/internal/web/qr"
)

type webReport struct {
	// URL opens the page on this machine, and Invitations on the others.
	URL         string `json:"url"`
	Invitations string `json:"invitations,omitempty"`
	Data        string `json:"data"`
}

func webCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "web",
		Short: "Play in the browser, against bots or friends",
		Long: `Play in the browser, against bots or friends. The server runs until Ctrl-C.
--json gives its url, its data folder and, on a network, the address of its invitations.

Its limits are:
  stored games   10,000, of which 2,000 can be in memory; an idle one leaves memory after
                 ten minutes, and one that has not changed for 90 days is deleted
  a game         5,000 plies, and 64 people in its room
  studies        32 MiB and 100,000 games each, and 1 GiB in all, with 128 MiB arriving at once
  sockets        4,000 in all, and 8 for one person in a game
  messages       4 KiB each, and 50 a second on a socket, in bursts of 200
  POSTs          256 KiB each unless they are files, and 20 a second from an address,
                 in bursts of 2,000`,
		Example: `  play web
  play web --listen :8080        # for the other devices on your network too
  play web --models runs`,
		Args: cobra.NoArgs,
	}
	config, flags := web.Config{Catalog: catalog}, cmd.Flags()
	listen := flags.String("listen", "127.0.0.1:8080", "the `address` to listen on, as HOST:PORT; :PORT is every network, and port 0 any free one")
	flags.StringVar(&config.Models, "models", "", "a `folder` of your own runs or model files, to offer as bots")
	flags.StringVar(&config.Dir, "data", "", "the `folder` to keep games in (default: kingmaker/web/PORT in your configuration folder)")
	flags.StringVar(&config.Address, "url", "", "the `address` in invitations (default: this machine's on the network)")
	flags.StringArrayVar(&config.Hosts, "allow-host", nil, "another `name` by which browsers may reach the server; can be repeated")
	flags.DurationVar(&config.Think, "think", web.DefaultThink, "the longest that a bot thinks about a move")
	flags.Uint64Var(&config.Seed, "seed", 0, "the seed of the bots' random choices (default: a new one each time)")
	workers := console.CountFlag(cmd, "workers", web.DefaultWorkers(), 1, 1024, "bots that may think at once (default: all cores but one, up to 4)")
	console.JSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if config.Workers = *workers; !flags.Changed("seed") {
			config.Seed = rand.Uint64()
		}
		if err := checkThink(config.Think); err != nil {
			return err
		}
		if config.Address, err = publicAddress(config.Address); err != nil {
			return err
		}
		if config.Hosts, err = hostNames(config.Hosts); err != nil {
			return err
		}
		return serveWeb(cmd, *listen, config)
	}
	return cmd
}

func checkThink(think time.Duration) error {
	if think < time.Millisecond || think > time.Minute {
		return console.Usagef("--think is %v, and must be from 1ms to 1m", think)
	}
	return nil
}

func serveWeb(cmd *cobra.Command, listen string, config web.Config) error {
	host, port, err := net.SplitHostPort(listen)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return console.Usagef("--listen is %q, and must be HOST:PORT or :PORT, such as :8080", listen)
	}
	listener, err := net.Listen("tcp", listen)
	if err != nil {
		return fmt.Errorf("%w: choose another address with --listen", err)
	}
	defer listener.Close()
	bound := listener.Addr().(*net.TCPAddr).AddrPort()
	reach := reachOf(host, bound, lan.Addresses())
	config.Hosts, config.HostAdvice = append(config.Hosts, reach.names...), "start it with --allow-host NAME"
	if config.Address == "" && len(reach.remote) > 0 {
		config.Address = reach.remote[0]
	}
	if config.Dir == "" {
		// A browser keeps its seats for each port apart, so nothing is lost by doing the same.
		settings, err := os.UserConfigDir()
		if err != nil {
			return fmt.Errorf("%w: name a folder for the games with --data", err)
		}
		config.Dir = filepath.Join(settings, "kingmaker", "web", strconv.Itoa(int(bound.Port())))
	}
	warnings := &warner{cmd: cmd}
	config.Warn = warnings.warn
	server, err := web.New(config)
	if _, inData := errors.AsType[*web.DirError](err); inData {
		return fmt.Errorf("%w (--data names the folder for games)", err)
	} else if err != nil {
		return err
	}
	defer server.Close()
	if err := announce(cmd, webReport{reach.local, config.Address, config.Dir}, reach.remote); err != nil {
		return err
	}
	front := &http.Server{
		Handler: server, ErrorLog: log.New(warnings, "", 0), MaxHeaderBytes: 32 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, WriteTimeout: 2 * time.Minute, IdleTimeout: time.Minute,
	}
	defer front.Close()
	defer context.AfterFunc(cmd.Context(), func() { _ = front.Close() })()
	return front.Serve(listener)
}

func announce(cmd *cobra.Command, report webReport, remote []string) (err error) {
	var code string
	if report.Invitations != "" {
		if code, err = qr.Text(report.Invitations, console.Colour(cmd.OutOrStdout())); err != nil {
			return err
		}
	}
	return console.Report(cmd, report, func(w *strings.Builder) {
		fmt.Fprintf(w, "Play at %s\n", report.URL)
		if report.Invitations != "" {
			fmt.Fprintf(w, "Others can join at %s\n\n%s\n", report.Invitations, code)
		}
		if len(remote) > 1 && remote[0] == report.Invitations {
			fmt.Fprintf(w, "If they cannot reach that, give --url one of %s\n", strings.Join(remote[1:], ", "))
		}
		fmt.Fprintf(w, "Games are kept in %s. Ctrl-C stops the server.\n", report.Data)
	})
}

// A warner prints the server's faults, but not the same one over and over.
type warner struct {
	cmd  *cobra.Command
	mu   sync.Mutex
	last string
}

func (w *warner) warn(err error) { _, _ = w.Write([]byte(err.Error())) }

// Write takes a line of net/http's log, and leaves out any stack trace.
func (w *warner) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if line, _, _ := strings.Cut(string(text), "\n"); line != w.last {
		w.last = line
		console.Notef(w.cmd, "%s", display.Printable(line))
	}
	return len(text), nil
}
