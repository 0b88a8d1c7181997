// Command release builds the archives, the Debian packages, the wheels and their checksums.
// Run it from the root of the repository:
//
//	go run ./release [-o dist] [-version 1.0.0]
//
// main.go builds a binary for each system, companions.go makes the files that go with it, and pack.go packs them.
// wheel.go has the Python package's own backend pack a wheel.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const usualTargets = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64"

// The modes of files.
const (
	readable = 0o644
	runnable = 0o755 // or a folder that can be entered
)

// file is one of a package's, with its place in an archive and on Debian.
type file struct {
	name, installed string
	data            []byte
	mode            int64
}

// check ends the program at an error, since half a release is of no use.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// release is the packages of one version, as they are written.
type release struct {
	folder, version string
	companions      []file
	checksums       []byte // of what has been saved
}

func main() {
	log.SetFlags(0)
	r := &release{}
	flag.StringVar(&r.folder, "o", "dist", "the `folder` to write")
	flag.StringVar(&r.version, "version", "", "the version (default: from git)")
	targets := flag.String("targets", usualTargets, "the systems to build for")
	flag.Parse()
	if r.version == "" {
		r.version = ownVersion()
	}
	check(os.MkdirAll(r.folder, runnable))
	r.companions = companions(r.version)
	for target := range strings.FieldsSeq(*targets) {
		system, processor, _ := strings.Cut(target, "/")
		r.pack(system, processor)
	}
	check(os.WriteFile(filepath.Join(r.folder, "SHA256SUMS"), r.checksums, readable))
}

// ownVersion is the tag at this commit, or else says which commit it is.
// It has no hyphen, which to Debian would start the package's own revision.
func ownVersion() string {
	describe := exec.Command("git", "describe", "--tags", "--match", "v*", "--always", "--dirty")
	described := strings.TrimSpace(string(must(describe.Output())))
	if version, tagged := strings.CutPrefix(described, "v"); tagged {
		return strings.ReplaceAll(version, "-", "+")
	}
	return "0.0.0+" + strings.ReplaceAll(described, "-", ".")
}

// pack saves the packages of one target.
func (r *release) pack(system, processor string) {
	name := strings.Join([]string{"grundy", r.version, system, processor}, "_")
	binary := r.build(system, processor)
	r.save(r.wheel(system, processor, binary))
	files := append([]file{binary}, r.companions...)
	if system == "windows" {
		r.save(name+".zip", zipped(name, files))
		return
	}
	r.save(name+".tar.gz", tarred(files, func(f file) string { return name + "/" + f.name }))
	if system == "linux" {
		r.save(fmt.Sprintf("grundy_%s_%s.deb", r.version, processor), debian(r.version, processor, files))
	}
}

func (r *release) save(name string, data []byte) {
	check(os.WriteFile(filepath.Join(r.folder, name), data, readable))
	r.checksums = fmt.Appendf(r.checksums, "%x  %s\n", sha256.Sum256(data), name)
	fmt.Println(name)
}

// build compiles the binary of one target.
func (r *release) build(system, processor string) file {
	path := filepath.Join(r.folder, "grundy.partial")
	defer os.Remove(path)
	linkerFlags := "-s -w -X github.com/grundy-dev/grundy/internal/front/cli.Version=" + r.version
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags", linkerFlags, "-o", path, "./cmd/grundy")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	cmd.Stderr = os.Stderr
	check(cmd.Run())
	name := "grundy"
	if system == "windows" {
		name += ".exe"
	}
	return file{name, "usr/bin/grundy", must(os.ReadFile(path)), runnable}
}
