package layers

// SetMemory changes Config.Memory. It must not be called while the job runs.
func (j *Job) SetMemory(bytes int64) {
	j.config.Memory = bytes
	if j.spill != nil {
		j.spill.quota = j.memoryForPieces()
	}
}

// The planned memory is shared out as follows. Steps get the most, since a file is nearly as quick for pieces.

func (j *Job) memoryForPieces() int64 { return j.config.Memory / 5 }

func memoryForSteps(memory int64) int64 { return memory / 4 * 3 }

// workers counts those that are used. With very little memory each, more of them would only be slower.
func (j *Job) workers() int {
	const leastBytes, fewestWorkers = 16 << 20, 2
	return int(min(int64(j.config.Workers), max(j.config.Memory/leastBytes, fewestWorkers)))
}

func (j *Job) sizes() sizes {
	tasks := j.workers()
	memory := j.config.Memory // of all the tasks
	if cluster := j.config.Cluster; cluster != nil {
		tasks = max(cluster.Tasks(), 1)
		memory = cluster.Memory() * int64(tasks)
	}
	s := sizesFor(memoryForSteps(memory)/int64(tasks), tasks, j.player.layout.width)
	s.eager = j.config.Cluster != nil

	// Kept moves save about a third of the time, as long as the system can hold their files in its cache.
	const (
		leastKeep   = 1 << 30
		shareOfDisk = 8
	)
	s.keep = j.memoryForPieces() / 2
	if free, known := j.room(); known {
		s.keep = max(s.keep, min(max(memory, leastKeep), free/shareOfDisk))
	}
	return s
}

// room gives the bytes that the disk can still take, if that is known.
func (j *Job) room() (free int64, known bool) {
	if j.config.Cluster != nil {
		return j.config.Cluster.Room()
	}
	return j.spill.room()
}

// halveWorkers lets a round be tried again in half the memory. The rules may have taken
// more than was left for them, or the parts may have been cut by an earlier solve that had more.
func (j *Job) halveWorkers() {
	j.config.Workers = len(j.workspaces) / 2
	j.SetMemory(j.config.Memory / 2)
	j.releaseWorkspaces()
}
