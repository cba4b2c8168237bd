package cluster

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// serverFolder is the embedded server's, in the run's folder.
const serverFolder = ".nats"

// Check makes the keys a server's authentication.
func (ks keys) Check(client server.ClientAuthentication) bool { return ks.take(client.GetOpts().Token) }

// An embedded server lives and dies with its coordinator, and so keeps its streams in memory.
type embedded struct {
	*server.Server
	dir string
}

// SplitListen reads an address to listen on, such as ":4222".
func SplitListen(address string) (host string, port int, err error) {
	host, portText, err := net.SplitHostPort(address)
	number, badPort := strconv.ParseUint(portText, 10, 16)
	if err != nil || badPort != nil {
		return "", 0, errors.New("it must be a port with or without a host, such as :4222 or 192.168.1.20:4222")
	}
	return host, int(number), nil
}

func embed(address, runDir string, access Access, admitted keys) (*embedded, error) {
	host, port, err := SplitListen(address)
	if err != nil {
		return nil, err
	}
	options := &server.Options{
		Host: host, Port: cmp.Or(port, server.RANDOM_PORT), NoSigs: true,
		CustomClientAuthentication: admitted, AuthTimeout: 2 * requestTimeout.Seconds(), TLSTimeout: 2 * requestTimeout.Seconds(),
		JetStream: true, JetStreamMaxMemory: queueBytes + bucketBytes, StoreDir: filepath.Join(runDir, serverFolder),
	}
	if access.Cert != "" {
		pair, err := tls.LoadX509KeyPair(access.Cert, access.Key)
		if err != nil {
			return nil, fmt.Errorf("cannot use the certificate %s: %w", access.Cert, err)
		}
		options.TLSConfig = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	}
	s, err := server.NewServer(options)
	if err != nil {
		return nil, fmt.Errorf("cannot start the NATS server: %w", err)
	}
	e, failed := &embedded{s, options.StoreDir}, make(fatalLog, 1)
	s.SetLogger(failed, false, false)
	s.Start()
	select {
	case reason := <-failed:
		err = fmt.Errorf("cannot listen on %s (%s): choose another address", address, reason)
	default:
		if !s.ReadyForConnections(time.Minute) {
			err = fmt.Errorf("the NATS server on %s did not start", address)
		}
	}
	if err != nil {
		e.stop()
		return nil, err
	}
	return e, nil
}

func (e *embedded) stop() {
	e.Shutdown()
	e.WaitForShutdown()
	_ = os.RemoveAll(e.dir) // it holds only empty folders
}

// fatalLog keeps why the server could not start, which it tells only its log.
type fatalLog chan string

func (l fatalLog) Fatalf(format string, args ...any) {
	select {
	case l <- fmt.Sprintf(format, args...):
	default:
	}
}

func (fatalLog) Noticef(string, ...any) {}
func (fatalLog) Warnf(string, ...any)   {}
func (fatalLog) Errorf(string, ...any)  {}
func (fatalLog) Debugf(string, ...any)  {}
func (fatalLog) Tracef(string, ...any)  {}
