package play

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

// saveCommand obeys "save [--force] [FILE]". The file is by default the last one written.
func (s *sitting) saveCommand(args string) error {
	path, force := strings.CutPrefix(strings.TrimSpace(args)+" ", "--force ")
	path = strings.Trim(strings.TrimSpace(path), `"'`)
	switch home, err := os.UserHomeDir(); {
	case strings.HasPrefix(filepath.ToSlash(path), "~/") && err == nil: // no shell has read this line
		path = filepath.Join(home, path[2:])
	case path == "" && len(s.saved) > 0:
		path = s.saved[len(s.saved)-1]
	case path == "":
		path = "game" + pgn.Extension(s.def.Rules)
	}
	if _, err := os.Lstat(path); err == nil && !force && !slices.Contains(s.saved, path) {
		return fmt.Errorf("%s exists: choose another name, or overwrite it with save --force %s", path, path)
	}
	if err := s.write(path); err != nil {
		return err
	}
	s.screen.say("Saved the game to %s.", path)
	return nil
}

// keep brings the file of --save up to date.
func (s *sitting) keep() error {
	if s.keepPath == "" {
		return nil
	}
	return s.write(s.keepPath)
}

func (s *sitting) write(path string) error {
	game := pgn.NewGame(s.record, s.names...)
	game.Tags.Set("Event", "Casual game")
	game.Tags.Set("Date", time.Now().Format("2006.01.02"))
	game.Tags.Set(pgn.FormatTag, pgn.FormatVersion)
	if end := s.ending(); end != nil {
		game.Outcome = end.outcome
		game.Tags.Set("Termination", end.reason)
	}
	if err := atomicfile.WriteBytes(path, pgn.Append(nil, game)); err != nil {
		return err
	}
	s.saved = append(slices.DeleteFunc(s.saved, func(old string) bool { return old == path }), path)
	return nil
}

// interrupted tells how to go on with a game that Ctrl-C has ended. It fills every
// seat, since the user would otherwise take the one to move, which may be a bot's.
func (s *sitting) interrupted() {
	if s.ending() != nil || len(s.record.Moves()) == 0 {
		return
	}
	command := "play --game " + s.def.Rules.Name()
	for _, name := range s.names {
		if strings.HasSuffix(name, afterResigning) {
			name = "greedy"
		}
		command += " --bot " + console.ShellWord(name)
	}
	if s.keepPath == "" {
		command += " --position " + console.ShellWord(s.def.Rules.FormatPosition(s.record.State()))
	} else {
		command += fmt.Sprintf(" --load %s --save %[1]s --force", console.ShellWord(s.keepPath))
	}
	s.screen.say("To go on: %s", command)
}
