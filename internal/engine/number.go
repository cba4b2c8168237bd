package engine

import (
	"errors"
	"fmt"
	"strconv"
)

// WholeNumber reads the value of an option.
func WholeNumber(text string, lowest, highest int) (int, error) {
	value, err := strconv.Atoi(text)
	if err != nil || value < lowest || value > highest {
		return 0, fmt.Errorf("%.40q is not a whole number from %d to %d", text, lowest, highest)
	}
	return value, nil
}

// Count reads a whole number of a protocol's line. One that is too large reads as the largest.
func Count(text string) (value int64, ok bool) {
	value, err := strconv.ParseInt(text, 10, 64)
	return value, err == nil || errors.Is(err, strconv.ErrRange)
}
