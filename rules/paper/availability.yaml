# How authors speak of releasing code, data and weights. The format is described in ../terms.yaml.
# In the text that these cues see, every link reads LINK and the paper's own method reads METHOD.

artifacts:
  code: ['<code>']
  data: ['data(?: ?sets?|bases?)?', corpus, corpora, annotations]
  weights:
    - '(?:pre-?trained|trained|fine-?tuned) (?:[\w-]+ )?(?:models?|networks?|weights|parameters)'
    - checkpoints
    - '(?:model|network) weights'
    - '(?:codes?|data(?:sets?)?)(?:,|,? and| &) (?:the |our )?(?:models?|weights)'
    - '(?:models?|weights)(?:,|,? and| &) (?:the |our )?(?:source )?codes?'
    - '(?:our|the) weights(?= <be>| will)'
code: ['codes?(?: ?base)?', 'implementations?(?! details)', scripts, notebooks, software, toolkit, 'project (?:page|website)', repository]

link: ['(?-i:LINK)']
method: ['(?-i:METHOD)']
artifact: ['<artifacts>', '<method>']
bare_link: ['(?:(?:see|available(?: online)?(?: at| from)?|url|link):? )?\W*<link>\W*']

# A cheap first test, which every release must pass.
offer: ['<url>', 'availab\w+', 'releas\w+', 'open[- ]?sourc\w+', 'shared?', 'public\w*', 'publish\w*', request, accessible, deposited, '<place>']
available: [available, released, found]
place: ['<link>', online, github, gitlab, zenodo, figshare, dryad, osf, 'supplement\w+', repository, 'web ?(?:site|page)']
release:
  - '<artifact><far> (?:<be>|will|made|make|remains?|cannot be)(?: [\w-]+){0,3}? (?:available|released|open[- ]?sourced?|accessible|shared|deposited|public(?! \w))'
  - '<artifact><far> (?:<be>|will)(?: \w+){0,2}? (?:found|provided|downloaded|obtained|accessed|hosted|published|included|archived|uploaded)<near> (?:<place>|request)'
  - '<artifact>(?: \w+ly)? (?:available|released)(?: online)?(?: at| on| from| in| under| upon|:)'
  - '(?:we|and|to|will)(?: (?!our\b|the\b)\w+){0,3}? (?:released?|open[- ]?sourced?|shared?|publish(?:ed)?)(?: [\w-]+){0,5}? <artifacts>'
  - '(?:make|made|making)<near> <artifact><far> (?:available|public|open[- ]source)'
  - 'we (?:\w+ )?provide<near> <artifacts><far> <place>'
  - '<artifacts><near>(?::| (?:is|are) (?:at|on|in)| at| see) <link>'
  - '^(?:the |our )?(?:source )?<artifacts> <link>'
  - '(?:see|check|find|refer to) our <artifacts><near> <link>'

method_released: ['(?:make|made|released?|open[- ]?sourced?) <method>', '^<method> <be>']

clause_break: [';', '(?:but|while|whereas|although)(?= (?:the|our|we|code|data))']
# What an artifact is for is not itself on offer.
purpose:
  - '(?:to|for) (?:reproduc|replicat|generat|process|preprocess|download|analy[sz]|train|evaluat|load|prepar|creat|sav)\w*(?: (?!<be>\b|can\b|will\b|and\b)[\w-]+){1,6}'
  - '(?:on|in|of|at) (?:(?!and\b|with\b)[^\s,]+ ){0,4}(?:data(?: ?sets?|bases?)?|repository|project (?:page|website))'
  - 'repository(?= (?:also )?(?:contains|includes|holds|has) (?:(?!code)\w+ ){0,3}data)'
  - 'data(?= (?:analysis|tables?|processing|preprocessing|loading|generation|augmentation))'

status:
  on-request: ['(?:on|upon|by|at) (?:\w+ ){0,2}request', 'by contacting', 'from the (?:corresponding )?authors?', '(?:can|may) be made available to']
  withheld: ['<not>(?: \w+){0,3}? (?:available|released?|shared?|public|publish(?:ed)?|accessible|open[- ]?sourced?)', 'unable to (?:share|release)']
  promised:
    - '(?:will|shall|plan to|intend to|going to|to be)(?: \w+){0,2}? (?:available|released?|shared?|publish(?:ed)?|make|made|open[- ]?sourced?|provided?|public|uploaded)'
    - '(?:upon|after|on) (?:\w+ )?(?:acceptance|publication)'
    - soon

ours:
  - 'our (?:(?!baselines?\b)[\w-]+ ){0,3}?<artifacts>'
  - '<artifacts>(?: \w+){0,4}? (?:of|for|behind|from|in|reproduc\w+|replicat\w+) (?:all )?(?:of )?(?:our(?! knowledge)|<this_paper>|(?:the )?<method>|the proposed)'
  - '<method>(?:''s)? (?:source )?<artifacts>'
  - '<code> (?:\w+ ){0,2}(?:to|for) (?:reproduc|replicat)\w+'
  - 'we (?:(?:also|have|will|further|\w+ly|plan to|intend to|cannot|do not|are unable to) ){0,2}(?:released?|open[- ]?sourced?|publish|make|made|provide|share(?= (?:the|our|all)))'
theirs:
  - '(?:their|his|her|its) (?:[\w-]+ ){0,2}<artifacts>'
  - 'authors?''s? (?:[\w-]+ ){0,2}<artifacts>'
  - '(?:original|baselines?''?|third-party) (?:[\w-]+ ){0,2}<artifacts>'
  - '<artifacts> (?:of|for|from) (?:all |the |these |other |each )*(?:baselines?|original|compar\w+|competing)'
  - '(?:provided|released|published|shared|made available|written|developed) by'
  - 'by the (?:\w+ )?authors'
  - '(?<!from )(?<!with )the authors (?:have|of)'
  # A public data set that the paper merely uses.
  - 'publicly available from (?:the )?(?!<place>)(?-i:[A-Z])\w+'
  - '(?:the|original) authors (?:\w+ )?(?:released?|provided?|made|make|shared?|published)'
  - they
  - 'we (?:\w+ )?(?:use|used|adopt|adopted|downloaded|obtained|ran|run)(?: (?!our\b)[\w-]+){0,5}? <artifacts>'
borrowed:
  - '<theirs>'
  - '<citation>'
  - '(?:use[ds]?|using|adopt\w*|adapt\w*|borrow\w*|follow\w*|taken|compar\w+)(?= <near><code>)'
  - '<comparison>'
  - 'original (?:paper|authors?|work|study|article)'
comparison: ['baselines?', 'compar(?:e|ed|ing) (?:\w+ ){0,2}(?:with|to|against)', '(?:compared|competing) (?:methods|models)']
we_built: ['we (?:\w+ )?(?:implement|propose|present|introduce|develop)\w* (?:our|a|an|the proposed|(?-i:[A-Z])\w*)']
leads_to_others:
  - 'as (?:a )?part of (?:[^\s,]+ ){0,6}$'
  - '(?:based|built|builds?|building) (?:on|upon) (?:(?!<be>\b|and\b)[^\s,]+ ){0,6}$'
  - '(?:adapted|borrowed|forked|taken|derived|modified) from (?:(?!<be>\b|and\b)[^\s,]+ ){0,6}$'
  - '(?:uses?|using|extends?|follows?|following|rel(?:y|ies) on|reuses?|wraps|fork of) (?:(?!<be>\b|and\b)[^\s,]+ ){0,6}$'
# "Code is available", as against "The code of Other is available".
bare_subject:
  - '^\W*(?:[\w ]{0,30}[,:] )?(?:(?:the|all|an?|full|complete|\w+[ai]ble|source|experiment\w*|analysis|reference|open-source|python|pytorch|tensorflow|matlab|sas|r|data(?:sets?)?,?|models?,?|pre-?trained|and) )*<code>(?! (?:of|for|from|by) (?:the )?(?-i:[A-Z]\w*[A-Z]))'
  # Papers describe other people's public data all the time, and then they say "the data".
  - '^data (?:is|are) available'
not_a_statement: ['\?$', 'if(?!<near>accepted)', 'there (?:is|are) no', '(?:more|new) data', 'share[ds]?<near> (?:across|between|among)', 'whether', 'should', 'pseudo-?code', '(?:zip|postal|diagnos\w+|icd\S*|hash|binary|latent) codes?']

repository: ['<code_host>/[\w.-]+/[\w.-]+', 'codeocean\.com/capsule/\d+']
not_code: ['<code_host>/\S+/(?:issues|pull)(?:/\d+)?$', '<code_host>/[^\w\s]*$']
# Never a paper's own, whatever the sentence around them says.
library:
  - '<code_host>/(?:pytorch/(?:pytorch|vision)|tensorflow/tensorflow|keras-team/keras|fchollet/keras|scikit-learn/scikit-learn|huggingface/transformers|numpy/numpy)/?$'
  - '(?:pytorch|tensorflow|scikit-learn|python|r-project)\.org'
  - 'keras\.io'
