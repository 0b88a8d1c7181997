// Command release builds the archives, the Debian packages and their checksums. Run it from the root of the repository:
//
//	go run ./release [-o dist] [-version 1.0.0]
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

// file is one of a package's, with its place in an archive and on Debian.
type file struct {
	name, installed string
	data            []byte
	mode            int64
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// ownVersion is the tag at this commit, or else says which commit it is.
func ownVersion() string {
	described := strings.TrimSpace(string(must(exec.Command("git", "describe", "--tags", "--match", "v*", "--always", "--dirty").Output())))
	if version, tagged := strings.CutPrefix(described, "v"); tagged {
		return strings.ReplaceAll(version, "-", "+")
	}
	return "0.0.0+" + strings.ReplaceAll(described, "-", ".")
}

func main() {
	log.SetFlags(0)
	folder := flag.String("o", "dist", "the `folder` to write")
	version := flag.String("version", "", "the version (default: from git)")
	targets := flag.String("targets", "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64", "the systems to build for")
	flag.Parse()
	if *version == "" {
		*version = ownVersion()
	}
	must(0, os.MkdirAll(*folder, 0o755))
	var sums []byte
	save := func(name string, data []byte) {
		must(0, os.WriteFile(filepath.Join(*folder, name), data, 0o644))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(name)
	}
	shared := companions(*version)
	for target := range strings.FieldsSeq(*targets) {
		system, processor, _ := strings.Cut(target, "/")
		name := strings.Join([]string{"grundy", *version, system, processor}, "_")
		files := append([]file{build(*folder, *version, system, processor)}, shared...)
		if system == "windows" {
			save(name+".zip", zipped(name, files))
			continue
		}
		save(name+".tar.gz", tarred(files, func(f file) string { return name + "/" + f.name }))
		if system == "linux" {
			save(fmt.Sprintf("grundy_%s_%s.deb", *version, processor), debian(*version, processor, files))
		}
	}
	must(0, os.WriteFile(filepath.Join(*folder, "SHA256SUMS"), sums, 0o644))
}

func build(folder, version, system, processor string) file {
	path := filepath.Join(folder, "grundy.partial")
	defer os.Remove(path)
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X github.com/grundy-dev/grundy/internal/front/cli.Version="+version, "-o", path, "./cmd/grundy")
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor), os.Stderr
	must(0, cmd.Run())
	return file{"grundy" + map[string]string{"windows": ".exe"}[system], "usr/bin/grundy", must(os.ReadFile(path)), 0o755}
}
