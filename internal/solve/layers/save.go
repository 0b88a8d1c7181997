package layers

import "github.com/grundy-dev/grundy/internal/solve/table"

// A job is saved as its Root, whether it IsListed, and then each layer followed by its extents.
// Resume files hold these types by the names of their fields, so those must not change.

// SavedLayer is all of a layer but its extents.
type SavedLayer struct {
	Shortest  int // with Low and High, the box of its layout
	Low, High []int64
	Grades    Grades
	Valued    bool
}

// SavedExtent is an extent, with its keys and values still compressed.
type SavedExtent struct {
	First, Last  uint64
	Count        int
	Keys, Values []byte
}

// IsListed reports whether the last layer is known to be the last of the game.
func (j *Job) IsListed() bool { return j.listed }

// Save hands over the job's pieces in order, until one is refused. A piece holds only during the call.
func (j *Job) Save(saveLayer func(*SavedLayer) error, saveExtent func(*SavedExtent) error) error {
	for _, l := range j.layers {
		box := l.layout.Box()
		saved := SavedLayer{Shortest: box.Shortest, Low: box.Low, High: box.High, Grades: l.grades, Valued: l.valued}
		if err := saveLayer(&saved); err != nil {
			return err
		}
		for _, e := range l.extents {
			saved, err := j.savedExtent(e)
			if err != nil {
				return err
			}
			if err := saveExtent(saved); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *Job) savedExtent(e *extent) (*SavedExtent, error) {
	keys, err := j.store.get(e.keys, &j.reader.keyBytes)
	if err != nil {
		return nil, err
	}
	values, err := j.store.get(e.values, &j.reader.valueBytes)
	if err != nil {
		return nil, err
	}
	return &SavedExtent{First: e.first, Last: e.last, Count: e.count, Keys: keys, Values: values}, nil
}

// RestoreListed gives a new job what IsListed gave.
func (j *Job) RestoreListed(listed bool) { j.listed = listed }

// RestoreLayer adds a layer that was saved.
func (j *Job) RestoreLayer(saved *SavedLayer) {
	layout := table.NewLayout(table.Box{Shortest: saved.Shortest, Low: saved.Low, High: saved.High})
	j.add(&layer{layout: layout, grades: saved.Grades, valued: saved.Valued})
}

// RestoreExtent adds an extent that was saved to the last layer.
func (j *Job) RestoreExtent(saved *SavedExtent) (err error) {
	last := j.layers[len(j.layers)-1]
	e := &extent{first: saved.First, last: saved.Last, count: saved.Count}
	e.keys, err = j.store.put(saved.Keys)
	if err != nil {
		return err
	}
	if last.valued { // a layer that was partly valued is valued again from its start
		e.values, err = j.store.put(saved.Values)
		if err != nil {
			return err
		}
	}
	last.extents = append(last.extents, e)
	last.count += int64(e.count)
	j.config.Positions.Add(int64(e.count))
	return nil
}
