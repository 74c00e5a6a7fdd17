package position

import (
	"strings"
	"testing"
)

func TestPositionsGoRoundFromTheButton(t *testing.T) {
	for want, dealtIn := range map[string][]int{
		"big_blind button":                                                    {1, 4},
		"big_blind button small_blind":                                        {0, 4, 8},
		"cutoff button small_blind big_blind":                                 {2, 4, 5, 7},
		"cutoff button small_blind big_blind early middle":                    {3, 4, 5, 6, 7, 8},
		"early middle middle cutoff button small_blind big_blind early early": {0, 1, 2, 3, 4, 5, 6, 7, 8},
	} {
		var got []string
		for _, seat := range dealtIn {
			got = append(got, Of(dealtIn, 4, seat).String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("with the button at 4, the seats %v are %q", dealtIn, got)
		}
	}
}
