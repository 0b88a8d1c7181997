package compat

import (
	"slices"
	"strings"
	"testing"
)

// The flags that several commands share, each with a value if it takes one.
const (
	gameFlags  = ` --set=n=1 --misere --search --header --header=false --verbose --no-native`
	limitFlags = ` --threads=2 --memory=1GiB --timeout=5m --max-depth=100000 --call-timeout=1m --max-calls=1000`
	rangeFlags = ` --len=1..2 --alphabet=ab --where=True --over=() --at --json`
	judgeFlags = ` --input={n} --counted --words=A,B,C`
	studyFlags = ` --of=outcome --of=grundy --of=score --budget=2s --certificate=proof.json`
)

var flagsOfRelease1 = map[string]string{
	"solve": `--moves --line --explain --quick --best=1 --batch --counted --at --json` + gameFlags + limitFlags,
	"table": `--of=outcome --of=grundy --of=remoteness --of=score --format=text --format=csv --format=json
		--format=bfile --only=losing --only=winning --only=drawn --width=7 --plot=a.png --sample=2 --seed=1
		--answers=a.txt` + judgeFlags + rangeFlags + gameFlags + limitFlags,
	"pattern": `--emit=python --emit=cpp --emit=go` + studyFlags + rangeFlags + gameFlags + limitFlags,
	"check": `--losing=True --drawn=True --grundy=0 --score=0 --with=guess.py --program=true --time-limit=1s` +
		judgeFlags + studyFlags + rangeFlags + gameFlags + limitFlags,
	"verify": `--at --json` + gameFlags + limitFlags,
	"period": `--max=2^10 --keep-going --checkpoint=a.checkpoint --of=outcome --of=grundy --of=remoteness --of=score
		--format=text --format=csv --format=json --format=bfile --batch --plot=a.svg --json` + gameFlags + limitFlags,
	"build": `--output=a.grundy --checkpoint-every=1s --at --json` + gameFlags + limitFlags,
	"graph": `--depth=2 --format=dot --format=svg --format=json --output=a.svg --at --json` + gameFlags + limitFlags,
	"play": `--first=you --first=machine --humans=2 --level=perfect --level=hard --level=medium --level=easy
		--level=random --seed=1 --plain --at` + gameFlags + limitFlags,
	"serve": `--host=127.0.0.1 --port=0 --memory=1GiB --timeout=5s`,
	"games": `--json`,
}

// withoutRepeats deals flags into groups, in none of which a flag has two values.
func withoutRepeats(flags []string) (groups [][]string) {
	seen := map[string]int{}
	for _, flag := range flags {
		name, _, _ := strings.Cut(flag, "=")
		if seen[name] == len(groups) {
			groups = append(groups, nil)
		}
		groups[seen[name]] = append(groups[seen[name]], flag)
		seen[name]++
	}
	return groups
}

// With --help a command reads its flags and does nothing. So this holds even for flags that are refused together.
func TestEveryFlagIsKnown(t *testing.T) {
	for name, flags := range flagsOfRelease1 {
		t.Run(name, func(t *testing.T) {
			for _, group := range withoutRepeats(strings.Fields(flags)) {
				output(t, slices.Concat([]string{name}, group, []string{"--help"})...)
			}
			output(t, name, "-h")
			if code := exitCode(command(t, name, "--no-such-flag", "--help").Run()); code != 2 {
				t.Errorf("an unknown flag gives the exit code %d, so this test shows nothing", code)
			}
		})
	}
}

// The shared flags are also run, with each command that solves. The scripts run each command's own flags.
func TestSharedFlagsRun(t *testing.T) {
	// In misère play with takes of 1 or 2, the player to move loses where n % 3 == 1.
	const changed = ` --set=takes=1,2 --misere --search -v --no-native` + limitFlags
	runs := []struct{ args, want string }{
		{"solve subtraction 4 --at --json", `{"outcome": "loss"}`},
		{"table subtraction 3..5 --at --only=losing --json", `{"position": [4]}`},
		{"pattern subtraction 0..40 --at --of=outcome --json", `{"losing": {"formula": "<string>"}}`},
		{"check subtraction 0..40 --at --losing=n%3==1 --json", `{"ok": true}`},
		{"period subtraction --of=outcome --max=100 --json", `{"period": 3, "zeros": {"first": [1, 4, "..."]}}`},
		{"graph subtraction 4 --at --json", `{"nodes": [{"outcome": "loss"}, "..."]}`},
		{"build subtraction 4 --at --json", `{"outcome": "loss"}`},
		{"play subtraction 4 --at --humans=0", ""},
	}
	for _, run := range runs {
		args := strings.Fields(run.args + changed)
		t.Run(args[0], func(t *testing.T) {
			if args[0] == "build" {
				args = append(args, "-o", t.TempDir()+"/new.grundy")
			}
			got := output(t, args...)
			if run.want == "" {
				return
			}
			if err := matchJSON(got, run.want); err != nil {
				t.Errorf("%v, in %s", err, got)
			}
		})
	}
}
