package chart

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
)

// linearTicks marks multiples of 1, 2 or 5 times a power of ten.
type linearTicks struct{}

func (linearTicks) Ticks(low, high float64) (ticks []plot.Tick) {
	const most = 7
	step := math.Pow(10, math.Floor(math.Log10((high-low)/most)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > most {
			step *= factor
		}
	}
	for i := range most + 1 {
		if value := (math.Ceil(low/step) + float64(i)) * step; value <= high+step/1e6 {
			ticks = append(ticks, plot.Tick{Value: min(value, high), Label: tickLabel(value)})
		}
	}
	return ticks
}

// logTicks marks the powers of ten, and over a short range the 2s and 5s between.
type logTicks struct{}

func (logTicks) Ticks(low, high float64) (ticks []plot.Tick) {
	if high/low < 10 {
		return linearTicks{}.Ticks(low, high)
	}
	factors := []float64{1}
	if high/low < 1000 {
		factors = []float64{1, 2, 5}
	}
	for power := math.Floor(math.Log10(low)); power <= math.Log10(high); power++ {
		for _, factor := range factors {
			if value := factor * math.Pow(10, power); value >= low && value <= high {
				ticks = append(ticks, plot.Tick{Value: value, Label: tickLabel(value)})
			}
		}
	}
	return ticks
}

func tickLabel(value float64) string {
	suffix := ""
	switch size := math.Abs(value); {
	case size == 0:
		return "0"
	case size >= 1e6:
		value, suffix = value/1e6, "M"
	case size >= 1e4:
		value, suffix = value/1e3, "k"
	}
	return strconv.FormatFloat(value, 'g', 7, 64) + suffix
}
