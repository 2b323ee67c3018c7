# Terms that every file of cues can use: those in paper/ and inventory/.
#
# A cue is a list of regular expressions, any one of which may match. Each matches whole words, in any case
# (`(?-i:...)` turns that off), and `<name>` stands for another cue. A table maps labels to such lists, and
# its rows are tried in order. A README's cues may meet a line of any length, so a repeat that runs over punctuation needs
# an upper bound.

we: [we, our, ours, my, '(?-i:I)(?= [a-z])']
be: [is, are, was, were, be, been, being]
not: [not, never, 'no', cannot, neither, nor, without, '\w+n''t']
this_paper: ['(?:this|the present) (?:paper|work|study|article|manuscript|submission|research|project|replication)']
citation: ['\[\d+(?:[,–-] ?\d+)*\]', 'et al\b\.?', '\([A-Z][^()]{2,60}(?:19|20)\d\d[a-z]?\)']
earlier_work:
  - '(?:previous|prior|earlier|existing|other|recent|many|most|some) (?:[\w-]+ )?(?:works?|studies|papers|authors|researchers)'

# A stretch of one clause, short or long.
near: ['[^;]{0,40}?']
far: ['[^;]{0,120}?']

code_host:
  - '(?:github|gitlab|gitee)\.com'
  - '(?:bitbucket|codeberg)\.org'
  - 'gitlab(?:\.[\w-]+){2,3}'
  - 'anonymous\.4open\.science'
# Some fonts lose a letter of the "tt" in "https".
url_start: ['h(?:tt?|\ufffd)ps?:/(?=/)/?\S*', 'www\.\S*', '<code_host>\S*']
url: ['(?:h(?:tt?|\ufffd)ps?://|www\.|<code_host>/|[\w-]{1,63}\.github\.io\b)\S*[\w/]']
