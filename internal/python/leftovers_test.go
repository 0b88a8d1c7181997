package python_test

import (
	"testing"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

func TestHarmlessLeftovers(t *testing.T) {
	t.Setenv("LOCAL", "1")
	const timed = "import sys, time\nbegan = time.time()\nseen = []\n"
	for _, test := range []struct{ source, want string }{
		{"import os\nprint(os.environ.get('LOCAL'), os.getenv('LOCAL', 2))", "None 2\n"},
		{"import os\nHERE = os.path.dirname(__file__)\nprint(len(os.environ))", "0\n"},
		{"from pathlib import Path\nDATA = Path(__file__).parent / 'data'\nprint(1)", "1\n"},
		{"import warnings\nwarnings.simplefilter('ignore', DeprecationWarning)\nprint(1)", "1\n"},
		{timed + "print(f'{seen.append(1)} in {time.time() - began:.2f} s', file=sys.stderr)\nprint(seen)", "[1]\n"},
		{timed + "spent = time.time() - began\nprint('{} s'.format(round(spent * 1000, 1)))\nprint(2)", "2\n"},
	} {
		if got, err := run(test.source, game.Limits{}); got != test.want || err != nil {
			t.Errorf("%q: got %q, %v", test.source, got, err)
		}
	}
}

func TestWhatLibrariesInPythonRefuse(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"import time\nseen = []\nprint(seen.append(time.time()))", "rules cannot read the clock"},
		{"import time\ndef print(x): pass\nprint(time.time())", "rules cannot read the clock"},
		{"import queue\nqueue.Queue().get()", "f.py:3:2: a queue that would wait for ever"},
		{"from array import array\narray('f')", "an array of type 'f'"},
		{"from collections import ChainMap\nmatch ChainMap():\n case {}: pass", "cannot be matched"},
		{"from collections import ChainMap\nChainMap().keys() & {1}", "convert them with set"},
		{"from types import SimpleNamespace as S\ns = S()\ns.a = 1\nrepr(s)", "gained or lost"},
		{"import typing\nisinstance({}.keys(), typing.Sized)", "cannot be tested against"},
	} {
		wantFault(t, guarded(test.source), game.Limits{}, diag.Input, test.want)
	}
}
