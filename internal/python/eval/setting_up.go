package eval

// SetUp runs work that is done just once for a game, and in the same way in every copy of the module: the top level,
// or a call of start. A library may allow more there than in other calls.
func (t *Thread) SetUp(work func()) {
	before := t.settingUp
	t.settingUp = true
	defer func() { t.settingUp = before }()
	work()
}

// IsSettingUp reports whether this code runs within SetUp.
func (t *Thread) IsSettingUp() bool { return t.settingUp }

// KeptFor gives the place of one value that a library keeps for this module. It is absent at first.
func (t *Thread) KeptFor(library *Library) *Value {
	if t.module.kept == nil {
		t.module.kept = map[*Library]*Value{}
	}
	if t.module.kept[library] == nil {
		t.module.kept[library] = new(Value)
	}
	return t.module.kept[library]
}
