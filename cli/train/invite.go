package train

import (
	"crypto/tls"
	"fmt"
	"net"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/run/cluster"
	"github.com/kingmaker/kingmaker/internal/sys/lan"
)

var withPassword = regexp.MustCompile(`:[^/,@]*@`)

// invite prints the command for the other machines. It shows no secret that the user gave.
func (f *clusterFlags) invite(screen *progressScreen, servers string, i cluster.Invitation) {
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
		command = withVariable(tokenVariable, i.Token, command)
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

// withVariable runs a command with an environment variable, which other users cannot see as they can its arguments.
func withVariable(name, value, command string) string {
	if runtime.GOOS == "windows" {
		return fmt.Sprintf("$env:%s='%s'; %s", name, value, command)
	}
	return name + "=" + value + " " + command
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
		scheme = "tls://"
		if slices.Equal(leaf.RawIssuer, leaf.RawSubject) {
			ca = f.given.Cert
		}
		valid := slices.DeleteFunc(slices.Concat(hosts, leaf.DNSNames), func(h string) bool { return strings.Contains(h, "*") || leaf.VerifyHostname(h) != nil })
		if len(valid) > 0 {
			hosts = valid
		}
	}
	return scheme + net.JoinHostPort(hosts[0], strconv.Itoa(port)), hosts[1:], ca
}
