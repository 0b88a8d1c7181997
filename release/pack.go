package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"strings"
	"time"
)

var built = time.Now().Truncate(time.Second)

func tarred(files []file, path func(file) string) []byte {
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	archive, made := tar.NewWriter(packed), map[string]bool{}
	for _, f := range files {
		for i, name := 0, path(f); i < len(name); i++ {
			if folder := name[:i+1]; name[i] == '/' && !made[folder] {
				made[folder] = true
				must(0, archive.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: folder, Mode: 0o755, ModTime: built}))
			}
		}
		must(0, archive.WriteHeader(&tar.Header{Name: path(f), Mode: f.mode, Size: int64(len(f.data)), ModTime: built}))
		must(archive.Write(f.data))
	}
	must(0, archive.Close())
	must(0, packed.Close())
	return out.Bytes()
}

func zipped(folder string, files []file) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: built}
		header.SetMode(fs.FileMode(f.mode))
		must(must(archive.CreateHeader(header)).Write(f.data))
	}
	must(0, archive.Close())
	return out.Bytes()
}

// debian writes a package, which is an ar archive of three members.
func debian(version, processor string, files []file) []byte {
	control := strings.Join([]string{
		"Package: grundy", "Version: " + version, "Architecture: " + processor, "Maintainer: The Grundy authors", "Section: math", "Priority: optional",
		"Description: solver for two-player games", " Says who wins a game whose rules are a few lines of Python, finds and proves", " its formula, and plays it perfectly.", "",
	}, "\n")
	installed, out := func(f file) string { return "./" + f.installed }, []byte("!<arch>\n")
	for _, member := range []file{
		{name: "debian-binary", data: []byte("2.0\n")},
		{name: "control.tar.gz", data: tarred([]file{{installed: "control", data: []byte(control), mode: 0o644}}, installed)},
		{name: "data.tar.gz", data: tarred(files, installed)},
	} {
		out = fmt.Appendf(out, "%-16s%-12d%-6d%-6d%-8s%-10d`\n%s%s", member.name, built.Unix(), 0, 0, "100644", len(member.data), member.data, "\n"[:len(member.data)%2])
	}
	return out
}
