package games

import (
	"fmt"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
)

// chessBoard draws a line for each rank, and if asked the attack counts beside it.
func chessBoard(state rules.State, view View) string {
	s := state.(*chess.State)
	flip := 56 // turns a place on the screen into its square
	if view.Seat == chess.Black {
		flip = 7
	}
	var out strings.Builder
	line := func(label string, cell func(square int) string, counts func(square int) string, row int) {
		text := label + " "
		for column := range 8 {
			text += cell((8*row + column) ^ flip)
		}
		if view.Attacks {
			text += "   " + label + " "
			for column := range 8 {
				text += counts((8*row + column) ^ flip)
			}
		}
		out.WriteString(strings.TrimRight(text, " ") + "\n")
	}
	if view.Attacks {
		fmt.Fprintf(&out, "%32sattackers, White:Black\n", "")
	}
	for row := range 8 {
		line(fmt.Sprint((8*row^flip)/8+1),
			func(square int) string { return chessSquare(s, square, view) },
			func(square int) string { return chessAttacks(s, square, view) }, row)
	}
	line(" ",
		func(square int) string { return fmt.Sprintf(" %c ", 'a'+square%8) },
		func(square int) string { return fmt.Sprintf("  %c  ", 'a'+square%8) }, 0)
	return out.String()
}

// Colours of the chess board. Squares are mid-toned, so that both inks show on them.
const (
	chessWhiteInk, chessBlackInk = 231, 16
	chessCheck                   = 167
)

func chessShade(square int, light, dark int) int {
	if (square+square/8)%2 == 0 {
		return dark
	}
	return light
}

// chessSquare is three columns wide. It marks the squares that the last move
// changed and a king in check: by colour, or else with brackets.
func chessSquare(s *chess.State, square int, view View) string {
	seat, piece := s.At(square)
	frame, background := "  ", chessShade(square, 137, 95)
	if view.Before != nil {
		if oldSeat, oldPiece := view.Before.(*chess.State).At(square); oldSeat != seat || oldPiece != piece {
			frame, background = "[]", chessShade(square, 107, 65)
		}
	}
	if piece == chess.King && seat == s.Seat() && s.InCheck() {
		frame, background = "!!", chessCheck
	}
	if view.Colour {
		// Both sides use the solid figures. U+FE0E keeps the pawn from being drawn as an emoji.
		figure := [...]string{" ", "♟\ufe0e", "♞", "♝", "♜", "♛", "♚"}[piece]
		return view.paint(" "+figure+" ", [...]int{chessWhiteInk, chessBlackInk}[seat], background)
	}
	letter := piece.String()
	if seat == chess.Black {
		letter = strings.ToLower(letter)
	}
	return frame[:1] + letter + frame[1:]
}

// chessAttacks is five columns wide: White's attackers of a square, then Black's.
func chessAttacks(s *chess.State, square int, view View) string {
	white, black := s.Attackers(chess.White, square), s.Attackers(chess.Black, square)
	background := chessShade(square, 137, 95)
	if white+black == 0 {
		return view.paint("  .  ", chessBlackInk, background)
	}
	return view.paint(fmt.Sprintf("%2d", white), chessWhiteInk, background) +
		view.paint(fmt.Sprintf(":%-2d", black), chessBlackInk, background)
}
