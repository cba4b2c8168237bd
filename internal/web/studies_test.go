package web

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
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

func TestStalledUploadsHoldOnlyWhatTheyHaveSent(t *testing.T) {
	s := start(t, func(_ *Config, l *limits) { l.uploadBytes = 100 })
	var uploads sync.WaitGroup
	var senders []io.Closer
	for range 2 * cap(s.parsing) {
		body, sender := io.Pipe()
		uploads.Go(func() {
			s.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, s.url+"/api/studies", body))
		})
		_, err := io.WriteString(sender, "1. 11-15 ")
		must(t, err)
		_, err = sender.Write(nil) // which returns once the first part has been counted
		must(t, err)
		senders = append(senders, sender)
	}
	game := []byte("1. 11-15 *\n")
	equal(t, s.call("POST", "/api/studies", game, nil), "")
	equal(t, s.call("POST", "/api/studies", bytes.Repeat(game, 8), nil), fault.ServerFull)
	for _, sender := range senders {
		must(t, sender.Close())
	}
	uploads.Wait()
	equal(t, s.call("POST", "/api/studies", bytes.Repeat(game, 8), nil), "")
}

func TestAnImpossiblePositionHasACode(t *testing.T) {
	_, answer := start(t).request("POST", "/api/tables", object{"game": "chess", "position": "k7/8/8/8/8/8/8/K6K w - - 0 1"})
	if want := `"code":"bad-position","reason":"kings","params":{"count":2,"seat":"White"}`; !bytes.Contains(answer, []byte(want)) {
		t.Errorf("got %s", answer)
	}
}
