//go:build integration

package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience is how long anything may take before a test fails. Nothing waits it out.
const patience = time.Minute

// The tests share one Chromium, in which each device has a profile of its own.
var (
	closeChromium = func() {}
	chromium      = sync.OnceValues(func() (context.Context, error) {
		path, err := exec.LookPath("chromium")
		if err != nil {
			return nil, err
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("no-proxy-server", true),
			chromedp.Flag("host-resolver-rules", "MAP *.test 127.0.0.1, MAP * ~NOTFOUND"),
			// A frame from another site then stays in its page's process, where the tests can reach it.
			chromedp.Flag("disable-site-isolation-trials", true),
			chromedp.Flag("mute-audio", true),
			chromedp.Flag("ignore-certificate-errors", true), // that of the tests' own HTTPS proxy
			chromedp.WSURLReadTimeout(patience),
		)
		allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, _ := chromedp.NewContext(allocator)
		closeChromium = func() {
			_ = chromedp.Cancel(ctx) // stop kills what does not close
			stop()
		}
		return ctx, chromedp.Do(ctx)
	})
)

func TestMain(m *testing.M) {
	defer func() { removeScratch() }()
	defer func() { closeChromium() }()
	m.Run()
}

// A device is a browser with one tab. Its test fails if anything is written to its console.
type device struct {
	t     testing.TB
	ctx   context.Context
	touch bool
	// frame is where selectors apply, and origin its corner: the page itself if zero.
	frame  runtime.ExecutionContextID
	origin point
	// pressed is where the last press was, and pressedAt when.
	pressed   point
	pressedAt time.Time

	mutex    sync.Mutex
	expected []string // parts of console messages that are no fault
}

type point struct{ X, Y float64 }

// newDevice opens an address, with no animation and no pause before a bot's move.
func newDevice(t testing.TB, address string) *device {
	t.Helper()
	browser, err := chromium()
	check(t, err)
	return openTab(browser, t, address, chromedp.WithNewBrowserContext())
}

// newTab opens another tab of the same device.
func (d *device) newTab(address string) *device {
	d.t.Helper()
	return openTab(d.ctx, d.t, address)
}

func openTab(parent context.Context, t testing.TB, address string, options ...chromedp.ContextOption) *device {
	t.Helper()
	ctx, cancel := chromedp.NewContext(parent, options...)
	d := &device{t: t, ctx: ctx, touch: strings.Contains(address, phone)}
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			d.mutex.Lock()
			if !slices.ContainsFunc(d.expected, func(part string) bool { return strings.Contains(message.Text, part) }) {
				t.Errorf("console: %s (%s:%d)", message, message.URL, message.Line+1)
			}
			d.mutex.Unlock()
		}
	})
	t.Cleanup(func() {
		cancel()
		listening.Wait()
	})

	_, err := chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: `try { localStorage["kingmaker.1.settings"] ??= '{"motion": "off", "pace": "off", "language": "en"}' } catch {}`,
	})
	check(t, err)
	_, err = chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	check(t, err)
	if d.touch {
		d.do(chromedp.EmulateViewport(390, 760, chromedp.EmulateMobile, chromedp.EmulateTouch))
	} else {
		d.do(chromedp.EmulateViewport(900, 640))
	}
	d.do(chromedp.Navigate(address))
	return d
}

func (d *device) expectOnConsole(part string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.expected = append(d.expected, part)
}

func (d *device) do(steps ...chromedp.Action[chromedp.Void]) {
	d.t.Helper()
	ctx, cancel := context.WithTimeout(d.ctx, patience)
	defer cancel()
	check(d.t, chromedp.Do(ctx, steps...))
}

// await evaluates an expression until it is neither false nor null, and returns it.
// Each %s in it is an argument, as JSON; $ and $$ select one element and all.
func await[T any](d *device, expression string, arguments ...any) T {
	d.t.Helper()
	for i, argument := range arguments {
		text, err := json.Marshal(argument)
		check(d.t, err)
		arguments[i] = string(text)
	}
	expression = fmt.Sprintf(expression, arguments...)
	script := `(($, $$) => { const value = ` + expression + `; return (value ?? false) === false ? [] : [value] })` +
		`((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])`
	ctx, cancel := context.WithTimeout(d.ctx, patience)
	defer cancel()
	var failure error
	for ctx.Err() == nil {
		// An error may only mean that the page is loading.
		values, err := chromedp.Run(ctx, chromedp.Evaluate[[]T](script, func(p *runtime.EvaluateParams) { p.ContextID = d.frame }))
		if len(values) > 0 {
			return values[0]
		}
		if ctx.Err() == nil {
			failure = err
		}
		time.Sleep(10 * time.Millisecond)
	}
	shown, _ := chromedp.Run(d.ctx, chromedp.Evaluate[string]("document.body.innerText"))
	d.t.Fatalf("gave up on %s (error: %v). The page says:\n%s", expression, failure, shown)
	panic("unreachable")
}

// see waits for an element, which must hold the text if one is given.
func (d *device) see(selector string, text ...string) {
	d.t.Helper()
	await[bool](d, `$$(%s).some((e) => e.textContent.includes(%s))`, selector, strings.Join(text, ""))
}

func (d *device) count(selector string, want int) {
	d.t.Helper()
	await[bool](d, `$$(%s).length === %s`, selector, want)
}

// centreOf is a script's function. It gives the centre of an element that is enabled,
// uncovered and in no dialog that is still arriving, and otherwise false.
const centreOf = `(e) => {
	if (e.closest("dialog")?.getAnimations().length) return false;
	e.scrollIntoView({block: "nearest"});
	const box = e.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
	return !e.matches(":disabled, [aria-disabled]") && e.contains(document.elementFromPoint(x, y)) && {X: x, Y: y};
}`

// centre waits until an element can be pressed, and returns where it is.
func (d *device) centre(selector string) point {
	d.t.Helper()
	at := await[point](d, `$$(%s).map(`+centreOf+`).find(Boolean)`, selector)
	at = point{d.origin.X + at.X, d.origin.Y + at.Y}
	if math.Hypot(at.X-d.pressed.X, at.Y-d.pressed.Y) < 25 { // or the page would take it for a double click
		time.Sleep(time.Until(d.pressedAt.Add(460 * time.Millisecond)))
	}
	return at
}

// click presses each element in turn, with the mouse or a finger.
func (d *device) click(selectors ...string) {
	d.t.Helper()
	for _, selector := range selectors {
		at := d.centre(selector)
		if d.touch {
			d.do(chromedp.TapXY(at.X, at.Y))
		} else {
			d.do(chromedp.MouseClickXY(at.X, at.Y))
		}
		d.pressed, d.pressedAt = at, time.Now()
	}
}

// press clicks the controls that have these keys.
func (d *device) press(keys ...string) {
	d.t.Helper()
	for _, k := range keys {
		d.click(key(k))
	}
}

// enter gives a field or a list its value.
func (d *device) enter(k, value string) {
	d.t.Helper()
	await[bool](d, `$$(%s).some((e) => {
		e.value = %s;
		return e.value === %[2]s && ["input", "change"].every((type) => e.dispatchEvent(new Event(type)));
	})`, "dialog[open] "+key(k), value)
}

// resize gives a device another screen.
func (d *device) resize(width, height int64) {
	d.t.Helper()
	if d.touch {
		d.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
	} else {
		d.do(chromedp.EmulateViewport(width, height))
	}
	await[bool](d, `innerWidth === %s`, width)
}

// inView waits until an element is wholly on the screen and uncovered, with no scrolling.
func (d *device) inView(selector string) {
	d.t.Helper()
	await[bool](d, `(scrollTo(0, 0), $$(%s).some((e) => {
		const box = e.getBoundingClientRect();
		return box.width > 0 && box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth &&
			e.scrollWidth <= e.clientWidth + 1 && e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
	}))`, selector)
}

func key(k string) string     { return fmt.Sprintf("[data-key=%q]", k) }
func cell(name string) string { return fmt.Sprintf("[data-cell=%q]", name) }
