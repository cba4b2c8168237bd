//go:build integration

package page_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/kingmaker/kingmaker/internal/web/board"
)

// setUp starts a game from the start screen, for two people at this device unless an opponent is named.
func (d *device) setUp(game, opponent, position string) {
	d.t.Helper()
	d.press(game)
	if opponent == "" {
		d.press("company-here")
	} else {
		d.enter("seat-1", opponent)
	}
	if position != "" {
		d.press("position")
		d.enter("position", position)
	}
	d.press("submit")
	d.see(".table .board")
}

// host opens a room as Ada, after pressing some keys in its set-up, and returns the invitation.
func (d *device) host(game string, keys ...string) string {
	d.t.Helper()
	d.press(append([]string{game, "company-room"}, keys...)...)
	d.enter("name", "Ada")
	d.press("submit")
	invitation := await[string](d, `$(".invitation input")?.value`)
	d.press("close")
	return invitation
}

// join fills in the form of an invitation that is open.
func (d *device) join(name string) {
	d.t.Helper()
	d.enter("name", name)
	d.press("submit")
	d.see(".table .board")
}

// onPhone is an address of the laptop's, as the phone reaches it.
func onPhone(address string) string { return strings.Replace(address, laptop, phone, 1) }

func (d *device) goHome() {
	d.t.Helper()
	d.click(".brand")
}

// atPly waits until the board stands still at a ply.
func (d *device) atPly(ply int) {
	d.t.Helper()
	d.see(fmt.Sprintf(`.board[data-ply="%d"]`, ply))
}

// pick waits for the board to take a move, and clicks cells.
func (d *device) pick(cells ...string) {
	d.t.Helper()
	d.see(".board[data-ready]")
	for _, name := range cells {
		d.click(cell(name))
	}
}

// move picks cells, and waits for the ply that this leads to.
func (d *device) move(ply int, cells ...string) {
	d.t.Helper()
	d.atPly(ply - 1)
	d.pick(cells...)
	d.atPly(ply)
}

// mouse presses, moves or releases the left button.
func (d *device) mouse(event input.DispatchMouseEventType, at point) {
	d.t.Helper()
	d.do(chromedp.MouseEvent(event, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (d *device) drag(from, to string) {
	d.t.Helper()
	d.see(".board[data-ready]")
	a, b := d.centre(cell(from)), d.centre(cell(to))
	if !d.touch {
		d.mouse(input.DispatchMouseEventTypeMousePressed, a)
		d.mouse(input.DispatchMouseEventTypeMouseMoved, b)
		d.mouse(input.DispatchMouseEventTypeMouseReleased, b)
		return
	}
	d.swipe(a, b)
}

// swipe draws a finger from one point to another.
func (d *device) swipe(a, b point) {
	d.t.Helper()
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: a.X, Y: a.Y}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: b.X, Y: b.Y}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		if touch.Type == "touchEnd" {
			// A finger that lifts while it moves makes a fling, and Chromium takes the next tap for stopping that.
			time.Sleep(150 * time.Millisecond)
		}
		_, err := chromedp.Call(d.ctx, input.DispatchTouchEvent, touch)
		check(d.t, err)
	}
}

// marked waits until the marks of a kind lie on just these cells.
func (d *device) marked(selector string, cells ...string) {
	d.t.Helper()
	await[bool](d, `$$(%s).map((e) => e.dataset.at).sort().join() === %s.sort().join()`, ".board "+selector, append([]string{}, cells...))
}

// shows checks that the board has just these pieces, each drawn on its cell.
func (d *device) shows(pieces []board.Piece) {
	d.t.Helper()
	got := await[[]string](d, `$$(".board .piece").map((e) => {
		const at = new DOMPoint().matrixTransform(e.getScreenCTM());
		const under = $$("[data-cell]").find((c) => {
			const box = c.getBoundingClientRect();
			return Math.hypot(box.x + box.width / 2 - at.x, box.y + box.height / 2 - at.y) < 3;
		});
		return [under?.dataset.cell, e.dataset.seat, e.dataset.kind].join(" ");
	}).sort()`)
	var want []string
	for _, piece := range pieces {
		want = append(want, fmt.Sprint(piece.Cell, " ", piece.Seat, " ", piece.Kind))
	}
	if slices.Sort(want); !slices.Equal(got, want) {
		d.t.Errorf("the board shows\n%q, want\n%q", got, want)
	}
}

// moves waits until the move list is this one.
func (d *device) moves(want string) {
	d.t.Helper()
	await[bool](d, `$$(".move").map((e) => e.textContent).join(" ") === %s`, want)
}

// paste puts what is on the clipboard into the field that has the focus.
func (d *device) paste() {
	d.t.Helper()
	_, err := chromedp.Call(d.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"paste"}})
	check(d.t, err)
}
