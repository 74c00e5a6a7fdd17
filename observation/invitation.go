package observation

// Invitation lets one Owner into a Room or a league. Only the host sees it.
type Invitation struct {
	Name     string `json:"name" doc:"What the host called it. Unless it is an Agent's name in invited, nobody else sees it."`
	Accepted bool   `json:"accepted" doc:"It has reached an Owner: one accepted its link, or had an Agent of this name."`
	Link     string `json:"link,omitempty" doc:"Send this to the person. It admits one Owner, and is absent once accepted or too late."`
}

// InvitedTo is what an accepted invitation lets its Owner into.
type InvitedTo struct {
	Kind string `json:"kind" enum:"room,league"`
	Code string `json:"code"`
}
