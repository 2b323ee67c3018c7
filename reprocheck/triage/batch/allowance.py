"""What each paper of a batch may use, unless the user says otherwise."""

SECONDS = 900
MEGABYTES = 4096
# Nearly all that an audit makes lives until its end, so a frequent search for cycles is time wasted.
COLLECTION_THRESHOLDS = (500_000, 100)
