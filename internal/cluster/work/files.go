package work

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// openFresh opens a file that another machine may just have made or replaced. An NFS client remembers what a name in
// a folder led to, or that it led nowhere, until it sees that the folder has changed. Opening the folder makes it look.
func openFresh(path string) (*os.File, error) {
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	folder.Close()
	return os.Open(path)
}

// readFresh reads the whole of a file, as openFresh finds it.
func readFresh(path string) ([]byte, error) {
	file, err := openFresh(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// list gives the names in a folder. One that is renamed meanwhile may be missed, or appear in both forms.
func list(path string) ([]string, error) {
	folder, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return folder.Readdirnames(0)
}

// renameOnce renames a file to a name that no other process would give it. If the server's reply is lost, an NFS client
// asks again, and is told that the file is gone. So a failure counts only if the new name is not there.
func renameOnce(from, to string) error {
	err := os.Rename(from, to)
	if err != nil && exists(to) {
		return nil
	}
	return err
}

func exists(path string) bool {
	file, err := openFresh(path)
	if err == nil {
		file.Close()
	}
	return err == nil
}

// publish makes a file that others see whole or not at all. It is not atomicfile.Write, which waits for the disk, and
// whose drafts could not be told from those of a process that is still at work.
func (r *Run) publish(path string, fill func(io.Writer) error) error {
	draft := r.path(draftsFolder, r.self+"."+rand.Text())
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return r.explain(err)
	}
	err = fill(file)
	if closeErr := file.Close(); err == nil { // on NFS, this is where a full disk shows
		err = closeErr
	}
	if err == nil {
		err = renameDraft(draft, path)
	}
	if err != nil {
		os.Remove(draft)
	}
	return r.explain(err)
}

// renameDraft is renameOnce for a name that an earlier file may have.
func renameDraft(draft, path string) error {
	err := os.Rename(draft, path)
	if isGone(err) && exists(filepath.Dir(draft)) && !exists(draft) && exists(path) {
		return nil
	}
	return err
}

// RemoveDrafts removes the files that a task, which has ended, left half written.
func (r *Run) RemoveDrafts(task string) {
	names, _ := list(r.path(draftsFolder)) // any that stay go with the run
	for _, name := range names {
		if strings.HasPrefix(name, task+".") {
			os.Remove(r.path(draftsFolder, name))
		}
	}
}

// A checked file is some content, and then a line with its checksum in hexadecimal. The checksum also covers the work,
// and a label that says what the file is, so that a file passes only in its own place.
const checksumLine = "\n%08x\n"

// errDamaged says that a checked file is not as it was written.
var errDamaged = errors.New("a file in the work folder fails its checksum")

func (f *Folder) checksum(label string, content []byte) []byte {
	seed := crc32.ChecksumIEEE([]byte(f.digest + label))
	return fmt.Appendf(nil, checksumLine, crc32.Update(seed, crc32.IEEETable, content))
}

// save publishes a checked file.
func (r *Run) save(path, label string, content []byte) error {
	return r.publish(path, func(file io.Writer) error {
		_, err := file.Write(slices.Concat(content, r.checksum(label, content)))
		return err
	})
}

// load gives the content of a checked file.
func (f *Folder) load(path, label string) ([]byte, error) {
	text, err := readFresh(path)
	if err != nil {
		return nil, err
	}
	end := len(text) - len(f.checksum(label, nil))
	if end < 0 || !bytes.Equal(text[end:], f.checksum(label, text[:end])) {
		return nil, errDamaged
	}
	return text[:end], nil
}

func (r *Run) saveJSON(path, label string, value any) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return r.save(path, label, content)
}

func (f *Folder) loadJSON(path, label string, value any) error {
	content, err := f.load(path, label)
	if err != nil {
		return err
	}
	return json.Unmarshal(content, value)
}

// isLost reports whether an error says that a checked file is damaged or missing.
func isLost(err error) bool { return errors.Is(err, errDamaged) || isGone(err) }
