package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"slices"
	"testing"
)

func TestAFolderComesOnceBeforeItsFiles(t *testing.T) {
	files := []file{{installed: "usr/bin/a"}, {installed: "usr/b", data: []byte("text")}}
	unpacked, err := gzip.NewReader(bytes.NewReader(tarred(files, func(f file) string { return f.installed })))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	archive := tar.NewReader(unpacked)
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		names = append(names, header.Name)
	}
	if want := []string{"usr/", "usr/bin/", "usr/bin/a", "usr/b"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestAMemberOfADebianPackageHasAnEvenLength(t *testing.T) {
	const headerLength = 60
	for data, want := range map[string]string{"odd": "odd\n", "even": "even"} {
		if got := appendMember(nil, "name", []byte(data))[headerLength:]; string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHelpStaysTextInTheManualPage(t *testing.T) {
	if got, want := roff(".py --a\\n\n"), `\&.py \-\-a\en`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
