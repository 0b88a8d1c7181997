package python_test

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

func TestWhatApplicationModulesRefuse(t *testing.T) {
	for source, want := range map[string]string{
		"import random\nprint(random.random())":                                 "first call random.seed(1)",
		"import random, time\nrandom.seed(time.time())\nprint(random.random())": "first call random.seed(1)",
		"import random\nx = random.random()\nrandom.seed(1)":                    "have no seed",
		"import random\nrandom.seed(1)\nrandom.Random().random()":               "have no seed",
		"import random\nrandom.seed(1)\nx = random.gauss(0, 1)\nprint(x)":       "f.py:4:7: random has no gauss here",
		"import time\nbegan = time.time()\nint(began)":                          "rules cannot read the clock",
		"import os\nprint(os.getenv('A'), os.getcwd())":                         "a top-level assignment",
		"import logging\nh = logging.FileHandler('log')\nprint(h)":              "f.py:3:7: logging has no FileHandler",
		"import json\ntry: json.loads('[NaN]')\nexcept ValueError: pass":        "not valid JSON",
		"import datetime\ntry: datetime.date(1, 1, 1).ctime()\nexcept: pass":    "a date has no ctime here",
		"import datetime\ndatetime.timedelta(seconds=1) / 2":                    "only whole seconds",
		"from datetime import datetime\nbegan = datetime.now()\nprint(began)":   "f.py:3:7: datetime has no datetime",
		"from datetime import date\nf'{date(2000, 1, 1):%Q}'":                   "cannot have '%Q'",
		"from datetime import date\nf'{date(2000, 1, 1):5%}'":                   "cannot have '%'",
		"from datetime import date\nf'{date(999, 1, 1):%Y}'":                    "differs between systems",
		"from datetime import date\ndate.today()":                               "rules cannot read the clock",
	} {
		if _, err := run(source, game.Limits{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}
