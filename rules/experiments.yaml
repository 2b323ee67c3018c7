# How papers and code say which experiment something is for. The format of the cues is described in terms.yaml.

# In a paper's words, and as words of a name in code.
stages:
  ablation: ['ablat\w*|sensitivity|toy|(?:hyper-?)?parameter (?:analysis|stud(?:y|ies))']
  pre-training: ['(?<!without )(?<!with )(?<!after )pre[- ]?train(?:ing)?', 'pre-?trained(?= for)']
  fine-tuning: ['fine[- ]?tun(?:e|ed|ing)', '(?-i:ft)']
  linear probing: ['linear[- ]?(?:prob(?:e|ing)|eval\w*)', 'linprobe|lincls']
  stage 1: ['(?:stage|phase)[- ]?(?:1|(?-i:I)|one)', '(?:first|1st) (?:training )?(?:stage|phase)']
  stage 2: ['(?:stage|phase)[- ]?(?:2|(?-i:II)|two)', '(?:second|2nd) (?:training )?(?:stage|phase)']
  inference: ['inference|(?:at|during) (?:test(?:ing)?(?: time)?|evaluation)']
# A run that names no stage is of one of these.
main_stages: ['fine-tuning']
# "Pre-trained for 20 epochs and trained for 80": the second value is not the first stage's.
plain_training: ['(?<!pre-)(?<!pre )train(?:ed)? for']

baseline: ['baselines?|compared methods|competing|competitors?|their (?:paper|implementation|code)|the authors']
# From here to the end of the paragraph, the baselines are the subject.
turns_to_baselines: ['^(?:for |as for |regarding )?(?:all |each |other |the |these )*(?:[\w-]+ )?(?:baselines?|compared methods|competing|competitors?)']
back_to_ours: ['our|ours|proposed|by default|all (?:the )?(?:methods|models)']
includes_ours: ['all (?:the )?(?:methods|models)|(?:and|including) (?:the |all )?baselines|our|except|exception|besides|same']
# The statement is made for every experiment in so many words.
for_all: ['(?:all|every|each|both)(?: of)?(?: the| our)?(?: \w+)? (?:experiments?|data ?sets?|models?|tasks?|cases|settings|runs|benchmarks)|throughout']
excepts: ['except(?: for| on| in)?|other than|apart from|with the exception of']
the_rest: ['other|others|remaining|rest|all|every|each|both|same|following|fair\w*']

# These words tell no experiment from another.
generic:
  - 'the|a|an|our|its|their|this|that|these|those|of|for|on|in|to|with|and|or|as|at|by|from|we|it|them|is|are|was|were|when|both|two|three|four|five|no|yes|respectively|only|also|then'
  - 'data|data ?sets?|tasks?|settings?|set-?ups?|experiment\w*|models?|methods?|networks?|approach\w*|framework|systems?|benchmarks?|cases?|scenarios?|variants?|versions?|modules?|algorithms?'
  - 'train\w*|optimi[sz]\w+|implementations?|details?|(?:hyper-?)?parameters?|hyper|configurations?|procedures?|process|phases?|stages?|strateg\w+|protocols?|architectures?|regulari[sz]ation|results?|evaluation|proposed|main|default|final|whole|entire|overall|full'
  - 'practice|particular|addition|total|general|contrast|summary|order|example|instance|simplicity|efficiency|stability|comparisons?|consistency|reproducibility|convergence|paper|work|study|section|tables?|figures?|fig|appendix|terms|detail|short|specific\w*|best|better|performance|values?|epochs?|steps|iterations|note'
  - 'hidden|layers?|using|used|sizes?|mini-?batch\w*|batch\w*|most|each|all|eq|equations?|latter|former|which|first|next|last|trials?|runs?|without'
  - 'nvidia|gpus?|cpus?|pytorch|tensorflow|python|implemented|single|detailed|discussions?|limitations?|future'
  - 'line|prior|previous|studies|context|approximately|hours|validation|arguments|configs?|scheduler|lr|distributed|metrics?'
# Code has other words for the parts of a model.
parts:
  backbone: ['backbone|base|body|network|trunk|encoder|feature extractor|features|pre-?trained']
  head: ['heads?|classifier|classification (?:head|layer)|fc|last layer']
  generator: ['generator|gen|net ?g|(?<=lr )g|g(?= lr)']
  discriminator: ['discriminator|disc?|net ?d|(?<=lr )d|d(?= lr)']
  actor: ['actor|policy|pi']
  critic: ['critic|value function|qf?|vf']

# The value of an option with such a name says where a run starts from, and not what it does.
starts_from: ['resume|pre ?train\w*|checkpoint|ckpt|load|init|weights?|teacher|from']
# The value of a setting with such a name says what a run is.
identifies: ['(?:\w+ )?(?:data|dataset|task|env|model|method|algo\w*|arch\w*|backbone|encoder|net|mode|stage|phase|exp\w*)s?(?: (?:name|type|id))?|name']
# A command names a method with such an option, and a script with the words that are left without these.
picks_method: ['(?:method|algo\w*|model|baseline|agent)(?: name| type)?']
of_any_program: ['train\w*|main|run|exp\w*|scripts?|models?']
