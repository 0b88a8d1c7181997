package work

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
)

// Format is the version of the folder's layout.
const Format = 1

// The names at the top of the folder.
const (
	ownFolder     = "grundy-work"
	manifestFile  = "work.json"
	piecesPrefix  = "pieces-"
	resultsFolder = "results"
	runPrefix     = "run-"
	newRunPrefix  = "new-run-"
)

// Identity says which work a folder holds.
type Identity struct {
	// Title is for messages, such as "the layers of connect_four.py". It may change.
	Title string `json:"title"`
	// Facts are all that the steps' results depend on.
	Facts []Fact `json:"facts"`
}

// Fact is one thing that tells one work from another.
type Fact struct {
	Name  string `json:"name"` // it completes the words "which differs in its", as "rules" does
	Value string `json:"value"`
}

// manifest is the content of manifestFile.
type manifest struct {
	Format int `json:"format"`
	Identity
}

// Folder is a work folder whose identity is known.
type Folder struct {
	typed    string // the user's name for it
	root     string // the absolute path of ownFolder
	manifest manifest
	// digest is that of the facts. It is in the name of the pieces' folder, and in every checksum, so that a file of
	// other work never passes for one of this, even if the manifest is lost.
	digest string
}

// Open gives the folder of some work, which it makes if need be. It refuses one that holds other work.
func Open(path string, identity Identity) (*Folder, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, explain(path, err)
	}
	f := &Folder{typed: path, root: filepath.Join(absolute, ownFolder)}
	f.use(manifest{Format: Format, Identity: identity})
	if err := os.MkdirAll(f.root, 0o777); err != nil {
		return nil, f.explain(err)
	}
	if _, err := f.adoptManifest(); err != nil {
		return nil, err
	}
	return f, nil
}

// Name gives the folder's path as the user typed it.
func (f *Folder) Name() string { return f.typed }

func (f *Folder) path(names ...string) string { return filepath.Join(f.root, filepath.Join(names...)) }

func (f *Folder) use(m manifest) {
	f.manifest = m
	facts, _ := json.Marshal(m.Facts) // they are strings
	f.digest = Digest(facts)
}

// adoptManifest reads the stored manifest, if there is one, and makes sure that it is of the same work.
func (f *Folder) adoptManifest() (found bool, err error) {
	stored, err := f.readManifest()
	if errors.Is(err, fs.ErrNotExist) {
		return false, f.refuseStrangeFiles()
	}
	if err != nil {
		return false, f.explain(err)
	}
	if !slices.Equal(stored.Facts, f.manifest.Facts) {
		return false, f.otherWork(stored)
	}
	return true, nil
}

func (f *Folder) readManifest() (manifest, error) {
	text, err := readFresh(f.path(manifestFile))
	if err != nil {
		return manifest{}, err
	}
	var stored manifest
	err = json.Unmarshal(text, &stored)
	if stored.Format != Format && stored.Format > 0 {
		const message = "the work folder %s has format %d, and this version of Grundy has format %d"
		return manifest{}, diag.Inputf(message, f.typed, stored.Format, Format).
			Fixf("use the version that began the work, or give %v another folder", workOption)
	}
	if err != nil || stored.Format != Format {
		return manifest{}, diag.Inputf("%s is damaged", filepath.Join(f.typed, ownFolder, manifestFile)).
			Fixf("delete that one file, and run the same command again")
	}
	return stored, nil
}

// otherWork says how the stored work differs from the wanted one.
func (f *Folder) otherWork(stored manifest) error {
	differing := "kind"
	for _, fact := range f.manifest.Facts {
		if !slices.Contains(stored.Facts, fact) {
			differing = fact.Name
			break
		}
	}
	const message = "the work folder %s holds other work, %s, which differs in its %s"
	return diag.Inputf(message, f.typed, stored.Title, differing).
		Fixf("give %v another folder; or delete %s to start afresh", workOption, filepath.Join(f.typed, ownFolder))
}

// Digest gives a short stand-in for a long text, such as that of the rules, as the value of a Fact.
func Digest(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:digestBytes])
}

// digestBytes is how much of a SHA-256 a digest keeps.
const digestBytes = 16
