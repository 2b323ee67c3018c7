# How papers give settings that no vocabulary has. The format of the cues is described in ../terms.yaml.

sets: ['we (?:\w+ ){0,2}(?:set|fix|fixed|use|used|adopt\w*|cho[os]+e|train\w*|employ\w*)', '<be> (?:\w+ly )?(?:set|fixed|trained)', 'hyper-?parameters?']
# The value is part of an argument, and no setting of an experiment.
supposes: ['if|when|whenever|otherwise|suppose|let|assum\w+|then we|proof|lemma|theorem|w\.l\.o\.g|initially|where|observe|shows?|shown|achiev\w+|[∑∏∫∀≤≥]']
# What comes before these is not part of the name.
before_name: ['^.*\b(?:and|we|set|with|use|while|that)']
filler: ['the|a|an|our|its|their|of|for|in|all|each|both|is|hyper|(?:hyper)?parameters?|values?|default|used|also']
not_a_name: ['^(?:it|them|this|these|they|which|one|i|j|x|y|total|accuracy|score|mean|average|seed|(?:test )?size|integer|float)$', 'gpus?|memory|seed|respectively']
# The caption of a table of settings.
settings_caption: ['hyper-? ?parameters?|(?:training|experiment\w*|implementation|parameter|model) (?:settings?|set-?up|configurations?|details)']
not_settings_caption: ['results?|performance|ablation|sensitivity|effects?|impact|influence|comparison|different|varying|analysis|study']

# These words say what kind of number a setting is, and code may leave them out or put one for another.
kinds:
  count: ['n|num|number|nb|no|count']
  size: ['size|sz|dim|dims|dimension|dimensionality|length|len']
  weight: ['weights?|w|coef|coeff|coefficients?|factor|scale|strength|lambda|lam|lamb|lamda']
  share: ['ratio|rate|prob|probability|p|frac|fraction|proportion|portion|percent|percentage']
symbol: ['(?:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|rho|sigma|tau|phi|psi|omega)\w{0,4}|[a-z]\d?']
