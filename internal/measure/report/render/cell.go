package render

import (
	"fmt"
	"math"
	"strconv"

	"cardroom/internal/measure/report"
)

const (
	unknown = "unknown" // the viewer cannot know
	none    = "-"       // there is nothing to know
)

// cell is one figure: as a person reads it, and as a spreadsheet does.
type cell struct {
	Text, Aside string // the aside is a rate's numerator and denominator
	Tone        string // good, bad, warn or muted

	numeric                       bool
	value, numerator, denominator string
}

func words(text string) cell { return cell{Text: text} }

func number(n int64) cell {
	text := strconv.FormatInt(n, 10)
	return cell{Text: text, numeric: true, value: text}
}

func blank(text string) cell { return cell{Text: text, Tone: "muted", numeric: text == none} }

func count(n *int64) cell {
	if n == nil {
		return blank(unknown)
	}
	return number(*n)
}

func net(n *int64) cell {
	c := count(n)
	if n != nil && *n > 0 {
		c.Text = "+" + c.Text
	}
	return c
}

func decimal(format string, x *float64) cell {
	return figureAs(func(x float64) string { return fmt.Sprintf(format, x) }, x)
}

// figureAs is a figure that a person reads as write gives it, and a spreadsheet exactly.
func figureAs(write func(float64) string, x *float64) cell {
	if x == nil {
		return blank(none)
	}
	return cell{Text: write(*x), numeric: true, value: exact(*x)}
}

func exact(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func rate(r report.Ratio) cell {
	if r.Numerator == nil || r.Denominator == nil {
		return blank(unknown)
	}
	c := blank(none)
	if r.Rate != nil {
		c = cell{Text: percent(*r.Rate), numeric: true, value: exact(*r.Rate)}
	}
	c.numerator = number(*r.Numerator).Text
	c.denominator = number(*r.Denominator).Text
	c.Aside = c.numerator + "/" + c.denominator
	return c
}

// percent keeps 0% for none and 100% for all, so that rounding never hides a mistake.
func percent(share float64) string {
	if share == 0 || share == 1 {
		return fmt.Sprintf("%.0f%%", 100*share)
	}
	return fmt.Sprintf("%.1f%%", math.Min(math.Max(100*share, 0.1), 99.9))
}

// known returns c, or a cell that says "unknown" if the count behind c is nil.
func known(n *int64, c cell) cell {
	if n == nil {
		return blank(unknown)
	}
	return c
}
