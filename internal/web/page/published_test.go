//go:build integration

package page_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

func (d *device) reload() {
	d.t.Helper()
	d.do(chromedp.Reload())
}

// compressedSize is what a host that compresses would send of a folder.
func compressedSize(t testing.TB, dir string) (size int) {
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(content)
		_ = w.Close()
		size += min(packed.Len(), len(content))
		return err
	}))
	return size
}

// refusingDatabase is a copy of a host, whose worker cannot open IndexedDB if a condition holds when it starts.
func (h *host) refusingDatabase(t *testing.T, condition string) *host {
	refusing := newHost(t)
	check(t, os.CopyFS(refusing.dir, os.DirFS(h.dir)))
	scripts, _ := filepath.Glob(filepath.Join(refusing.dir, "*/published/documents.js")) // a worker is out of reach of a page's scripts
	source, err := os.ReadFile(scripts[0])
	check(t, err)
	check(t, os.WriteFile(scripts[0], fmt.Appendf(source, `if (%s) indexedDB.open = () => { throw new DOMException("refused", "SecurityError") };`, condition), 0o666))
	return refusing
}

func TestAPublishedPage(t *testing.T) {
	h, checkers := newHost(t).publish(t, "--think", "1m"), fixture.Game(t, "checkers")

	t.Run("is at most 4 MB", func(t *testing.T) {
		if size := compressedSize(t, h.dir); size > 4e6 {
			t.Errorf("it is %d bytes", size)
		}
	})

	t.Run("plays a game to its end, through a reload, by the moves of play best", func(t *testing.T) {
		d := newDevice(t, h.address)
		d.count(".game-card", 1)
		d.count(key("host"), 0)
		d.setUp("checkers", "level-4", "")
		tableSeed, err := strconv.ParseUint(resolve[string](d, `(async () => {
			const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
			const database = await done(indexedDB.open("kingmaker " + location.pathname));
			const { text } = await done(database.transaction("documents").objectStore("documents").get("table/" + location.hash.slice(1)));
			return text.match(/"seed":"?(\d+)/)[1];
		})()`), 10, 64)
		check(t, err)
		reloaded := false
		played := d.playOut(checkers, "classic:depth=2", func(record *rules.Record) {
			if len(record.Moves()) == 10 {
				d.reload()
				d.atPly(10)
				reloaded = true
			}
		})
		if !reloaded {
			t.Error("the game has ended before the reload")
		}
		record, file := rules.NewRecord(checkers.Rules, nil), filepath.Join(t.TempDir(), "game.pdn")
		text := `[GameType "21"]` + "\n\n"
		for ply, m := range played.Moves() {
			move := checkers.Rules.FormatMove(record.State(), m)
			if ply%2 == 1 {
				check(t, os.WriteFile(file, []byte(text+"*\n"), 0o666))
				moveSeed := fmt.Sprint(seed.Derive(tableSeed, uint64(ply)))
				if want := nativeBest(t, "--load", file, "--bot", "search:nodes=10000,tables=0", "--seed", moveSeed).Move; move != want {
					t.Errorf("after %s the page plays %s, and play best %s", text, move, want)
				}
			}
			text += move + " "
			check(t, record.Play(m))
		}
		d.reload()
		d.goHome()
		await[bool](d, `/won|Drawn/.test($(".yours .entry").textContent)`)
	})

	t.Run("searches as play best does, with the endgame tables too", func(t *testing.T) {
		d := newDevice(t, h.address)
		for _, position := range []string{"W:W18,22,25,29:B3,7,10,11", "B:WK14,K19,28:BK7,K11,3", "W:WK14,K19:BK1"} {
			for _, bot := range []string{"search:nodes=50000", "search:nodes=50000,tables=0,hash=4", "search:depth=6", "classic:nodes=20000"} {
				if got, want := d.best(bot, position), nativeBest(t, "--bot", bot, "--position", position); got != want {
					t.Errorf("%s in %s gives %+v, and play best %+v", bot, position, got, want)
				}
			}
		}
	})

	t.Run("hears the player while its bot thinks", func(t *testing.T) {
		d := newDevice(t, h.address)
		d.best("first", "")
		await[bool](d, `Boolean(kingmaker.best({bot: "search:time=1h"}))`)
		d.setUp("checkers", "level-5", "")
		d.move(1, "11", "15")
		d.press("undo")
		d.atPly(0)
	})

	t.Run("shares a game between two tabs", func(t *testing.T) {
		first := newDevice(t, h.address)
		first.setUp("checkers", "level-3", "")
		second := first.newTab(await[string](first, `location.href`))
		second.move(1, "11", "15")
		for _, d := range []*device{first, second} {
			d.atPly(2)
		}
		second.moves(await[string](first, `$$(".move").map((e) => e.textContent).join(" ")`))
		first.press("undo")
		second.atPly(0)
		second.count(`.status[data-mood="alert"]`, 0)
	})

	t.Run("plays where storage is refused, and says so", func(t *testing.T) {
		d := newDevice(t, "about:blank")
		_, err := chromedp.Call(d.ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: `
			Object.defineProperty(window, "localStorage", { get() { throw new DOMException("refused", "SecurityError") } });`})
		check(t, err)
		d.do(chromedp.Navigate(h.refusingDatabase(t, "true").address))
		d.see(".toast", "last only until you leave")
		d.setUp("checkers", "level-1", "")
		d.pick("11", "15")
		d.atPly(2)
		d.goHome()
		d.click(".yours .entry")
		d.atPly(2)
	})

	t.Run("still has its games after a visit without storage", func(t *testing.T) {
		d := newDevice(t, h.refusingDatabase(t, `await caches.has("refuse")`).address)
		d.setUp("checkers", "level-1", "")
		d.pick("11", "15")
		d.atPly(2)
		resolve[bool](d, `caches.open("refuse").then(() => true)`)
		d.reload()
		d.see(".home")
		resolve[bool](d, `caches.delete("refuse")`)
		d.reload()
		d.click(".yours .entry")
		d.atPly(2)
	})

	t.Run("has the study board, for a file in any encoding", func(t *testing.T) {
		d := newDevice(t, h.address)
		d.openFile("club.pdn", "[Black \"\xcd\xf5\"]\n[White \"Bo\"]\n\n1. 11-15 {"+strings.Repeat("\xba\xc3", 6000)+"} 23-19 *\n")
		await[bool](d, `$$("dialog button").some((e) => e.textContent.includes(%s) && !e.click())`, texts(t, "en")["file.chinese"])
		d.see(".study h1", "王")
		d.press("next")
		d.move(2, "22", "18")
		d.press("engine")
		d.see(".lines li", ".")
		d.reload()
		d.see(".variation", "22-18")
		if saved := d.download("more", "save"); strings.Count(saved, "好") != 6000 {
			t.Errorf("the comment has changed: %.300s", saved)
		}
	})

	t.Run("lends a board to another site", func(t *testing.T) {
		d := newBlogOf(t, strings.ReplaceAll(strings.TrimSuffix(h.address, "/"), " ", "%20"), `bot="level-1" side="white" lang="de"`).board()
		d.see(".status", "Du bist am Zug")
		d.atPly(1)
	})

	t.Run("says what to do when opened as a file", func(t *testing.T) {
		d := newDevice(t, "about:blank")
		d.expectOnConsole("")
		d.do(chromedp.Navigate("file://" + filepath.Join(h.dir, "index.html")))
		d.see("h1", "needs a web address")
	})

	t.Run("goes on when its storage is cleared, and asks to keep it", func(t *testing.T) {
		d := newDevice(t, h.address)
		await[bool](d, `Boolean(navigator.storage.persist = async () => window.asked = true)`)
		d.setUp("checkers", "", "")
		d.move(1, "11", "15")
		await[bool](d, `window.asked`)
		_, err := chromedp.Call(d.ctx, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{
			Origin: await[string](d, `location.origin`), StorageTypes: "indexeddb,local_storage",
		})
		check(t, err)
		d.move(2, "23", "19")
		d.reload()
		d.moves("11-15 23-19")
	})

	t.Run("fills a cache that has been deleted", func(t *testing.T) {
		d := newDevice(t, h.address)
		await[bool](d, `Boolean(navigator.serviceWorker.controller)`)
		const cached = `caches.keys().then(async (names) => names.length && (await (await caches.open(names[0])).keys()).length)`
		files := resolve[int](d, cached)
		resolve[bool](d, `caches.keys().then(([name]) => caches.delete(name))`)
		d.reload()
		await[bool](d, `(`+cached+`.then((count) => window.files = count), window.files > 0 && window.files === %s)`, files)
	})

	t.Run("follows a new version, and then works offline", func(t *testing.T) {
		d := newDevice(t, h.address)
		d.setUp("checkers", "level-1", "")
		d.pick("11", "15")
		d.atPly(2)
		await[bool](d, `Boolean(navigator.serviceWorker.controller)`)
		const version = `$("script[type=module]").src`
		old := await[string](d, version)
		h.publish(t, "--think", "50ms")
		d.reload()
		await[bool](d, version+` !== %s`, old)
		d.atPly(2)
		await[bool](d, `(Promise.all([caches.keys(), navigator.serviceWorker.ready]).then(([names, { installing, waiting, active }]) =>
			window.updated = names.length === 2 && !installing && !waiting && active.state === "activated"), window.updated)`)

		h.Close()
		d.reload()
		await[bool](d, version+` !== %s`, old)
		d.atPly(2)
		d.press("hint") // which needs the endgame tables
		d.see(".arrow.hint")
	})
}

// The host lets browsers keep every file for an hour, and has plain HTTP, which allows no service worker.
func TestPublishingAgainOnAHostThatCaches(t *testing.T) {
	h := &host{dir: t.TempDir()}
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=3600")
		http.FileServer(http.Dir(h.dir)).ServeHTTP(w, r)
	}))
	t.Cleanup(h.Close)
	h.address = fmt.Sprintf("http://%s:%d/", laptop, portOf(h.Server))
	h.publish(t, "--think", "50ms")

	d := newDevice(t, h.address)
	d.setUp("checkers", "", "")
	d.move(1, "11", "15")
	game := await[string](d, `location.href`)
	embedded := h.address + "embed.html?bot=level-5&motion=off"
	returning, staying := newDevice(t, embedded), newDevice(t, embedded)
	for _, reader := range []*device{d, returning, staying} {
		reader.see(".board[data-ready]")
		reader.expectOnConsole("")
	}

	h.publish(t, "--think", "60ms")
	versions, _ := filepath.Glob(filepath.Join(h.dir, "kingmaker-*", "js"))
	comeBack := func(d *device, address string) {
		d.do(chromedp.Navigate("about:blank"), chromedp.Evaluate[chromedp.Void](fmt.Sprintf("void (location = %q)", address)))
	}
	current := func(d *device) { d.see(fmt.Sprintf(`script[src^=%q]`, filepath.Base(filepath.Dir(versions[0])))) }
	comeBack(d, game)
	current(d)
	d.press("hint") // which needs the endgame tables
	d.see(".arrow.hint")
	await[bool](d, `location.href === %s`, game)

	comeBack(returning, embedded)
	current(returning)
	for _, reader := range []*device{returning, staying} {
		reader.pick("11", "15")
		current(reader)
		reader.atPly(2)
	}

	h.publish(t, "--game", "pig")
	comeBack(d, game)
	d.see(".toast", "This page does not have that game.")
	d.setUp("pig", "level-1", "")
	d.rollOnce()

}

// The guide's example is a user's own game, with no model.
func TestPublishingAGameOfYourOwn(t *testing.T) {
	h := newHost(t)
	if said, err := exec.Command("go", "run", "../../../examples/connectfour/cmd/play", "publish", "--out", h.dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	d := newDevice(t, h.address+"index.html")
	d.setUp("connect-four", "level-3", "")
	d.pick("d1")
	d.atPly(2)
}
