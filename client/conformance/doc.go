// Package conformance has only tests. They run the Python, JavaScript and Go clients
// against a real server, and hold them to one behaviour. The Go client is left out
// where it has no such feature: finding the local server, text, and a limit on repairs.
// The tests that run pip and npm need the build tag "install".
package conformance
