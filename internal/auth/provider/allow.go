package provider

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The kinds of rule in an allow-list. The first four are written as a prefix, as in github:ada.
const (
	bySubject  = "sub"
	byGroup    = "group"
	byLogin    = "github"
	byGitHubID = "github-id"
	byEmail    = "email"
	byDomain   = "domain"
	anyone     = "anyone"
)

type rule struct{ by, value string }

// allowList admits whoever matches any rule.
type allowList []rule

func parseAllowList(entries []string) (allowList, error) {
	var list allowList
	for _, entry := range entries {
		entry = strings.TrimSpace(entry)
		if entry == "" {
			continue
		}
		r := parseRule(entry)
		if r.value == "" {
			return nil, fmt.Errorf("cannot tell whom %q allows to sign in; write NAME@DOMAIN, @DOMAIN, "+
				"sub:SUBJECT, group:NAME, github:LOGIN, github-id:NUMBER or anyone", entry)
		}
		list = append(list, r)
	}
	if list.uses(anyone) && len(list) > 1 {
		return nil, errors.New("--allow has anyone beside other entries, which would then limit nothing; give one or the other")
	}
	return list, nil
}

func parseRule(entry string) rule {
	if strings.EqualFold(entry, anyone) {
		return rule{by: anyone, value: anyone}
	}
	if by, value, ok := strings.Cut(entry, ":"); ok {
		by = strings.ToLower(by)
		if !slices.Contains([]string{bySubject, byGroup, byLogin, byGitHubID}, by) {
			return rule{}
		}
		return rule{by, strings.TrimSpace(value)}
	}
	name, domain, _ := strings.Cut(entry, "@")
	switch {
	case domain == "" || strings.ContainsAny(domain, "@* "):
		return rule{}
	case name == "" || name == "*":
		return rule{byDomain, domain}
	}
	return rule{byEmail, entry}
}

func (l allowList) uses(kinds ...string) bool {
	return slices.ContainsFunc(l, func(r rule) bool { return slices.Contains(kinds, r.by) })
}

func (l allowList) admits(p person) bool {
	return slices.ContainsFunc(l, p.matches)
}

func (p person) matches(r rule) bool {
	switch r.by {
	case anyone:
		return true
	case bySubject:
		return p.githubLogin == "" && p.Subject == r.value
	case byGitHubID:
		return p.githubLogin != "" && p.Subject == r.value
	case byLogin:
		return sameName(p.githubLogin, r.value)
	case byGroup:
		return slices.Contains(p.groups, r.value)
	case byDomain:
		return slices.ContainsFunc(p.domains, func(domain string) bool { return sameName(domain, r.value) })
	}
	return slices.ContainsFunc(p.emails, func(email string) bool { return sameName(email, r.value) })
}

// nearMiss says why an address that the list seems to admit did not count, or returns "".
func (l allowList) nearMiss(p person) string {
	for _, email := range slices.Concat(p.emails, p.unverified) {
		var believed person
		believed.addEmail(email, true)
		switch {
		case !l.admits(believed):
		case slices.Contains(p.emails, email):
			return "your address is at an allowed domain, but your account does not belong to that organisation"
		default:
			return "the provider does not say that your address is verified (Entra needs the optional claims email and xms_edov)"
		}
	}
	return ""
}

func (p *person) addEmail(email string, verified bool) {
	if !verified {
		p.unverified = append(p.unverified, email)
		return
	}
	p.emails = append(p.emails, email)
	p.domains = append(p.domains, domainOf(email))
}

func domainOf(email string) string {
	at := strings.LastIndexByte(email, '@')
	if at <= 0 {
		return ""
	}
	return email[at+1:]
}

// sameName ignores letter case. The lengths must agree too, or the Kelvin sign
// would pass for a K.
func sameName(a, b string) bool { return len(a) == len(b) && strings.EqualFold(a, b) }

// rule is the entry that would admit this person and nobody else.
func (p person) rule() string {
	if p.githubLogin != "" {
		return byGitHubID + ":" + p.Subject
	}
	return bySubject + ":" + p.Subject
}
