# What a second reader is asked about each kind of target, and the words that pick sentences for it.

questions:
  method: >-
    Does the code compute these sections' equations, algorithms and definitions? See the pages as images. Compare term by
    term: signs, directions, weights, normalisation, what is summed or averaged, AND against OR, and the order of steps.
  appendix: >-
    Does the code follow the settings, algorithms and protocol in the appendix and the supplements?
  settings: >-
    The rules could not settle these settings. Find the value that takes effect in this experiment's run: the command
    overrides the configuration, which overrides the default, and a constant in the code may override them all.
  values: >-
    These sentences state values from which the rules took no claim. Is each the value that the code uses?
  unpaired: >-
    No run was paired with these experiments. Which program and settings perform each one, and can any?
  components: >-
    The rules did not locate these parts of the method. Is each in the code under some name, and does a run use it?
  datasets: >-
    Is there code to load, prepare and evaluate on each dataset that the paper reports on?
  ablations: >-
    Can a switch, class or script produce each ablation, variant, analysis and figure of the authors' own? The points are
    only a start, and a figure that is a drawing needs no code.
  table: >-
    Which code produces each of the authors' own rows and columns here? A row, dataset or metric with no code differs. So
    does a table of settings or data that the code contradicts.
  metrics: >-
    Is each reported metric computed as the paper defines it? Check the formula, the averaging, the threshold or cut-off,
    which rows are scored, best against last epoch, and over what the mean and the spread are taken.
  data: >-
    Follow the data from loading to scoring. Do the filters, labels, features, preprocessing and split match the paper? Is
    anything fitted or chosen on the test rows?
  undisclosed: >-
    Read the training and evaluation code from top to bottom. Does it take a step that bears on the results, and that the
    paper omits: another loss term, clipping, reweighting, dropped rows, a pretrained start, post-processing, chosen seeds?
  choices: >-
    A best is picked here, and the rules lost track of the data that it is scored on. Is it the data that is reported on?
  leads: >-
    The rules were unsure of these. If any is real, answer "differs" and name its id. Say in the note why the others are not.
    If none is, answer "agrees" with the lines that refute them.

# A sentence with a number and one of these may state a setting.
setting: >-
  \b(?:set|sets|fixed|chosen?|initiali[sz]ed?|default|threshold|rate|size|dimension\w*|weight\w*|coefficient|layers?|epochs?|
  iterations?|steps?|times|seeds?|runs|folds?|split|ratio|sampled?|window|length|patience|exclud\w+|remov\w+|repeat\w*)\b|
  [α-ω]\w{0,3}\s?=
# A number that is no citation, and no label of a table, figure, section or equation.
not_a_value: >-
  \[[\d,\s–-]+\]|\b(?:19|20)\d\d[a-z]?\b|\b(?:tables?|fig(?:ure)?s?|sec(?:tion)?s?|eq(?:uation|n)?s?|algorithm|appendix)\.?\s*\(?[\d.]+
definition: >-
  \b(?:(?:is|are|was|were)\s(?:defined|classified|considered|categori[sz]ed|calculated)\s(?:as|by|if|to)|we\sdefined?)\b
metric: >-
  \b(?:metrics|evaluation\s(?:metric|measure|criteri)\w*|(?:we|to)\s(?:report|measure)|averaged?\s(?:over|across|of)|standard\s(?:deviation|error)s?)\b
analysis: >-
  \bablat|\bvariants?\b|\bw/o\b|\bsensitivity\s(?:analysis|to)\b|\bwe\s(?:also\s)?(?:vary|varied|replaced?)\b|
  ^fig(?:ure|\.)?\s*[a-z]?\.?\d+\s*[.:|]
caption: >-
  ^table\s+([a-z]?\.?\d+|[ivx]+)\s*(?:[.:|]|$|(?-i:[A-Z]))
