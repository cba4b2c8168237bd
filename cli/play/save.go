package play

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/rules"
)

// saveCommand obeys "save [--force] [FILE]". The file is by default the last one written.
func (g *terminalGame) saveCommand(args string) error {
	path, force := strings.CutPrefix(strings.TrimSpace(args)+" ", "--force ")
	path = strings.Trim(strings.TrimSpace(path), `"'`)
	switch home, err := os.UserHomeDir(); {
	case strings.HasPrefix(filepath.ToSlash(path), "~/") && err == nil: // no shell has read this line
		path = filepath.Join(home, path[2:])
	case path == "" && len(g.saved) > 0:
		path = g.saved[len(g.saved)-1]
	case path == "":
		path = "game" + gamefile.Extension(g.record)
	}
	if !slices.Contains(g.saved, path) {
		if _, err := os.Lstat(path); err == nil && !force {
			return fmt.Errorf("%s exists: choose another name, or overwrite it with save --force %s", path, path)
		}
		output := saveOutput(path, g.def)
		output.Own, output.Unnamed = func(string) bool { return force }, true
		release, err := output.Claim(g.cmd)
		if err != nil {
			return err
		}
		defer release()
	}
	if err := g.write(path); err != nil {
		return err
	}
	g.screen.say("Saved the game to %s.", path)
	return nil
}

// saveOutput is the file of --save. It may be the one that is loaded only if it holds nothing
// but a game that was saved here, since all else in it would be lost.
func saveOutput(path string, d *games.Definition) console.Output {
	output := console.Output{Path: path}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return output
	}
	reader, err := pgn.Open(path, textfile.Decoder{})
	if err != nil {
		return output
	}
	defer reader.Close()
	first, err := reader.Scan()
	if _, end := reader.Scan(); err != nil || !errors.Is(end, io.EOF) || first.Tags.Get(pgn.FormatTag) == "" {
		return output
	}
	if tree, err := first.Tree(d.Rules); err == nil && !isAnnotated(tree) {
		output.Updates = "load"
	}
	return output
}

// isAnnotated reports a variation, a glyph, or any comment but a [clockComment].
func isAnnotated(tree *pgn.Tree) bool {
	found := tree.Root.Comment != ""
	tree.Walk(func(n *pgn.Node, _ *pgn.Cursor) {
		found = found || len(n.Parent.Children) > 1 || len(n.NAGs) > 0 || n.Comment != "" && !clockCommentForm.MatchString(n.Comment)
	})
	return found
}

// autosave brings the file of --save up to date.
func (g *terminalGame) autosave() error {
	if g.savePath == "" {
		return nil
	}
	return g.write(g.savePath)
}

func (g *terminalGame) write(path string) error {
	game := g.loaded
	if game == nil || !g.record.Ended() || !slices.Equal(game.Record.Moves(), g.record.Moves()) {
		game = g.played()
	}
	text, err := gamefile.Text(game, path)
	if err == nil {
		err = atomicfile.WriteBytes(path, text)
	}
	if err != nil {
		return err
	}
	g.saved = append(slices.DeleteFunc(g.saved, func(old string) bool { return old == path }), path)
	return nil
}

// played is the game as that of those who sit here. One that was over when it was loaded is not theirs.
func (g *terminalGame) played() *pgn.Game {
	var names []string
	for _, player := range g.players {
		names = append(names, player.Name)
	}
	game := pgn.NewGame(g.record, names...)
	game.Tags.Set("Event", pgn.CasualEvent)
	game.Tags.Set("Date", time.Now().Format("2006.01.02"))
	game.Tags.Set(pgn.FormatTag, pgn.FormatVersion)
	var controls []clock.Control
	for _, c := range g.referee.Clocks {
		controls = append(controls, c.Control)
	}
	for name, value := range clock.Tags(g.def.Rules.Seats(), controls) {
		game.Tags.Set(name, value)
	}
	game.Notes = map[int]pgn.Note{}
	s := g.def.Rules.Start()
	s.CopyFrom(g.record.Start())
	for ply, m := range g.record.Moves() {
		if !rules.Rolling(s) {
			game.Notes[ply+1] = pgn.Note{Comment: clockComment(g.referee, ply+1, s.Seat())}
		}
		s.Play(s, m)
	}
	if g.retaken {
		game.Tags.Set(referee.RetakenTag, "true")
	}
	if game.Outcome = g.ending(); game.Outcome != nil {
		game.Tags.Set("Termination", game.Outcome.Reason)
	}
	return game
}

// interrupted tells how to go on with a game that Ctrl-C has ended. It fills every
// seat, since the user would otherwise take the one to move, which may be a bot's.
func (g *terminalGame) interrupted() {
	if g.ending() != nil || len(g.record.Moves()) == 0 {
		return
	}
	command := "play --game " + console.ShellWord(g.def.Rules.Name())
	for _, player := range g.players {
		command += " --bot " + console.ShellWord(player.Text)
	}
	if g.clockFlag != "" {
		command += " --clock " + console.ShellWord(g.clockFlag)
	}
	if g.savePath == "" {
		command += " --position " + console.ShellWord(g.def.Rules.FormatPosition(g.record.State()))
	} else {
		command += fmt.Sprintf(" --load %s --save %[1]s --force", console.ShellWord(g.savePath))
	}
	g.screen.say("To go on: %s", command)
}
