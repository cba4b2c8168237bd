package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/kingmaker/kingmaker/internal/remedy"
)

// Access is how to reach a NATS server and be let in.
type Access struct {
	// Servers is URLs, with commas between them.
	Servers string
	// Token admits a worker to a run. It is also shown to the server, unless there
	// is a credentials file or a password for that.
	Token string
	// These name files, or are empty. An embedded server shows Cert to its workers.
	Credentials, CA, Cert, Key string
}

// Resolve checks the URLs, and takes a token that one of them holds. It returns them
// without their secrets, fit to be shown.
func (a *Access) Resolve() (shown string, err error) {
	var bare []string
	for text := range strings.SplitSeq(a.Servers, ",") {
		text = strings.TrimSpace(text)
		if !strings.Contains(text, "://") {
			text = "nats://" + text
		}
		u, err := url.Parse(text) // whose error would repeat the secret
		if err != nil || u.Hostname() == "" || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") || !strings.Contains(" nats tls ws wss ", " "+u.Scheme+" ") {
			return "", errors.New("it must be a URL such as nats://192.168.1.20:4222, or several with commas")
		}
		if _, hasPassword := u.User.Password(); !hasPassword {
			a.Token = cmp.Or(u.User.Username(), a.Token)
		}
		bare = append(bare, u.Scheme+"://"+u.Host)
	}
	return strings.Join(bare, ","), nil
}

// The first deadline of anything that is asked of the server, and the most that it grows to.
const requestTimeout, longestTimeout = 5 * time.Second, 2 * time.Minute

// A link is a connection that repairs itself for as long as the server would take it.
type link struct {
	*nats.Conn
	js jetstream.JetStream
	// lost ends, with the cause, when the connection is closed for good.
	lost context.Context
}

var errUnreachable = errors.New("cannot reach")

func (a Access) options() (options []nats.Option, err error) {
	if a.Credentials != "" {
		if _, err := os.Stat(a.Credentials); err != nil {
			return nil, fmt.Errorf("cannot read the credentials: %w", err)
		}
		options = append(options, nats.UserCredentials(a.Credentials))
	} else {
		options = append(options, nats.Token(a.Token))
	}
	if a.CA != "" {
		options = append(options, nats.RootCAs(a.CA))
	}
	if a.Cert != "" {
		options = append(options, nats.ClientCert(a.Cert, a.Key))
	}
	return options, nil
}

func (a Access) connect(name string, notef func(string, ...any), more ...nats.Option) (*link, error) {
	shown, err := a.Resolve()
	if err != nil {
		return nil, err
	}
	options, err := a.options()
	if err != nil {
		return nil, err
	}
	lost, lose := context.WithCancelCause(context.Background())
	var denied sync.Once
	options = append(options,
		nats.Name("kingmaker "+name), nats.Timeout(requestTimeout),
		nats.MaxReconnects(-1), nats.ReconnectWait(heartbeat/2),
		// A machine that loses power closes no socket, and only pings find that out.
		nats.PingInterval(workerSilence), nats.MaxPingsOutstanding(3),
		nats.DisconnectErrHandler(func(conn *nats.Conn, _ error) {
			if !conn.IsClosed() {
				notef("lost %s: waiting for it", shown)
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) { notef("connected again") }),
		nats.ClosedHandler(func(conn *nats.Conn) { lose(a.explain(shown, cmp.Or(conn.LastError(), nats.ErrConnectionClosed))) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) { // which otherwise shows only as silence
				denied.Do(func() { notef("warning: %v: docs/cluster.md says where to find the permissions needed", err) })
			}
		}))
	conn, err := nats.Connect(a.Servers, append(options, more...)...)
	if err != nil {
		return nil, a.explain(shown, err)
	}
	js, err := jetstream.New(conn, jetstream.WithPublishAsyncTimeout(requestTimeout), jetstream.WithPublishAsyncMaxPending(1<<20))
	if err != nil {
		conn.Close()
		return nil, err
	}
	return &link{conn, js, lost}, nil
}

func (a Access) explain(shown string, err error) error {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	var network interface{ Timeout() bool }
	switch {
	case errors.Is(err, nats.ErrAuthorization) && a.Credentials == "":
		return remedy.GiveSecret.For(fmt.Errorf("%s refused the connection: %w, or it wants other credentials", shown, errBadToken))
	case errors.Is(err, nats.ErrAuthorization):
		return fmt.Errorf("%s refused the credentials in %s", shown, a.Credentials)
	case untrusted:
		return remedy.TrustAuthority.For(fmt.Errorf("%s is not trusted (%w)", shown, err))
	case errors.Is(err, nats.ErrNoServers), errors.As(err, &network) && !errors.Is(err, os.ErrNotExist) && !errors.Is(err, os.ErrPermission):
		return fmt.Errorf("%w %s (%w): check the address, that the server runs, and that no firewall is in the way", errUnreachable, shown, err)
	}
	return fmt.Errorf("cannot connect to %s: %w", shown, err)
}

// retry tries until it succeeds or ctx ends, and then returns the last failure. The
// deadline of a try grows, so that a large object gets through a slow link at last.
func retry(ctx context.Context, try func(context.Context) error) error {
	for timeout, pause := requestTimeout, 10*time.Millisecond; ; pause = min(2*pause, heartbeat) {
		limited, cancel := context.WithTimeout(ctx, timeout)
		err := try(limited)
		if limited.Err() != nil {
			timeout = min(2*timeout, longestTimeout)
		}
		cancel()
		if err == nil || !sleep(ctx, pause) {
			return err
		}
	}
}

// sleep reports whether ctx lasted.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
