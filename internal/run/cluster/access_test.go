package cluster

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nkeys"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
)

func tryToJoin(access Access) error {
	l, err := access.connect("test", func(string, ...any) {})
	if err == nil {
		l.Close()
	}
	return err
}

func writeFile(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestGeneratedTokensLastButAreNotStored(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first := begin(t, Options{Dir: dir})
	first.end(false)
	second := begin(t, Options{Dir: dir})
	for _, token := range []string{first.access.Token, second.access.Token} {
		if err := tryToJoin(Access{Servers: second.access.Servers, Token: token}); err != nil {
			t.Error(err)
		}
		if strings.Contains(string(gametest.Must(os.ReadFile(filepath.Join(dir, keysFile)))), token) {
			t.Error("the token is on disk")
		}
	}
	for _, token := range []string{"", "guess", string(second.keys[0])} {
		wantError(t, tryToJoin(Access{Servers: second.access.Servers, Token: token}), "wrong token")
	}
}

func TestSecretsAreTakenOutOfURLs(t *testing.T) {
	for given, want := range map[string][2]string{
		"host:4222":                       {"nats://host:4222", ""},
		"nats://secret@host:1, tls://two": {"nats://host:1,tls://two", "secret"},
		"nats://ada:secret@[::1]:1":       {"nats://[::1]:1", ""},
		"nats://ada:sec/ret@host":         {},
		"nats://sec/ret@host":             {},
		"http://secret@host":              {},
		"":                                {},
	} {
		a := Access{Servers: given}
		shown, err := a.Resolve()
		if got := [2]string{shown, a.Token}; got != want || (err != nil) != (shown == "") || err != nil && strings.Contains(err.Error(), "sec") {
			t.Errorf("%q gives %q, %v", given, got, err)
		}
	}
}

func TestTLS(t *testing.T) {
	t.Parallel()
	private := gametest.Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	cert := writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: gametest.Must(x509.CreateCertificate(rand.Reader, template, template, private.Public(), private))}))
	key := writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: gametest.Must(x509.MarshalPKCS8PrivateKey(private))}))

	s := begin(t, Options{Access: Access{Token: token, Cert: cert, Key: key}})
	wantError(t, tryToJoin(Access{Servers: s.access.Servers, Token: token}), "--tls-ca")
	startWorker(t, Access{Servers: s.access.Servers, Token: token, CA: cert}, "", "careful", nil)
	playAsOneMachine(t, s.Coordinator, someWork(t, "checkers", 5))

	config := gametest.Must(server.GenTLSConfig(&server.TLSConfigOpts{CertFile: cert, KeyFile: key, CaFile: cert, Verify: true}))
	mutual := serve(t, server.Options{TLSConfig: config, TLSTimeout: 30}).ClientURL()
	if tryToJoin(Access{Servers: mutual, CA: cert}) == nil {
		t.Error("the server did not ask for a certificate")
	}
	if err := tryToJoin(Access{Servers: mutual, CA: cert, Cert: cert, Key: key}); err != nil {
		t.Error(err)
	}
}

// manualsServer reads the configuration that the package comment gives. Its first user is the coordinator.
func manualsServer(t *testing.T) (o *server.Options, coordinator, worker *server.User) {
	_, config, _ := strings.Cut(string(gametest.Must(os.ReadFile("protocol.go"))), " RUN:\n//")
	config, _, _ = strings.Cut(strings.ReplaceAll(config, "\n//", "\n"), "package ")
	o = gametest.Must(server.ProcessConfigFile(writeFile(t, []byte(config))))
	if len(o.Users) != 2 {
		t.Fatalf("the manual has %d users", len(o.Users))
	}
	return o, o.Users[0], o.Users[1]
}

func TestTheManualsConfiguration(t *testing.T) {
	t.Parallel()
	o, coordinator, modest := manualsServer(t)
	address := serve(t, server.Options{JetStream: o.JetStream, Users: o.Users}).Addr().String()
	as := func(user *server.User) Access {
		return Access{Servers: user.Username + ":" + user.Password + "@" + address, Token: token}
	}
	s := begin(t, Options{Run: "RUN", Access: as(coordinator)})
	var workers *link
	wait := startWorker(t, as(modest), "RUN", "modest", func(w *worker) { workers = w.link })
	playAsOneMachine(t, s.Coordinator, someWork(t, "checkers", 5))
	playAsOneMachine(t, s.Coordinator, someWork(t, "checkers", 5))

	// An upload that breaks off has its chunks purged.
	objects, broken := gametest.Must(workers.js.ObjectStore(t.Context(), s.store.run.bucket())), errors.New("broken off")
	ctx, cancel := context.WithTimeout(t.Context(), 4*requestTimeout)
	defer cancel()
	if _, err := objects.Put(ctx, jetstream.ObjectMeta{Name: gamesPrefix}, io.MultiReader(strings.NewReader("moves"), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	s.end(true)
	if err := errors.Join(wait(), workers.LastError()); err != nil || s.said.has("warning") {
		t.Errorf("the worker got %v, and the coordinator said %q", err, s.said.lines)
	}
}

// The permissions are the manual's, and the account has no memory to offer.
func TestCredentialsWithTheLeastPermissions(t *testing.T) {
	t.Parallel()
	public := func(pair nkeys.KeyPair) string { return gametest.Must(pair.PublicKey()) }
	operator, account, system := gametest.Must(nkeys.CreateOperator()), gametest.Must(nkeys.CreateAccount()), gametest.Must(nkeys.CreateAccount())
	claims := jwt.NewAccountClaims(public(account))
	claims.Limits.JetStreamLimits = jwt.JetStreamLimits{DiskStorage: 1 << 30, Streams: 2, Consumer: -1, MaxBytesRequired: true}
	resolver := new(server.MemAccResolver)
	_ = resolver.Store(public(account), gametest.Must(claims.Encode(operator)))
	_ = resolver.Store(public(system), gametest.Must(jwt.NewAccountClaims(public(system)).Encode(operator)))
	url := serve(t, server.Options{
		JetStream: true, AccountResolver: resolver, SystemAccount: public(system),
		TrustedOperators: []*jwt.OperatorClaims{gametest.Must(jwt.DecodeOperatorClaims(gametest.Must(jwt.NewOperatorClaims(public(operator)).Encode(operator))))},
	}).ClientURL()
	user := func(issuer nkeys.KeyPair, permissions *server.Permissions) Access {
		pair := gametest.Must(nkeys.CreateUser())
		claims := jwt.NewUserClaims(public(pair))
		claims.Pub.Allow, claims.Sub.Allow = permissions.Publish.Allow, permissions.Subscribe.Allow
		return Access{Servers: url, Token: token, Credentials: writeFile(t, gametest.Must(jwt.FormatUserConfig(gametest.Must(claims.Encode(issuer)), gametest.Must(pair.Seed()))))}
	}
	_, coordinator, modest := manualsServer(t)
	s := begin(t, Options{Run: "RUN", Access: user(account, coordinator.Permissions)})
	startWorker(t, user(account, modest.Permissions), "", "modest", func(w *worker) {
		t.Cleanup(func() {
			if err := w.link.LastError(); err != nil {
				t.Error(err)
			}
		})
	})
	playAsOneMachine(t, s.Coordinator, someWork(t, "checkers", 5))
	wantError(t, tryToJoin(user(gametest.Must(nkeys.CreateAccount()), modest.Permissions)), "refused the credentials")
}

func TestAServerWithoutJetStreamIsNamed(t *testing.T) {
	t.Parallel()
	access := Access{Servers: serve(t, server.Options{}).ClientURL(), Token: token}
	c := NewCoordinator(Options{Access: access, Dir: t.TempDir(), Game: fixture.Game(t, "checkers"), Notef: new(notes).notef})
	wantError(t, c.Begin(t.Context()), "JetStream is not enabled")
}
