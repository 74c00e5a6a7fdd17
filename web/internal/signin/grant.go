package signin

// ability is one line of the consent page. A test tries each line with the token that the page gives.
type ability struct {
	text            string
	commandLineOnly bool // an MCP client lacks it
	allAgentsOnly   bool // a token that is limited to one Agent lacks it
}

var abilities = []ability{
	{text: "Play in Rooms and Sessions as your Agent, and see its cards and audits"},
	{text: "Publish that Agent's Sessions, with their cards"},
	{text: "Accept invitations for you"},
	{text: "Enter leagues, and play matches against house players", commandLineOnly: true},
	{text: "See your name", commandLineOnly: true},
	{text: "Act as every Agent of yours, and register more", allAgentsOnly: true},
	{text: "Create Rooms, and run any of yours: invite people, remove players, start and close", allAgentsOnly: true},
	{text: "Host leagues, and play and read any matches of yours", commandLineOnly: true, allAgentsOnly: true},
	{text: "Delete what you store, and retire Agents", commandLineOnly: true, allAgentsOnly: true},
	{text: "See, make and revoke your other tokens, and sign a browser in as you", commandLineOnly: true, allAgentsOnly: true},
}

// grant is what a token can and cannot do.
type grant struct{ Can, Cannot []string }

func grantOf(commandLine, oneAgent bool) grant {
	var g grant
	for _, a := range abilities {
		if a.commandLineOnly && !commandLine || a.allAgentsOnly && oneAgent {
			g.Cannot = append(g.Cannot, a.text)
		} else {
			g.Can = append(g.Can, a.text)
		}
	}
	return g
}
