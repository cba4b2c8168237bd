package web

import (
	"bytes"
	"testing"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/study"
)

func TestAStudyOutlastsTheServerAndIsBounded(t *testing.T) {
	s := start(t, func(_ *Config, l *limits) { l.studyBytes = 1000 })
	var created study.Created
	var view study.View
	equal(t, s.call("POST", "/api/studies?name=a.pdn", []byte("1. 11-15 *"), &created), "")
	path := "/api/studies/" + created.Study
	equal(t, s.call("POST", path, object{"type": "view", "number": 1}, &view), "")
	equal(t, s.call("POST", path, object{"type": "play", "number": 1, "rev": view.Rev, "moves": []string{"9-13"}}, &view), "")

	s = s.restart()
	equal(t, s.call("POST", path, object{"type": "view", "number": 1}, &view), "")
	equal(t, view.Nodes[0].Children, []int{1, 2})
	long := bytes.Repeat([]byte("1. 11-15 *\n"), 70)
	equal(t, s.call("POST", "/api/studies", long, nil), fault.ServerFull)
	equal(t, s.call("POST", path, object{"type": "delete"}, nil), "")
	equal(t, s.call("POST", path, object{"type": "view", "number": 1}, nil), fault.NotFound)
	equal(t, s.call("POST", "/api/studies", long, nil), "")
	equal(t, s.call("POST", "/api/studies/short", object{"type": "view"}, nil), fault.NotFound)
}

func TestATableTakesAFENTag(t *testing.T) {
	s := start(t)
	equal(t, s.call("POST", "/api/tables", object{"position": ` [FEN "W:W21,22:B1,2."] `}, nil), "")
}
