package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"time"
)

var built = time.Now().Truncate(time.Second)

// tarred gives a .tar.gz of some files, each at the path that pathOf gives. A folder comes before what it holds.
func tarred(files []file, pathOf func(file) string) []byte {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	hasFolder := map[string]bool{}
	for _, f := range files {
		path := pathOf(f)
		for _, folder := range foldersOf(path) {
			if !hasFolder[folder] {
				hasFolder[folder] = true
				header := &tar.Header{Typeflag: tar.TypeDir, Name: folder, Mode: runnable, ModTime: built}
				check(archive.WriteHeader(header))
			}
		}
		check(archive.WriteHeader(&tar.Header{Name: path, Mode: f.mode, Size: int64(len(f.data)), ModTime: built}))
		must(archive.Write(f.data))
	}
	check(archive.Close())
	check(compressed.Close())
	return out.Bytes()
}

// foldersOf gives those that a path lies in, from the outermost, each with its slash.
func foldersOf(path string) (folders []string) {
	for i, character := range path {
		if character == '/' {
			folders = append(folders, path[:i+1])
		}
	}
	return folders
}

func zipped(folder string, files []file) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: built}
		header.SetMode(fs.FileMode(f.mode))
		entry := must(archive.CreateHeader(header))
		must(entry.Write(f.data))
	}
	check(archive.Close())
	return out.Bytes()
}

const debianControl = `Package: grundy
Version: %s
Architecture: %s
Maintainer: The Grundy authors
Section: math
Priority: optional
Description: solver for two-player games
 Says who wins a game whose rules are a few lines of Python, finds and proves
 its formula, and plays it perfectly.
`

// debian writes a package, which is an ar archive of three members.
func debian(version, processor string, files []file) []byte {
	control := file{installed: "control", data: fmt.Appendf(nil, debianControl, version, processor), mode: readable}
	installedPath := func(f file) string { return "./" + f.installed }
	out := []byte("!<arch>\n")
	out = appendMember(out, "debian-binary", []byte("2.0\n"))
	out = appendMember(out, "control.tar.gz", tarred([]file{control}, installedPath))
	return appendMember(out, "data.tar.gz", tarred(files, installedPath))
}

// appendMember adds one to an ar archive. Its header has the name, time, owner, group, mode and size, each in a
// fixed width. The next member must start at an even offset.
func appendMember(archive []byte, name string, data []byte) []byte {
	const root, plainFile = 0, "100644"
	archive = fmt.Appendf(archive, "%-16s%-12d%-6d%-6d%-8s%-10d`\n", name, built.Unix(), root, root, plainFile, len(data))
	archive = append(archive, data...)
	if len(data)%2 == 1 {
		archive = append(archive, '\n')
	}
	return archive
}
