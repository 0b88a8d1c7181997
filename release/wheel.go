package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// wheel gives that of one target, with its name. The backend that pip calls packs it, so that the two cannot differ.
func (r *release) wheel(system, processor string, binary file) (name string, data []byte) {
	cmd := exec.Command("python3", "python/backend/grundy_backend.py", r.folder, r.version, system+"/"+processor)
	cmd.Stdin = bytes.NewReader(binary.data)
	cmd.Stderr = os.Stderr
	name = strings.TrimSpace(string(must(cmd.Output())))
	return name, must(os.ReadFile(filepath.Join(r.folder, name)))
}
