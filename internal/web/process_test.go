package web

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/kingmaker/kingmaker/internal/builtin/endgame"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// A process is play web, on a free port of loopback.
type process struct {
	*site
	cmd *exec.Cmd
}

func launch(t testing.TB, dir string) *process {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.Command(self, "web", "--listen", "127.0.0.1:0", "--data", filepath.Join(dir, "games"), "--json")
	cmd.Env, cmd.Stderr = append(os.Environ(), endgame.DirVariable+"="+filepath.Join(dir, "cache")), os.Stderr
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	p := &process{cmd: cmd}
	t.Cleanup(p.kill)
	var report struct{ URL string }
	must(t, json.NewDecoder(out).Decode(&report))
	p.site = &site{t: t, url: report.URL}
	return p
}

// kill is kill -9.
func (p *process) kill() {
	if p.cmd.ProcessState == nil {
		_ = p.cmd.Process.Kill()
		_ = p.cmd.Wait()
	}
}

// A script is a random game, with who makes each move.
type script struct {
	game   string
	moves  []string
	movers []int
}

// newScript takes the four games in turn.
func newScript(t testing.TB, number, plies int) script {
	d, err := catalog().Find([]string{"checkers", "chess", "chinese-checkers", "yali"}[number%4])
	must(t, err)
	for rng := seed.Rand(uint64(number)); ; {
		s, record := script{game: d.Rules.Name()}, rules.NewRecord(d.Rules, nil)
		for !record.Ended() {
			m := record.Legal()[rng.IntN(len(record.Legal()))]
			s.moves, s.movers = append(s.moves, d.Rules.FormatMove(record.State(), m)), append(s.movers, record.State().Seat())
			if must(t, record.Play(m)); len(s.moves) == plies {
				return s
			}
		}
	}
}
