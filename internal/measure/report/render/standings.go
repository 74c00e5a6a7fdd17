package render

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"cardroom/internal/poker/estimate"
	"cardroom/internal/text"
)

// RatingsCSV writes a line for each entrant of a league.
func RatingsCSV(w io.Writer, s *estimate.Standings) error {
	lines := [][]string{
		{"place", "name", "version", "bb_per_100", "low", "high", "hands_played", "forfeits", "legal_action_rate", "level_with", "unrated"},
	}
	for _, r := range s.Ratings {
		var place, version string
		if r.Place != nil {
			place = strconv.Itoa(*r.Place)
		}
		if r.Version > 0 {
			version = strconv.Itoa(r.Version)
		}
		lines = append(lines, []string{
			place, text.Cell(r.Name), version, figureText(&r.BBPer100), figureText(r.Low), figureText(r.High), strconv.FormatInt(r.Played, 10),
			strconv.FormatInt(r.Forfeits, 10), figureText(r.LegalRate), text.Cell(strings.Join(r.LevelWith, " ")), text.Cell(r.Unrated),
		})
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// PairsCSV writes a line for each pair of a league that has played.
func PairsCSV(w io.Writer, s *estimate.Standings) error {
	lines := [][]string{{"a", "b", "bb_per_100", "low", "high", "hands", "verdict", "departure"}}
	for _, p := range s.Pairs {
		lines = append(lines, []string{
			text.Cell(p.A), text.Cell(p.B), figureText(&p.BBPer100), figureText(p.Low), figureText(p.High), strconv.FormatInt(p.Hands, 10),
			text.Cell(string(p.Verdict)), figureText(p.Departure),
		})
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// figureText leaves the cell empty for a figure that is not known.
func figureText(x *float64) string {
	if x == nil {
		return ""
	}
	return strconv.FormatFloat(*x, 'f', 6, 64)
}
