package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cardroom/internal/measure/report"
	"cardroom/internal/poker/estimate"
)

// chart is a winnings curve in a box of 100 by 100, which the page stretches to fit.
type chart struct {
	Band, Estimated, Won string // the SVG points of each shape; Won is empty when it would equal Estimated
	Levels               []level
	Hands                int64
}

// level is a line across the chart.
type level struct {
	Y, Label string
	Zero     bool
}

func chartOf(w *report.Winnings) *chart {
	if len(w.Curve) < 2 {
		return nil
	}
	curve := append([]estimate.Point{{}}, w.Curve...)
	bottom, top, step := extent(curve)
	c := &chart{Hands: curve[len(curve)-1].Hands}
	y := func(total float64) float64 { return 100 * (top - total) / (top - bottom) }
	var won, estimated, high, low []string
	for _, p := range curve {
		at := func(total float64) string {
			return fmt.Sprintf("%.2f,%.2f", 100*float64(p.Hands)/float64(c.Hands), y(total))
		}
		won = append(won, at(p.Won))
		estimated = append(estimated, at(p.Estimated))
		if p.Low != nil && p.High != nil {
			high = append(high, at(*p.High))
			low = append(low, at(*p.Low))
		}
	}
	slices.Reverse(low)
	c.Band = strings.Join(append(high, low...), " ")
	c.Estimated = strings.Join(estimated, " ")
	if w.Estimator != estimate.Raw && w.Estimator != estimate.Duplicate {
		c.Won = strings.Join(won, " ")
	}
	for i := range int(math.Round((top-bottom)/step)) + 1 {
		total := bottom + float64(i)*step
		c.Levels = append(c.Levels, level{
			Y:     fmt.Sprintf("%.2f%%", y(total)),
			Label: strconv.FormatFloat(total, 'f', 0, 64),
			Zero:  total == 0,
		})
	}
	return c
}

// extent returns round bounds that hold the curve and zero, a few whole steps apart.
func extent(curve []estimate.Point) (bottom, top, step float64) {
	for _, p := range curve {
		for _, total := range []*float64{&p.Won, &p.Estimated, p.Low, p.High} {
			if total != nil {
				bottom = min(bottom, *total)
				top = max(top, *total)
			}
		}
	}
	rough := max((top-bottom)/5, 1)
	unit := math.Pow10(int(math.Log10(rough)))
	for _, times := range []float64{10, 5, 2, 1} {
		if unit*times >= rough {
			step = unit * times
		}
	}
	bottom = math.Floor(bottom/step) * step
	return bottom, max(math.Ceil(top/step)*step, bottom+step), step
}
