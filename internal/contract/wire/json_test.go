package wire

import (
	"encoding/json"
	"testing"

	"cardroom/internal/contract/problem"
)

type blinds struct {
	BigBlind int64 `json:"big_blind"`
}

type settings struct {
	blinds
	Name   string   `json:"name,omitempty"`
	House  []string `json:"house"`
	Inner  blinds   `json:"inner"`
	Secret string   `json:"-"`
}

func TestDecodeNamesTheFieldAndWhatItTakes(t *testing.T) {
	for body, want := range map[string]string{
		`{"bigBlind": 5}`:      `unknown field "bigBlind"; the fields are big_blind, name, house, inner`,
		`{"inner": {"x": 5}}`:  `unknown field "x"`,
		`{"big_blind": "5"}`:   `big_blind must be a whole number, not a string`,
		`{"big_blind": 2.5}`:   `big_blind must be a whole number in range, not 2.5`,
		`{"big_blind": 1e30}`:  `big_blind must be a whole number in range, not 1e30`,
		`{"name": 5}`:          `name must be a string, not a number`,
		`{"name": ["a"]}`:      `name must be a string, not a list`,
		`{"house": "solid"}`:   `house must be a list, not a string`,
		`{"name": "a\u0000"}`:  `name holds a NUL character`,
		"{\"name\": \"\xff\"}": `name is not valid UTF-8`,
		`[]`:                   `the body must be a JSON object`,
	} {
		err := Decode([]byte(body), 8, &settings{})
		if err == nil || problem.From(err).Detail != want {
			t.Errorf("%s: got %v, want %s", body, err, want)
		}
	}
}

func TestDecodeTakesWhatEditorsAndOtherLanguagesWrite(t *testing.T) {
	got := settings{Name: "kept"}
	if err := Decode([]byte("\ufeff{\"big_blind\": 3e2}\r\n"), 8, &got); err != nil || got.BigBlind != 300 || got.Name != "kept" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestDecodeTakesAnEmptyValueAsNone(t *testing.T) {
	got := struct {
		settings
		Seed *string `json:"seed"`
	}{settings: settings{Name: "kept", blinds: blinds{BigBlind: 100}}}
	err := Decode([]byte(`{"name": "", "big_blind": "", "seed": ""}`), 8, &got)
	if err != nil || got.Name != "kept" || got.BigBlind != 100 || got.Seed != nil {
		t.Errorf("got %+v, %v", got, err)
	}
	if Decode([]byte(`{"sede": ""}`), 8, &got) == nil {
		t.Error("a misspelt member was taken because it was empty")
	}
}

func TestCountBlamesQuotesOnlyWhereThereAreSome(t *testing.T) {
	for value, want := range map[string]string{
		`"5"`:  `to must be a whole number, with no quotes`,
		`true`: `to is true; it must be a whole number from 0 to 9007199254740991`,
		`[5]`:  `to must be a whole number, not a list or an object`,
		`null`: `to is missing; it must be a whole number`,
	} {
		if _, err := Count("to", json.RawMessage(value)); err == nil || problem.From(err).Detail != want {
			t.Errorf("%s: got %v, want %s", value, err, want)
		}
	}
}
