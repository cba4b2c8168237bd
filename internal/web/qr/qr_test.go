package qr

import (
	"bytes"
	"image/png"
	"strings"
	"testing"
)

// Both forms have the same modules, with the standard's margin and finder patterns.
func TestTextAndImageAgree(t *testing.T) {
	const address, scale = "http://192.168.1.20:8080", 8
	text, err := Text(address, false)
	if err != nil {
		t.Fatal(err)
	}
	content, err := PNG(address)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	side, lines := picture.Bounds().Dx()/scale, strings.Split(text, "\n")
	rows := make([]string, side)
	for y := range side {
		for x, block := range []rune(lines[y/2]) {
			red, _, _, _ := picture.At(scale*x, scale*y).RGBA()
			if light := block == '█' || block == []rune("▀▄")[y%2]; light != (red != 0) {
				t.Fatalf("module %d,%d differs", x, y)
			}
			rows[y] += map[bool]string{true: "#", false: "."}[red == 0]
		}
	}
	for y, want := range []string{"#######", "#.....#", "#.###.#", "#.###.#", "#.###.#", "#.....#", "#######"} {
		if row := rows[4+y]; !strings.HasPrefix(row, "...."+want) || !strings.HasSuffix(row, want+"....") {
			t.Errorf("row %d is %s", 4+y, row)
		}
	}
}
