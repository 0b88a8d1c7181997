package diag

import "testing"

func TestEachFrontSpellsOptionsItsOwnWay(t *testing.T) {
	err := Inputf("%v cannot be %s", Option("max"), "--len").Fixf("drop it, or raise %v", Option("max-depth"))
	if err.Option() != "max" || err.Error() != "--max cannot be --len; drop it, or raise --max-depth" {
		t.Errorf("got the option %q in %q", err.Option(), err)
	}
	keyword := func(option Option) string { return string(option) + "=" }
	if got := err.Spelled(keyword).Error(); got != "max= cannot be --len; drop it, or raise max-depth=" {
		t.Errorf("got %q", got)
	}
}
