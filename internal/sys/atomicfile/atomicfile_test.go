package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func TestWritersOfOneFileDoNotBreakEachOther(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "file")
	var writers sync.WaitGroup
	for _, text := range []string{"one", "two", "six", "ten"} {
		writers.Go(func() {
			for range 100 {
				err := Write(path, func(w io.Writer) error {
					_, err := io.WriteString(w, text)
					return err
				})
				if err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	writers.Wait()
	text, _ := os.ReadFile(path)
	files, _ := os.ReadDir(folder)
	if len(text) != len("one") || len(files) != 1 {
		t.Errorf("got %q, among %v", text, files)
	}
}

func TestAFailureLeavesTheEarlierFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "file")
	if err := os.WriteFile(path, []byte("earlier"), 0o600); err != nil {
		t.Fatal(err)
	}
	failure := errors.New("failure")
	err := Write(path, func(w io.Writer) error {
		w.Write(make([]byte, 1<<20))
		return failure
	})
	text, _ := os.ReadFile(path)
	files, _ := os.ReadDir(folder)
	if err != failure || string(text) != "earlier" || len(files) != 1 {
		t.Errorf("got %v and %q, among %v", err, text, files)
	}
}
