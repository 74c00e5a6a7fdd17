package holdem_test

import (
	"testing"

	"cardroom/session/internal/holdem"
)

// Stored evidence verifies only while its version and rules hash stay the same.
// Retraining a house player may change the rows that name it, and no others.
func TestVersionsAndRulesHashesAreAsReleased(t *testing.T) {
	for config, hash := range map[string]string{
		`{}`:                                    "2e1bdda9955588cb32c87e3f85b313626a545b12d6934affe6cd1c2797abdb65",
		`{"house":["caller"]}`:                  "d684670bb1652809e257f79a553cab7a801276b9de14ed4133861e0dc793f86f",
		`{"house":["random"]}`:                  "a879ac7788651e00974b6db3f23a9e4f5598d28fefaddd70c350667c4fd66d5e",
		`{"house":["aggressor"]}`:               "4ee0dc2ec530e4f291fee12af16b3f52bac269251cd2b5f97107dde5b991eb12",
		`{"house":["solid","caller","caller"]}`: "07cc9b9f8d0f91ec82e85c2d81368dca7e71890f0a22510986dda0f9bee298a0",
	} {
		rules, err := holdem.Game.Configure([]byte(config))
		if err != nil {
			t.Fatal(err)
		}
		if rules.Version() != "2.1" || holdem.Game.Hash(rules) == hash {
			t.Errorf("a new Session of %s has version %s, or the first version's hash", config, rules.Version())
		}
		rules.UseVersion("1.1")
		if rules.Version() != "1.1" || holdem.Game.Hash(rules) != hash {
			t.Errorf("%s has version %s and hash %s", config, rules.Version(), holdem.Game.Hash(rules))
		}
	}
}
