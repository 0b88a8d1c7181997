"""`python -m grundy` is the command grundy, for when pip's scripts are not on the PATH."""

import os
import signal
import subprocess
import sys

from ._binary import binary

if sys.platform == "win32":  # which has no exec
    signal.signal(signal.SIGINT, lambda *_: None)  # the command gets Ctrl-C too, and stops itself
    sys.exit(subprocess.call([binary(), *sys.argv[1:]]))
else:
    os.execv(binary(), ["grundy", *sys.argv[1:]])
