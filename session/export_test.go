package session

// Reseal gives edited evidence fresh digests and a fresh seal, as a forger would.
func Reseal(file map[string]any) {
	s := newSeal(file["projection"].(string))
	for _, p := range append([]any{file["session"], file["environment"], file["opening"], file["ending"]}, file["items"].([]any)...) {
		if p, ok := p.(map[string]any); ok {
			delete(p, "digest")
			p["digest"] = digestOf(p)
			s.add(p["digest"].(string))
		}
	}
	file["seal"] = s.String()
}
