package certificate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const saved = `{"format":"grundy-certificate","version":1,"proofs":[{"scope":{"inputs":[{"ints":[{"low":0}]}]},` +
	`"digits":{"radix":2},"cells":[{"low":0}],"region":{"next":[0,0],"accept":[true]},"rank":[[1]],` +
	`"losing":{"next":[0,1,0,1],"accept":[true,false]},"claims":[{"of":"losing","formula":"n % 2 < 1"}]}]}` + "\n"

func TestSavedProofKeepsItsFormatAndHolds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "even.proof")
	file := File{Proofs: []*Proof{evenHeapsLose(claim(Losing, "n % 2 < 1"))}}
	if err := file.Save(path); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(path); string(text) != saved {
		t.Errorf("saved as %s", text)
	}
	loaded, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := verify(t, takeOne, loaded.Proofs[0]); err != nil {
		t.Error(err)
	}
}

func TestReadRefusesOtherFiles(t *testing.T) {
	for text, want := range map[string]string{
		saved[:len(saved)/2]:                                         "not a whole certificate",
		`{"format":"other","version":1,"proofs":[{}]}`:               "not a whole certificate",
		`{"format":"grundy-certificate","version":1,"proofs":[]}`:    "not a whole certificate",
		`{"format":"grundy-certificate","version":3,"proofs":"new"}`: "use a newer Grundy",
	} {
		if _, err := Read("file", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}
