package games

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/internal/engine/client"
)

// buildEngine seats an outside engine.
func buildEngine(player *Player, protocol client.Protocol, options *Options) (err error) {
	command, _ := options.take("cmd")
	engine := &client.Engine{
		Protocol: protocol,
		Options:  options.prefixed("option."),
		Limits:   options.limits(0),
		Timeout:  options.duration("timeout", client.DefaultTimeout),
	}
	if engine.Command, err = client.SplitCommand(command); err != nil {
		return &SpecError{err}
	}
	for name, value := range engine.Options {
		if strings.ContainsAny(value, "\r\n") {
			return &SpecError{fmt.Errorf("option.%s holds a line break, which would end the command", name)}
		}
		if threads, err := strconv.Atoi(value); err == nil && strings.EqualFold(name, "threads") {
			options.threads = max(threads, 1)
		}
	}
	player.New = engine.New
	if options.Choice("restart", "off", "on") == "off" {
		player.keepAlive = engine.KeepAlive
	}
	return engine.Check()
}

// KeepAlive lets the process of an outside engine play one game after another, until release
// is called. Without it, or with restart=on in the spec, each bot starts a process of its own.
func (p Player) KeepAlive() (release func()) {
	if p.keepAlive == nil {
		return func() {}
	}
	return p.keepAlive()
}
