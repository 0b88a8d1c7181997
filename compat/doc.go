// Package compat holds only tests. They show that what was written by, or against, an earlier release still works.
//
// They see Grundy as its users do: through the root package, and through a binary that is built once from cmd/grundy.
// Set GRUNDY_BINARY to the absolute path of another binary to test that instead. They pin no text for people, no count
// that depends on timing, and no choice of formula. So when one fails, mend the product and leave the test as it is.
//
//	main_test.go     builds the binary and runs it
//	match_test.go    compares JSON, allowing added fields
//	scripts_test.go  runs testdata/scripts: JSON fields, flags, exit codes, rule files and stored files
//	flags_test.go    lists every flag of every command
//	tables_test.go   reads each strategy table whole
//	library_test.go  uses the Go library, whose signatures and fields api_test.go pins
//	server_test.go   asks every route of the server
//	link_test.go     opens the workbench's links in a browser
//
// testdata/release1 holds the files of release 1, and its README says how each was made.
package compat
