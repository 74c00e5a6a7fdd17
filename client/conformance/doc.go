// Package conformance has only tests. They run the Python and JavaScript clients,
// and their examples, against a real server, and hold both to one behaviour.
package conformance
