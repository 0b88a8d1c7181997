package work

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// The names within the folder of a run.
const (
	driverFile   = "driver"
	endedFile    = "ended"
	briefFile    = "brief"
	roundsFolder = "rounds"
	queueFolder  = "queue"
	beatsFolder  = "beats"
	draftsFolder = "drafts"
	logsFolder   = "logs"
)

// Run is the time of one driver in a folder, as that driver or one of its tasks sees it.
type Run struct {
	*Folder
	name  string   // of its folder
	self  string   // the name of this process, which has no dot
	beats int      // how many this process has given
	lock  *os.File // the driver's own driverFile, if it has that locked
}

// Holder is the driver of a run.
type Holder struct {
	Host    string `json:"host"`
	Process int    `json:"process"`
	// Locked says that the driver holds a lock on this file. That counts only on its own host.
	Locked bool `json:"locked"`
	// Cluster and Token say where its tasks run, and under which name, so that the next driver can cancel them.
	Cluster string `json:"cluster"`
	Token   string `json:"token"`
	// Root is its path to ownFolder, by which a copy of the folder is told from the original.
	Root string `json:"root"`
}

// brief is the content of briefFile.
type brief struct {
	Folder string `json:"folder"` // as the user typed it
	Job    any    `json:"job"`
}

// runNumber gives the N of a name run-N, and 0 for any other name.
func runNumber(name string) int {
	number, _ := strconv.Atoi(strings.TrimPrefix(name, runPrefix))
	if name != runName(number) {
		return 0
	}
	return number
}

func runName(number int) string { return runPrefix + strconv.Itoa(number) }

// Path gives the absolute path of the run's folder.
func (r *Run) Path() string { return r.Folder.path(r.name) }

// Logs gives the absolute path of the folder in which each task's output goes to a file of the task's name.
func (r *Run) Logs() string { return r.path(logsFolder) }

func (r *Run) path(names ...string) string { return filepath.Join(r.Path(), filepath.Join(names...)) }

// SaveJob leaves what the run's tasks need to begin.
func (r *Run) SaveJob(job any) error {
	return r.saveJSON(r.path(briefFile), briefFile, brief{r.typed, job})
}

// Join makes this process a task of the run at a path, and reads into job what its driver left.
func Join(path, task string, job any) (*Run, error) {
	path = filepath.Clean(path)
	if task == "" || task == DriverName || strings.ContainsAny(task, `./\`) {
		return nil, diag.Inputf("a task cannot be named %q", task).Fixf("use letters, digits and hyphens")
	}
	root := filepath.Dir(path)
	r := &Run{Folder: &Folder{typed: filepath.Dir(root), root: root}, name: filepath.Base(path), self: task}
	stored, err := r.readManifest()
	if err != nil {
		return nil, r.explain(err)
	}
	r.use(stored)
	left := brief{Job: job}
	if err := r.loadJSON(r.path(briefFile), briefFile, &left); err != nil {
		return nil, r.explain(err)
	}
	r.typed = left.Folder
	return r, nil
}

// holder reads who the run's driver is. It gives nil if the run has ended, or if the file is damaged.
func (r *Run) holder() (*Holder, error) {
	holder, err := readHolder(r.path(driverFile))
	return holder, r.explain(err)
}

// readHolder gives nil if the file is missing or damaged.
func readHolder(path string) (*Holder, error) {
	text, err := readFresh(path)
	if isGone(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	holder := &Holder{}
	if json.Unmarshal(text, holder) != nil {
		return nil, nil
	}
	return holder, nil
}

// Life is what is known of a driver.
type Life int

// A driver on another machine that has not said that it has ended is Unknown. Only its beats can tell.
const (
	Unknown Life = iota
	Alive
	Gone
)

// DriverLife says at once what can be known of the run's driver. The driver itself must not ask: on NFS, a process
// that closes a file loses its locks on that.
func (r *Run) DriverLife() Life {
	holder, err := r.holder()
	if err != nil {
		return Unknown
	}
	if holder == nil {
		return Gone
	}
	if host, _ := os.Hostname(); host != holder.Host || !holder.Locked {
		return Unknown
	}
	return lifeByLock(r.path(driverFile))
}

// IsOver reports whether the run has ended, as it does when another driver takes the folder over.
func (r *Run) IsOver() bool {
	list(r.Path()) // for the reason that openFresh gives
	_, err := os.Stat(r.path(driverFile))
	return isGone(err)
}

// End says that the run is over, which tells its tasks to stop. Their logs stay until the next run.
func (r *Run) End() {
	if r.lock != nil {
		defer r.lock.Close()
	}
	// What cannot be done here, the next driver does.
	os.Rename(r.path(driverFile), r.path(endedFile))
	for _, name := range []string{draftsFolder, queueFolder, roundsFolder, beatsFolder, briefFile} {
		os.RemoveAll(r.path(name))
	}
}

// RemoveWork removes all that the steps have written, and the manifest, so that the folder can take other work.
// Nothing can be published in this run afterwards.
func (r *Run) RemoveWork() error {
	// With no folder for its drafts, a task that is still alive can add nothing. A rename takes that away at a stroke.
	if err := os.Rename(r.path(draftsFolder), r.path(queueFolder, draftsFolder)); err != nil {
		return r.explain(err)
	}
	for _, path := range []string{r.Folder.path(resultsFolder), r.Pieces(), r.Folder.path(manifestFile)} {
		if err := os.RemoveAll(path); err != nil {
			return r.explain(err)
		}
	}
	return nil
}
