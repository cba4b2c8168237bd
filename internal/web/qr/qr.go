// Package qr draws an address as a QR code, for a terminal or a page.
package qr

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"

	"github.com/boombuler/barcode/qr"
)

// margin is the light border that the standard asks for, in modules.
const margin = 4

// modules returns the code's side with its margin, and which of its squares are dark.
func modules(text string) (side int, dark func(x, y int) bool, err error) {
	code, err := qr.Encode(text, qr.M, qr.Auto)
	if err != nil {
		return 0, nil, err
	}
	return code.Bounds().Dx() + 2*margin, func(x, y int) bool {
		p := image.Pt(x-margin, y-margin)
		return p.In(code.Bounds()) && color.GrayModel.Convert(code.At(p.X, p.Y)).(color.Gray).Y < 128
	}, nil
}

// PNG returns an image, black on white.
func PNG(text string) ([]byte, error) {
	const scale = 8
	side, dark, err := modules(text)
	if err != nil {
		return nil, err
	}
	picture := image.NewPaletted(image.Rect(0, 0, scale*side, scale*side), color.Palette{color.White, color.Black})
	for y := range scale * side {
		for x := range scale * side {
			if dark(x/scale, y/scale) {
				picture.SetColorIndex(x, y, 1)
			}
		}
	}
	var out bytes.Buffer
	err = png.Encode(&out, picture)
	return out.Bytes(), err
}

// Text returns lines of blocks, two modules to a character. The ink draws the light
// ones, as suits a dark terminal; with colour it is white on black in any.
func Text(text string, colour bool) (string, error) {
	side, dark, err := modules(text)
	var out strings.Builder
	for y := 0; y < side; y += 2 {
		line := make([]rune, side)
		for x := range line {
			switch upper, lower := dark(x, y), dark(x, y+1); {
			case upper && lower:
				line[x] = ' '
			case upper:
				line[x] = '▄'
			case lower:
				line[x] = '▀'
			default:
				line[x] = '█'
			}
		}
		if colour {
			out.WriteString("\x1b[38;5;231;48;5;16m" + string(line) + "\x1b[0m\n")
		} else {
			out.WriteString(string(line) + "\n")
		}
	}
	return out.String(), err
}
