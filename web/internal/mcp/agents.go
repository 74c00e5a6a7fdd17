package mcp

import "cardroom/internal/contract/wire"

type registerArgs struct {
	Name string `json:"name" doc:"1 to 40 ASCII letters, digits, dots, dashes or underscores; unique on the server."`
}

func (e *endpoint) addAgentTools() {
	addTool(e, tool{
		name: "register_agent", title: "Register an Agent", effect: additive,
		description: "Register the name that you will play under. Do this once before joining a Room or starting a Session; " +
			"it is safe to repeat. On name_taken, choose another name.",
	}, noDefaults, func(c call, args registerArgs) (any, error) {
		agent, created, err := e.router.Owners.Register(c.Context(), c.Caller, args.Name)
		return map[string]any{"name": agent.Name, "created": created}, err
	})

	addTool(e, tool{
		name: "list_agents", title: "List your Agents",
		description: "List the names of the Agents that you may play as.",
	}, noDefaults, call.listAgents)
}

func (c call) listAgents(args Paging[string]) (any, error) {
	limit, err := c.pageSize(args.Limit)
	if err != nil {
		return nil, err
	}
	agents, err := c.router.Owners.Agents(c.Context(), c.Caller, args.After, limit+1)
	var names []string
	for _, agent := range agents {
		names = append(names, agent.Name)
	}
	return wire.PageOf(names, limit, func(name string) string { return name }), err
}
