//go:build integration

package page_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// newBlog opens a page of another site that has a board with some attributes, and a field below it.
func newBlog(t *testing.T, s *site, attributes string) *device {
	return newBlogOf(t, s.address(laptop), attributes)
}

// newBlogOf takes its board from a server's address, or a published folder's.
func newBlogOf(t *testing.T, source, attributes string) *device {
	blog := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src data: "+source+"/")
		fmt.Fprintf(w, `<!doctype html><link rel="icon" href="data:,"><script src="%s/embed.js"></script>
			<kingmaker-board motion="off" %s></kingmaker-board><input>`, source, attributes)
	}))
	t.Cleanup(blog.Close)
	return newDevice(t, fmt.Sprintf("http://blog.test:%d", portOf(blog)))
}

// board is the same device, with selectors that apply within its embedded board.
func (d *device) board() *device {
	d.t.Helper()
	origin := await[point](d, `$$("kingmaker-board:defined").map((e) => ({X: e.offsetLeft, Y: e.offsetTop}))[0]`)
	tree, err := chromedp.Call(d.ctx, cdppage.GetFrameTree, struct{}{})
	check(d.t, err)
	world, err := chromedp.Call(d.ctx, cdppage.CreateIsolatedWorld, cdppage.CreateIsolatedWorldParams{FrameID: tree.FrameTree.ChildFrames[0].Frame.ID})
	check(d.t, err)
	return &device{t: d.t, ctx: d.ctx, frame: world.ExecutionContextID, origin: origin}
}

func TestEmbeddedBoard(t *testing.T) {
	blog := newBlog(t, newSite(t), `game="chess" bot="first" side="black" lang="de" position="4k3/8/8/8/8/1r6/r7/7K w - - 0 1"`)
	await[bool](blog, `Boolean($("kingmaker-board").style.width = "260px")`)
	d := blog.board()
	d.see(".status", "Du bist am Zug")
	d.pick("b3", "b1")
	d.see(".status", "Schachmatt")
	d.inView(".status strong")
	d.count(`dialog, a, [data-key="invite"], [data-key="host"]`, 0)
	d.press("undo")
	d.atPly(1)

	entries := await[int](blog, `history.length`)
	await[bool](blog, `(board => {
		board.shadowRoot.querySelector("iframe").onload = () => window.loaded = true;
		return !board.setAttribute("game", "checkers");
	})($("kingmaker-board"))`)
	await[bool](blog, `window.loaded && history.length === %s`, entries)
}

func TestAnEmbeddedGameOutlastsARestart(t *testing.T) {
	s := newSite(t)
	blog := newBlog(t, s, `game="chess" bot="human" side="black"`)
	blog.expectOnConsole("503")
	d := blog.board()
	d.move(1, "e2", "e4")
	await[bool](d, `$('[data-cell="a1"]').getBoundingClientRect().y < $('[data-cell="a8"]').getBoundingClientRect().y`)
	s.stop()
	d.see(`.status[data-mood="alert"]`)
	s.start()
	d.see(`.status[data-mood="mine"]`)
	d.move(2, "e7", "e5")
}
