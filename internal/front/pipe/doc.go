// Package pipe serves package api over a pair of streams, to the Python package that has started the process.
// The two ship together, so this protocol may change with any release.
//
// Each request is a line of JSON: its number, an operation, which open game it is about, and the request of package
// api. Each line that comes back has that number, a kind and some JSON, with a tab between them:
//
//	{"id": 1, "op": "open", "game": "a", "request": {"game": "nim"}}
//	1	reply	{"response": {"name": "nim", ...}}
//	{"id": 2, "op": "solve", "game": "a", "request": {"position": ["3", "4", "5"]}}
//	2	progress	{"count": 1200, ...}
//	2	reply	{"response": {"outcome": "win", ...}, "text": "From (3, 4, 5), ..."}
//
// A request ends with a line of the kind reply or error. Before that there may be lines of progress, rows, print, note
// and doubt. Progress comes several times a second, which also wakes a reader that only then can see an interrupt.
//
// The client asks one thing at a time, so any new request cancels the one in hand, and the operation stop does nothing
// else. What has been solved stays. The end of the input ends the server, which is why it cannot outlive its client.
//
// # The files
//
//	server.go      Serve: reads requests, and cancels them
//	output.go      the lines that go back
//	operations.go  the list of operations, and those on one position
//	tables.go      a table's rows, text and plot
//	studies.go     formulas, checks, proofs, periods and quotients
package pipe
