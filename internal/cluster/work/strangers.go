package work

import (
	"path/filepath"
	"regexp"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
)

// These names end in a digest, or in a token from rand.Text. Nobody would give one to a file of their own.
var (
	piecesName = regexp.MustCompile(`^` + piecesPrefix + `[0-9a-f]{32}$`)
	newRunName = regexp.MustCompile(`^` + newRunPrefix + `[A-Za-z2-7]{26,}$`)
)

// refuseStrangeFiles fails if a folder with no manifest holds anything that Grundy has not put there.
// A driver removes earlier runs and results, so it must not take a user's files for those.
func (f *Folder) refuseStrangeFiles() error {
	var namesBefore []string
	for {
		names, err := list(f.root)
		if err != nil {
			return f.explain(err)
		}
		stranger := f.firstStranger(names)
		if stranger == "" {
			return nil
		}
		// Another driver may have been removing a run meanwhile, so a refusal needs two listings that agree.
		slices.Sort(names)
		if slices.Equal(names, namesBefore) {
			return diag.Inputf("%s holds %s, which is not Grundy's", filepath.Join(f.typed, ownFolder), stranger).
				Fixf("move that away, or give %v another folder", workOption)
		}
		namesBefore = names
	}
}

// firstStranger gives one of the folder's names that is not Grundy's, or "".
func (f *Folder) firstStranger(names []string) string {
	hasHadDriver := slices.ContainsFunc(names, f.isLeftByDriver)
	for _, name := range names {
		isPlainName := runNumber(name) > 0 || name == resultsFolder || name == manifestFile // a user might choose it
		isOwn := piecesName.MatchString(name) || newRunName.MatchString(name) || isPlainName && hasHadDriver
		if !isOwn {
			return name
		}
	}
	return ""
}

// isLeftByDriver reports whether a name in the folder shows that a driver has had that.
func (f *Folder) isLeftByDriver(name string) bool {
	if runNumber(name) == 0 {
		return piecesName.MatchString(name)
	}
	// They are read in the order in which the file has its names, in case it is renamed meanwhile.
	for _, file := range []string{driverFile, endedFile} {
		if holder, _ := readHolder(f.path(name, file)); holder != nil {
			return true
		}
	}
	return false
}
