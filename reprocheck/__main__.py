"""`python -m reprocheck`."""

import sys

if not sys.flags.safe_path:
    # `-m` puts the working folder first, and that may be the audited repository, with a `yaml.py` of its own.
    del sys.path[0]

from reprocheck.cli import main

main()
