package work

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
)

// A folder belongs to the driver of its latest run. A new driver prepares a run under a name of its own, and renames
// that to the next number. A rename onto a folder that has files in it fails, so of several drivers only one wins.
//
// A driver on another machine counts as dead once it has been silent for a while. That can be wrong, but does no harm:
// its run is removed, so it can publish nothing more, and it stops when it next looks.

// silentLooksOfDeadDriver is how long a new driver waits for a sign of one on another machine.
var silentLooksOfDeadDriver = 15

// Claim says how a driver takes a folder.
type Claim struct {
	Cluster, Token string // as Holder has them
	// Waiting is told when a driver on another machine must be waited for.
	Waiting func(Holder)
	// Abandoned is told of each earlier driver that did not end its run, and whose tasks may still be there.
	Abandoned func(Holder)
}

// Claim begins a new run, with this process as its driver. It refuses a folder that is in use.
func (f *Folder) Claim(ctx context.Context, claim Claim) (*Run, error) {
	for {
		latest, err := f.latestRun()
		if err != nil {
			return nil, err
		}
		if err := f.refuseIfInUse(ctx, latest, claim); err != nil {
			return nil, err
		}
		run, err := f.beginRun(latest+1, claim)
		if err != nil {
			return nil, f.explain(err)
		}
		if run == nil { // another driver was quicker
			continue
		}
		if err := run.takeOver(claim); err != nil {
			run.End()
			return nil, f.explain(err)
		}
		return run, nil
	}
}

// latestRun gives the number of that, or 0 if there has been none.
func (f *Folder) latestRun() (int, error) {
	names, err := list(f.root)
	latest := 0
	for _, name := range names {
		latest = max(latest, runNumber(name))
	}
	return latest, f.explain(err)
}

// refuseIfInUse fails if the driver of a run is alive.
func (f *Folder) refuseIfInUse(ctx context.Context, number int, claim Claim) error {
	run := &Run{Folder: f, name: runName(number)}
	holder, err := run.holder()
	if holder == nil {
		return err
	}
	life := run.DriverLife()
	if life == Unknown {
		life = run.lifeByBeats(ctx, func() { claim.Waiting(*holder) })
	}
	if life == Alive {
		const message = "the work folder %s is in use, by process %d on %s"
		return diag.Inputf(message, f.typed, holder.Process, holder.Host).
			Fixf("wait for that to end, or stop it; or give %v another folder", workOption)
	}
	return ctx.Err()
}

// lifeByBeats watches the driver until it beats or has long been silent. It says so when that is not soon settled.
func (r *Run) lifeByBeats(ctx context.Context, isSlow func()) Life {
	const slowAfterLooks = 3
	pulse := r.NewPulse()
	pulse.Look() // a folder that cannot be listed shows no beats
	for look := 1; look <= silentLooksOfDeadDriver; look++ {
		select {
		case <-ctx.Done():
			return Unknown
		case <-time.After(BeatEvery):
		}
		pulse.Look()
		if silence, hasBegun := pulse.Silence(DriverName); hasBegun && silence == 0 {
			return Alive
		}
		if look == slowAfterLooks {
			isSlow()
		}
	}
	return Gone
}

// beginRun makes the run that has a number. It gives nil if another driver has made that one, or a later one.
func (f *Folder) beginRun(number int, claim Claim) (*Run, error) {
	run := &Run{Folder: f, name: newRunPrefix + claim.Token, self: DriverName}
	prepared := run.Path()
	defer os.RemoveAll(prepared)
	err := run.prepare(claim)
	if err == nil {
		run.name = runName(number)
		err = os.Rename(prepared, run.Path())
	}
	latest, listErr := f.latestRun()
	if latest == number && exists(run.path(claim.Token)) { // whatever the rename said, for the reason of renameOnce
		return run, nil
	}
	if run.lock != nil {
		run.lock.Close()
	}
	if latest >= number {
		return nil, nil
	}
	if err == nil {
		err = listErr
	}
	return nil, err
}

// prepare fills the folder of a new run.
func (r *Run) prepare(claim Claim) error {
	for _, name := range []string{roundsFolder, queueFolder, beatsFolder, draftsFolder, logsFolder} {
		if err := os.MkdirAll(r.path(name), 0o777); err != nil {
			return err
		}
	}
	if err := os.WriteFile(r.path(claim.Token), nil, 0o666); err != nil {
		return err
	}
	file, err := os.Create(r.path(driverFile))
	if err != nil {
		return err
	}
	host, _ := os.Hostname()
	holder := Holder{Host: host, Process: os.Getpid(), Cluster: claim.Cluster, Token: claim.Token, Root: r.root}
	holder.Locked = lock(file)
	if holder.Locked {
		r.lock = file
	} else {
		defer file.Close()
	}
	if err := json.NewEncoder(file).Encode(holder); err != nil {
		return err
	}
	return file.Sync() // it stays open, so only this lets other machines read it
}

// takeOver removes the earlier runs, and makes whatever a new folder lacks.
func (r *Run) takeOver(claim Claim) error {
	// Another driver may have begun other work here since the folder was opened.
	hasManifest, err := r.adoptManifest()
	if err != nil {
		return err
	}
	names, err := list(r.root)
	if err != nil {
		return err
	}
	for _, name := range names {
		isEarlierRun := runNumber(name) > 0 && runNumber(name) < runNumber(r.name)
		if isEarlierRun || newRunName.MatchString(name) {
			(&Run{Folder: r.Folder, name: name}).discard(claim)
		}
	}
	for _, path := range []string{r.Pieces(), r.Folder.path(resultsFolder)} {
		if err := os.MkdirAll(path, 0o777); err != nil {
			return err
		}
	}
	if hasManifest {
		return nil
	}
	return r.publish(r.Folder.path(manifestFile), func(file io.Writer) error {
		encoder := json.NewEncoder(file)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r.manifest)
	})
}

// discard ends an earlier run, and removes as much of it as it can. The next driver tries again.
func (r *Run) discard(claim Claim) {
	if holder, _ := r.holder(); holder != nil && !r.isCopyOf(holder.Root) {
		claim.Abandoned(*holder)
	}
	r.End()
	os.RemoveAll(r.Path())
}

// isCopyOf reports whether a path leads to another folder than this. A run that was copied from there may still be
// going on there, with tasks that are not this driver's to cancel.
func (f *Folder) isCopyOf(root string) bool {
	theirs, theirErr := os.Stat(root)
	own, ownErr := os.Stat(f.root)
	return theirErr == nil && ownErr == nil && !os.SameFile(theirs, own)
}
