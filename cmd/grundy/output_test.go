//go:build linux

package main

import (
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"
)

// writers are the commands that write a file, which is out.svg.
var writers = []string{
	"graph nim 1 2 -o out.svg",
	"build nim 1 2 -o out.svg",
	"table subtraction 0..9 --plot out.svg",
	"period 0.77 --checkpoint out.svg",
	"check subtraction 0..9 --losing n%7<2 --certificate out.svg",
}

// The output is a chain of two links to a file that is not there yet. Beside it is a file of the user's, with a name
// that a writer might pick for its temporary file.
func TestOutputKeepsALinkAndAPartialFile(t *testing.T) {
	for _, args := range writers {
		r := newTrial(t, "", args)
		must(t, os.Mkdir(r.path("folder"), 0o700))
		must(t, os.Symlink("folder/link", r.path("out.svg")))
		must(t, os.Symlink("real", r.path("folder/link")))
		must(t, os.WriteFile(r.path("out.svg.partial"), []byte("mine"), 0o600))
		r.expect(t, exitOK, "")
		if written, _ := os.ReadFile(r.path("folder/real")); len(written) == 0 {
			t.Errorf("%s did not write through the links", args)
		}
		if kept, _ := os.ReadFile(r.path("out.svg.partial")); string(kept) != "mine" {
			t.Errorf("%s changed the user's file", args)
		}
	}
}

func TestOutputKeepsTheMode(t *testing.T) {
	for _, mode := range []fs.FileMode{0o600, 0o777} {
		r := newTrial(t, "", writers[0])
		must(t, os.WriteFile(r.path("out.svg"), nil, mode))
		must(t, os.Chmod(r.path("out.svg"), mode))
		r.expect(t, exitOK, "")
		info, err := os.Stat(r.path("out.svg"))
		must(t, err)
		if info.Mode() != mode || info.Size() == 0 {
			t.Errorf("got %d bytes with the mode %v, want %v", info.Size(), info.Mode(), mode)
		}
	}
}

func TestOutputGoesThroughAFIFO(t *testing.T) {
	r := newTrial(t, "", writers[0])
	must(t, syscall.Mkfifo(r.path("out.svg"), 0o600))
	// Without O_NONBLOCK, this would wait for a writer.
	reader, err := os.OpenFile(r.path("out.svg"), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	defer reader.Close()
	r.expect(t, exitOK, "")
	if _, err := reader.Read(make([]byte, 1)); err != nil {
		t.Errorf("nothing came through: %v", err)
	}
}

func TestOutputToStandardOutputKeepsItsPlaceInAFile(t *testing.T) {
	r := newTrial(t, "", "graph nim 1 2 -o out.dot")
	must(t, os.Symlink("/dev/fd/1", r.path("out.dot")))
	log, err := os.Create(r.path("log"))
	must(t, err)
	defer log.Close()
	log.WriteString("before\n")
	r.Stdout = log
	r.expect(t, exitOK, "")
	log.WriteString("after\n")
	text, _ := os.ReadFile(r.path("log"))
	if !strings.HasPrefix(string(text), "before\ndigraph") || !strings.HasSuffix(string(text), "}\nafter\n") {
		t.Errorf("got %q", text)
	}
}
