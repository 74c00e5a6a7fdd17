package verdict

import (
	"fmt"
	"slices"
	"strings"

	"cardroom/internal/poker/estimate"
)

func leader(s *estimate.Standings) string {
	first := s.Ratings[0]
	switch {
	case first.Place == nil:
		return "Nobody is rated yet: " + first.Unrated + "."
	case len(first.LevelWith) > 0:
		return fmt.Sprintf("%s is first, at %s bb/100, but not surely so.", first.Name, WithMargin(first.Estimate))
	}
	return fmt.Sprintf("%s is first, at %s bb/100.", first.Name, WithMargin(first.Estimate))
}

// Remarks says what a printed table of standings does not show: the [Caveats], and why some are unrated.
func Remarks(s *estimate.Standings) []string {
	remarks := Caveats(s)
	for _, r := range s.Ratings {
		if r.Place == nil {
			remarks = append(remarks, fmt.Sprintf("%s is unrated: %s.", r.Name, r.Unrated))
		}
	}
	return remarks
}

// Caveats says where the order of the places may mislead: who cannot be told apart, and which results form a circle.
func Caveats(s *estimate.Standings) []string {
	rated := slices.DeleteFunc(slices.Clone(s.Ratings), func(r estimate.Rating) bool { return r.Place == nil })
	return slices.Concat(describeLevelPlaces(rated), describeCircles(s.Circles))
}

// describeLevelPlaces has a sentence for each entrant that cannot be told apart from some below it.
func describeLevelPlaces(rated []estimate.Rating) []string {
	var sentences []string
	for i, r := range rated {
		var below []string
		for _, other := range rated[i+1:] {
			if slices.Contains(r.LevelWith, other.Name) {
				below = append(below, other.Name)
			}
		}
		if len(below) > 4 {
			below = append(below[:3], fmt.Sprintf("%d more", len(below)-3))
		}
		if last := len(below) - 1; last > 0 {
			below = []string{strings.Join(below[:last], ", "), below[last]}
		}
		if len(below) > 0 {
			sentences = append(sentences, fmt.Sprintf("%s cannot be told apart from %s.", r.Name, strings.Join(below, " or ")))
		}
	}
	return sentences
}

func describeCircles(circles [][]string) []string {
	var sentences []string
	for _, circle := range circles {
		if len(circle) > 0 {
			beaten := strings.Join(slices.Concat(circle[1:], circle[:1]), ", which beats ")
			sentences = append(sentences, fmt.Sprintf("The results form a circle: %s beats %s.", circle[0], beaten))
		}
	}
	return sentences
}
