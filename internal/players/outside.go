package players

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/internal/engine/client"
	"github.com/kingmaker/kingmaker/internal/engine/hub"
	"github.com/kingmaker/kingmaker/internal/engine/uci"
	"github.com/kingmaker/kingmaker/internal/options"
	"github.com/kingmaker/kingmaker/rules"
)

// outside is what a spec says of an outside engine.
type outside struct {
	command []string
	options map[string]string
	timeout time.Duration
	restart bool
}

func (s *Spec) readOutside(r *options.Reader) (err error) {
	o := &s.outside
	o.command, err = client.SplitCommand(r.Text("cmd", "the engine, as in cmd=stockfish"))
	o.options, s.Searches, s.Ceiling = r.Prefixed("option."), true, r.Limits()
	o.timeout, o.restart = r.Duration("timeout", client.DefaultTimeout), r.Choice("restart", "off", "on") == "on"
	for name, value := range o.options {
		switch threads, _ := strconv.Atoi(value); {
		case strings.ContainsAny(value, "\r\n"):
			return fmt.Errorf("option.%s holds a line break, which would end the command", name)
		case strings.EqualFold(name, "UCI_Chess960") && !strings.EqualFold(value, "false"):
			return fmt.Errorf("option.%s makes the engine castle as in Chess960, which is not played here", name)
		case strings.EqualFold(name, "threads"):
			s.Threads = max(threads, 1)
		}
	}
	return err
}

func (p *Player) loadOutside(game rules.Game) (err error) {
	o := p.outside
	program := &client.Engine{Protocol: uci.Protocol(), Command: o.command, Options: o.options, Limits: p.Limits(), Timeout: o.timeout}
	if p.Kind == Hub {
		program.Protocol, err = hub.Protocol(game)
	}
	if p.Factory = program.New; !o.restart {
		p.keepAlive = program.KeepAlive
	}
	return cmp.Or(err, program.Check())
}

// KeepAlive lets the process of an outside engine play one game after another, until release
// is called. Without it, or with restart=on in the spec, each bot starts a process of its own.
func (p Player) KeepAlive() (release func()) {
	if p.keepAlive == nil {
		return func() {}
	}
	return p.keepAlive()
}
