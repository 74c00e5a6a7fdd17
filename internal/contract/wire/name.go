package wire

import "cardroom/internal/contract/problem"

const maxAgentName = 40

// CheckName says what, if anything, keeps a name from being an Agent's.
func CheckName(name string) error {
	const rule = "an Agent's name is 1 to 40 ASCII letters, digits, dots, dashes or underscores"
	for _, r := range name {
		alphanumeric := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
		if !alphanumeric && r != '.' && r != '-' && r != '_' {
			return problem.Invalid("name contains %q; %s", r, rule)
		}
	}
	switch {
	case name == "":
		return problem.Invalid("name is missing or empty; %s", rule)
	case len(name) > maxAgentName:
		return problem.Invalid("name has %d characters; %s", len(name), rule)
	case name == "." || name == "..":
		return problem.Invalid("name %q cannot stand in a URL; add a letter or digit", name)
	}
	return nil
}
