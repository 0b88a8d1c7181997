package ssa

// variables turns numbered variables, which may be written many times, into values and phis. The reads and writes
// are recorded while a graph is made or changed, and resolved when it is whole.
//
// The method is that of Braun and others, "Simple and Efficient Construction of Static Single Assignment Form".
// Here it takes one variable at a time, so that its tables can be indexed by block.
type variables struct {
	f       *Func
	all     []variable
	records []record // the first is not used

	// These are about the variable that is being resolved. An entry counts only if its owner is that variable.
	owner          *variable
	atStart, atEnd []blockEntry
}

type variable struct {
	lastRead, lastWrite int32 // indexes in records, or 0
}

// record is a read at the start of a block, or the last write in one.
type record struct {
	block    *Block
	value    *Value
	previous int32 // the variable's record of the same kind before this, or 0
}

type blockEntry struct {
	owner *variable
	value *Value
}

func newVariables(f *Func, count int) *variables {
	return &variables{f: f, all: make([]variable, count), records: make([]record, 1, 2*count)}
}

func (vs *variables) record(last *int32, b *Block, v *Value) {
	vs.records = append(vs.records, record{b, v, *last})
	*last = int32(len(vs.records) - 1)
}

// write sets a variable. The writes in one block must be recorded together, and in order.
func (vs *variables) write(number int, b *Block, v *Value) {
	last := &vs.all[number].lastWrite
	if vs.records[*last].block == b {
		vs.records[*last].value = v
		return
	}
	vs.record(last, b, v)
}

// read gives a variable's value after the writes so far in a block.
func (vs *variables) read(number int, b *Block) *Value {
	if written := vs.records[vs.all[number].lastWrite]; written.block == b {
		return written.value
	}
	return vs.readAtStart(number, b)
}

// readAtStart gives a value that resolve will replace.
func (vs *variables) readAtStart(number int, b *Block) *Value {
	last := &vs.all[number].lastRead
	if vs.records[*last].block != b {
		vs.record(last, b, vs.f.newValue(b, unresolved))
	}
	return vs.records[*last].value
}

// resolve gives each read its replacement. The blocks' dominators must be known.
func (vs *variables) resolve() {
	vs.atStart = make([]blockEntry, len(vs.f.Blocks))
	vs.atEnd = make([]blockEntry, len(vs.f.Blocks))
	for i := range vs.all {
		if vs.all[i].lastRead != 0 {
			vs.resolveOne(&vs.all[i])
		}
	}
}

func (vs *variables) resolveOne(v *variable) {
	vs.owner = v
	for i := v.lastWrite; i != 0; i = vs.records[i].previous {
		vs.atEnd[vs.records[i].block.Index] = blockEntry{v, vs.records[i].value}
	}
	write := vs.records[v.lastWrite]
	isWrittenOnce := v.lastWrite != 0 && write.previous == 0
	for i := v.lastRead; i != 0; i = vs.records[i].previous {
		read := vs.records[i]
		if isWrittenOnce && write.block != read.block && write.block.Dominates(read.block) {
			read.value.replacement = write.value
			continue
		}
		read.value.replacement = vs.valueAtStart(read.block)
	}
}

func (vs *variables) valueAtEnd(b *Block) *Value {
	if entry := vs.atEnd[b.Index]; entry.owner == vs.owner {
		return entry.value
	}
	return vs.valueAtStart(b)
}

func (vs *variables) valueAtStart(b *Block) *Value {
	entry := &vs.atStart[b.Index]
	switch {
	case entry.owner == vs.owner:
	case len(b.Preds) == 0:
		return vs.f.constant(0)
	case len(b.Preds) == 1:
		*entry = blockEntry{vs.owner, vs.valueAtEnd(b.Preds[0])}
	default:
		// The phi is entered before its operands are sought, since a search round a loop comes back here.
		phi := vs.f.newValue(b, Phi)
		*entry = blockEntry{vs.owner, phi}
		for _, pred := range b.Preds {
			phi.Args = append(phi.Args, vs.valueAtEnd(pred))
		}
		if !phi.replaceIfTrivial() {
			b.Phis = append(b.Phis, phi)
		}
	}
	return entry.value
}

// replaceIfTrivial replaces a phi that has only one operand beside itself, and reports whether it did.
func (v *Value) replaceIfTrivial() bool {
	var only *Value
	for _, arg := range v.Args {
		arg = arg.current()
		if arg == v || arg == only {
			continue
		}
		if only != nil {
			return false
		}
		only = arg
	}
	v.replacement = only
	return only != nil
}
