package reference

import (
	"bytes"
	"text/template"
)

var guideTemplate = template.Must(template.ParseFS(files, "templates/llms.txt"))

// guide writes /llms.txt, in the layout that llmstxt.org proposes.
func (c *catalogue) guide(origin string) ([]byte, error) {
	var text bytes.Buffer
	err := guideTemplate.Execute(&text, object{
		"Origin": origin, "Overview": overview, "Sections": c.Sections, "Remedies": remedies, "Flows": flows,
	})
	return text.Bytes(), err
}
