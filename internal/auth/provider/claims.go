package provider

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

const (
	googleIssuer = "https://accounts.google.com"
	googleMail   = "gmail.com"

	// anyTenant stands for the tenant in the issuer of Entra's common and organizations addresses.
	anyTenant = "{tenantid}"
	// personalTenant is where Entra keeps personal Microsoft accounts.
	personalTenant = "9188040d-6c67-4c5b-b112-36a304b66dad"
)

// claims are those of an ID token or of a userinfo endpoint. Providers disagree
// on their types, so a claim that cannot be read is treated as absent.
type claims map[string]any

func readClaims(read func(any) error) (c claims) {
	if read(&c) != nil {
		return nil
	}
	return c
}

func (c claims) text(name string) string {
	s, _ := c[name].(string)
	return s
}

func (c claims) isTrue(name string) bool {
	is, _ := strconv.ParseBool(fmt.Sprint(c[name]))
	return is
}

func (c claims) groups() (names []string) {
	groups, _ := c["groups"].([]any)
	for _, group := range append(groups, c["groups"]) {
		if name, ok := group.(string); ok {
			names = append(names, name)
		}
	}
	return names
}

// addClaims adds what a provider with that issuer vouches for.
func (p *person) addClaims(issuer string, c claims) {
	p.Name = cmp.Or(p.Name, c.text("name"), c.text("preferred_username"))
	switch {
	case issuer == googleIssuer:
		p.addGoogleClaims(c)
	case strings.Contains(issuer, anyTenant):
		p.addAnyTenantClaims(c)
	default:
		p.groups = append(p.groups, c.groups()...)
		// Entra never sends email_verified, and sends xms_edov instead.
		p.addEmail(c.text("email"), c.isTrue("email_verified") || c.isTrue("xms_edov"))
	}
}

// addGoogleClaims takes the domain from hd, because a personal account can have any
// address, and keeps it after its holder has left the organisation.
func (p *person) addGoogleClaims(c claims) {
	email := c.text("email")
	if !c.isTrue("email_verified") {
		p.addEmail(email, false)
		return
	}
	p.emails = append(p.emails, email)
	switch {
	case c.text("hd") != "":
		p.domains = append(p.domains, c.text("hd"))
	case sameName(domainOf(email), googleMail):
		p.domains = append(p.domains, googleMail)
	}
}

// addAnyTenantClaims believes only what Microsoft has checked, because anybody can run
// a tenant, name its groups and invite guests to it.
func (p *person) addAnyTenantClaims(c claims) {
	tenant := c.text("tid")
	isGuest := c.text("idp") != "" && !strings.Contains(c.text("idp"), tenant)
	if c.isTrue("xms_edov") && (tenant == personalTenant || isGuest) {
		p.emails = append(p.emails, c.text("email"))
		return
	}
	p.addEmail(c.text("email"), c.isTrue("xms_edov"))
}
